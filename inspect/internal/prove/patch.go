package prove

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

// Change is one of the user's files, before and after. Before is nil for a new one.
type Change struct {
	Path          string
	Before, After []byte
}

// Changes lists the differences between two sets of patches, by the real files' paths.
func (s *Scratch) Changes(before, after Files) ([]Change, error) {
	root, err := RealPath(s.source.Dir)
	if err != nil {
		return nil, err
	}
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(after)) {
		change := Change{filepath.Join(root, filepath.FromSlash(name)), s.Content(before, name), after[name]}
		if target, err := filepath.EvalSymlinks(change.Path); err == nil {
			change.Path = target
		}
		if !bytes.Equal(change.Before, change.After) {
			changes = append(changes, change)
		}
	}
	return changes, nil
}

// ErrSecretInDiff means that a diff cannot be shown.
var ErrSecretInDiff = errors.New("the diff would show a literal that tftrace treats as a secret")

// Diff writes changes for `git apply`, with paths that start at base. It
// shortens the context where that keeps a secret of tree out.
func Diff(changes []Change, base string, tree *config.Tree) (string, error) {
	var diff strings.Builder
	for _, change := range changes {
		name, err := filepath.Rel(base, change.Path)
		if err != nil {
			return "", err
		}
		hunks, err := change.unified(filepath.ToSlash(name), secretLines(tree, change.Path))
		if err != nil {
			return "", err
		}
		diff.WriteString(hunks)
	}
	return diff.String(), nil
}

func (c Change) unified(name string, secrets map[string]bool) (string, error) {
	from, to := gitName("a/"+name), gitName("b/"+name)
	header := fmt.Sprintf("diff --git %s %s\n", from, to)
	if c.Before == nil {
		from, header = "/dev/null", header+"new file mode 100644\n"
	}
	for _, context := range []int{3, 2, 1} {
		hunks, err := udiff.ToUnified(from, to, string(c.Before), udiff.Lines(string(c.Before), string(c.After)), context)
		if err != nil {
			return "", err
		}
		if !slices.ContainsFunc(strings.Split(hunks, "\n"), func(line string) bool { return line != "" && secrets[squeeze(line[1:])] }) {
			return header + hunks, nil
		}
	}
	return "", ErrSecretInDiff
}

func gitName(name string) string {
	if strings.ContainsAny(name, " \t\n\"\\") {
		return strconv.Quote(name)
	}
	return name
}

// secretLines holds the lines of a file that an excerpt would mask.
func secretLines(tree *config.Tree, path string) map[string]bool {
	root, _ := RealPath(tree.Dir)
	name, _ := filepath.Rel(root, path)
	secrets, file := map[string]bool{}, tree.File(filepath.ToSlash(name))
	for line := 1; file != nil; line++ {
		start, end, ok := file.LineBounds(line)
		if !ok {
			break
		}
		if file.Masked(start, end) != file.Line(line) {
			secrets[squeeze(file.Line(line))] = true
		}
	}
	return secrets
}

// squeeze makes a line comparable with its reformatted self.
func squeeze(line string) string {
	return strings.Join(strings.Fields(strings.TrimPrefix(line, "\uFEFF")), "")
}

// Write applies changes to every file or to none. It refuses if a file has changed since it was read.
func Write(changes []Change) error {
	staged := make([]string, 0, len(changes))
	defer func() {
		for _, temp := range staged {
			_ = os.Remove(temp)
		}
	}()
	for _, change := range changes {
		temp, err := change.stage()
		if temp != "" {
			staged = append(staged, temp)
		}
		if err != nil {
			return fmt.Errorf("no file was changed: %w", err)
		}
	}
	for i, change := range changes {
		if err := os.Rename(staged[i], change.Path); err != nil {
			return errors.Join(fmt.Errorf("undoing the patch: %w", err), undo(changes[:i]))
		}
	}
	return nil
}

// stage writes the new content beside the file, under a name that Terraform ignores.
func (c Change) stage() (string, error) {
	now, err := os.ReadFile(c.Path)
	if err != nil && (c.Before != nil || !errors.Is(err, fs.ErrNotExist)) {
		return "", err
	}
	if !bytes.Equal(now, c.Before) {
		return "", fmt.Errorf("%s was edited while the patch was being proven", c.Path)
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(c.Path); err == nil {
		mode = info.Mode().Perm()
	}
	temp, err := os.CreateTemp(filepath.Dir(c.Path), ".tftrace-*")
	if err != nil {
		return "", err
	}
	_, err = temp.Write(c.After)
	return temp.Name(), errors.Join(err, temp.Sync(), temp.Close(), os.Chmod(temp.Name(), mode))
}

func undo(changes []Change) error {
	var errs []error
	for _, change := range changes {
		if change.Before == nil {
			errs = append(errs, os.Remove(change.Path))
		} else {
			errs = append(errs, os.WriteFile(change.Path, change.Before, 0o600))
		}
	}
	return errors.Join(errs...)
}
