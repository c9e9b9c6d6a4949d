package inspect

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tftrace/tftrace/inspect/internal/prove"
)

// repositoryDir is dir relative to the top of its repository, or "." outside one.
func repositoryDir(dir string) string {
	resolved, _ := prove.RealPath(dir)
	inside, _ := filepath.Rel(topOf(dir), resolved)
	return filepath.ToSlash(inside)
}

// topOf is the top of dir's repository, or dir itself outside one.
func topOf(dir string) string {
	top, _ := prove.RealPath(dir)
	return cmp.Or(repositoryTop(top), top)
}

// diffBase is the directory that the paths of a diff start at.
func diffBase(dir string, changes []prove.Change) string {
	base := topOf(dir)
	if current, err := prove.RealPath("."); err == nil && repositoryTop(base) == "" && prove.CommonDir(current, base) == current {
		base = current
	}
	for _, change := range changes {
		base = prove.CommonDir(base, change.Path)
	}
	return base
}

// repositoryTop is the top of the repository that holds an absolute path, or "".
func repositoryTop(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}
