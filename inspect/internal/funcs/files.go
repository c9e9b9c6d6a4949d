package funcs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"
	homedir "github.com/mitchellh/go-homedir"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// ReadFile reads a file as file() does: a leading ~ is the home directory, and
// a relative path starts at baseDir. The error wraps fs.ErrNotExist for a
// missing file, and ErrLimit for one that is too large.
func ReadFile(baseDir, path string) ([]byte, error) {
	name, size, err := statFile(baseDir, path)
	if err != nil {
		return nil, err
	}
	if size > maxFileBytes {
		return nil, fmt.Errorf("%w: %s is larger than %d MiB", ErrLimit, name, maxFileBytes>>20)
	}
	return os.ReadFile(name)
}

func resolve(baseDir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(baseDir, name)
}

// statFile refuses devices and pipes, whose reading might never end.
func statFile(baseDir, name string) (resolved string, size int64, err error) {
	if name, err = homedir.Expand(name); err != nil {
		return "", 0, err
	}
	name = resolve(baseDir, name)
	info, err := os.Stat(name)
	if err != nil {
		return "", 0, err
	}
	if !info.Mode().IsRegular() {
		return "", 0, fmt.Errorf("%s is not a regular file", name)
	}
	return name, info.Size(), nil
}

func absPath(baseDir, name string) (string, error) {
	name, err := filepath.Abs(resolve(baseDir, name))
	return filepath.ToSlash(name), err
}

func fileFunc(baseDir string, present func(content string) (string, error)) function.Function {
	return stringFunc(func(args []string) (string, error) {
		content, err := ReadFile(baseDir, args[0])
		if err != nil {
			return "", err
		}
		return present(string(content))
	}, "path")
}

func fileExistsFunc(baseDir string) function.Function {
	return fixed(cty.Bool, stringParams("path"), func(args []cty.Value) (cty.Value, error) {
		_, _, err := statFile(baseDir, args[0].AsString())
		if errors.Is(err, fs.ErrNotExist) {
			return cty.False, nil
		}
		return cty.True, err
	})
}

func fileSetFunc(baseDir string) function.Function {
	return fixed(cty.Set(cty.String), stringParams("path", "pattern"), func(args []cty.Value) (cty.Value, error) {
		names, err := glob(baseDir, args[0].AsString(), args[1].AsString())
		if err != nil || len(names) == 0 {
			return cty.SetValEmpty(cty.String), err
		}
		return cty.SetVal(names), nil
	})
}

// glob lists the regular files that match pattern, relative to dir. Wildcards
// count in dir too, but not in baseDir, which the configuration did not write.
func glob(baseDir, dir, pattern string) ([]cty.Value, error) {
	// An fs.FS cannot climb, so any leading "../" moves into its root.
	start, pattern := doublestar.SplitPattern(path.Join(filepath.ToSlash(dir), pattern))
	baseDir, err := filepath.Abs(baseDir)
	if err != nil {
		return nil, err
	}
	root, dir := resolve(baseDir, start), resolve(baseDir, dir)
	tree := &boundedFS{StatFS: os.DirFS(root).(fs.StatFS)}
	var names []cty.Value
	err = doublestar.GlobWalk(tree, pattern, func(name string, _ fs.DirEntry) error {
		info, err := tree.Stat(name)
		if err != nil || !info.Mode().IsRegular() {
			return err
		}
		name, err = filepath.Rel(dir, filepath.Join(root, name))
		names = append(names, cty.StringVal(filepath.ToSlash(name)))
		return err
	})
	if errors.Is(err, syscall.ELOOP) {
		return nil, fmt.Errorf("%w: fileset met a loop of symbolic links", ErrLimit)
	}
	if tree.entries > maxDirEntries {
		return nil, fmt.Errorf("%w: fileset would search more than %d directory entries", ErrLimit, maxDirEntries)
	}
	return names, err
}

// boundedFS stops listing directories after maxDirEntries, since a few
// symbolic links can make a small tree look vast.
type boundedFS struct {
	fs.StatFS
	entries int
}

func (b *boundedFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if b.entries > maxDirEntries {
		return nil, ErrLimit
	}
	entries, err := fs.ReadDir(b.StatFS, name)
	for _, entry := range entries {
		b.entries++
		if entry.Type()&fs.ModeSymlink != 0 {
			b.entries += symlinkCost
		}
	}
	return entries, err
}
