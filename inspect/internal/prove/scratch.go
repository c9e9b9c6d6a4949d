package prove

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/otiai10/copy"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

// Files holds the whole new content of each patched file, by its name in the tree.
type Files map[string][]byte

// Scratch is a private copy of a root module and the local modules it calls.
// Their configuration files are copied. Everything else around them, such as
// templates and build output, is linked, since it may be large.
type Scratch struct {
	// Dir is the copy of the root module.
	Dir string

	source   *config.Tree
	temp     string
	original Files
	written  Files
	load     func(dir string) (*config.Tree, error)
}

// NewScratch copies tree, as it lies below top. load reads the copy.
func NewScratch(tree *config.Tree, top, dataDir string, load func(dir string) (*config.Tree, error)) (*Scratch, error) {
	root, err := RealPath(tree.Dir)
	if err != nil {
		return nil, err
	}
	modules := map[string]bool{}
	for _, m := range tree.Modules {
		if !m.Installed {
			dir := filepath.Join(root, filepath.FromSlash(m.Dir))
			modules[dir], top = true, CommonDir(top, dir)
		}
	}
	s := &Scratch{source: tree, original: Files{}, load: load}
	if s.temp, err = os.MkdirTemp("", "tftrace-fix-"); err != nil {
		return nil, err
	}
	inside, _ := filepath.Rel(top, root)
	s.Dir = filepath.Join(s.temp, inside)
	if err := replicate(top, s.temp, modules, filepath.Base(dataDir)); err != nil {
		return nil, errors.Join(fmt.Errorf("copying the configuration: %w", err), s.Close())
	}
	return s, nil
}

// RealPath is the absolute path of dir, without links.
func RealPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// CommonDir is the nearest directory at or above top that holds path.
func CommonDir(top, path string) string {
	for !holds(top, path) && top != filepath.Dir(top) {
		top = filepath.Dir(top)
	}
	return top
}

func holds(dir, path string) bool {
	inside, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(inside)
}

func replicate(from, to string, modules map[string]bool, dataDir string) error {
	entries, err := os.ReadDir(from)
	if err = errors.Join(err, os.MkdirAll(to, 0o700)); err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		source, target := filepath.Join(from, name), filepath.Join(to, name)
		switch native := strings.TrimSuffix(name, ".json"); {
		case slices.ContainsFunc(slices.Collect(maps.Keys(modules)), func(dir string) bool { return holds(source, dir) }):
			err = replicate(source, target, modules, dataDir)
		case name == ".git" || name == dataDir || strings.HasPrefix(name, ".terraform") || modules[from] && strings.Contains(name, ".tfstate"):
			// The copy gets its state and data directory from the session, never by a link.
		case modules[from] && !entry.IsDir() && (strings.HasSuffix(native, ".tf") || strings.HasSuffix(native, ".tofu")):
			var text []byte
			if text, err = os.ReadFile(source); err == nil {
				err = os.WriteFile(target, text, 0o600)
			}
		case os.Symlink(source, target) != nil:
			// Windows allows links only with a privilege.
			err = copy.Copy(source, target)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Close removes the copy.
func (s *Scratch) Close() error { return os.RemoveAll(s.temp) }

// Original returns a file as it was copied, or nil if there is none.
func (s *Scratch) Original(name string) []byte {
	if _, ok := s.original[name]; !ok {
		s.original[name], _ = os.ReadFile(s.path(name))
	}
	return s.original[name]
}

func (s *Scratch) path(name string) string { return filepath.Join(s.Dir, filepath.FromSlash(name)) }

// Content returns a file as it is with the given patches.
func (s *Scratch) Content(files Files, name string) []byte {
	if text, ok := files[name]; ok {
		return text
	}
	return s.Original(name)
}

// Load makes the copy hold exactly these patches, and reads it.
func (s *Scratch) Load(files Files) (*config.Tree, error) {
	for _, name := range slices.Concat(slices.Collect(maps.Keys(s.written)), slices.Collect(maps.Keys(files))) {
		s.Original(name)
		err := os.Remove(s.path(name))
		if text := s.Content(files, name); text != nil && (err == nil || errors.Is(err, fs.ErrNotExist)) {
			err = os.WriteFile(s.path(name), text, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	s.written = files
	return s.load(s.Dir)
}
