package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Limits on a module tree, far above real use.
const (
	MaxModuleDepth = 64
	MaxModules     = 50_000
)

// ErrNoFiles means that a directory holds no configuration.
var ErrNoFiles = errors.New("no Terraform configuration files")

// Options say how to read a configuration.
type Options struct {
	// DataDir is where init installed modules.
	DataDir string
	// Tofu reads .tofu files, which replace .tf files of the same name.
	Tofu bool
}

// Load reads the module in dir and all that it calls.
func Load(dir string, options Options) (*Tree, error) {
	l := newLoader(dir, options)
	l.tree.options, l.tree.manifest = options, readManifest(options.DataDir)
	content, err := l.content(".")
	if errors.Is(err, ErrNoFiles) {
		return nil, fmt.Errorf("%w in %s: name the directory that holds the root module's .tf files", err, dir)
	} else if err != nil {
		return nil, err
	}
	l.tree.Root = &Module{Content: content}
	if err := l.add(l.tree.Root, nil); err != nil {
		return nil, err
	}
	l.tree.markSecrets()
	return l.tree, nil
}

type loader struct {
	Options
	tree     *Tree
	contents map[string]*Content
	realDirs map[*Content]string
}

func newLoader(dir string, options Options) *loader {
	tree := &Tree{Dir: dir, files: map[string]*File{}, byAddr: map[addr.Module]*Module{}}
	return &loader{options, tree, map[string]*Content{}, map[*Content]string{}}
}

func (l *loader) add(m *Module, calls []string) error {
	if len(calls) > MaxModuleDepth {
		return fmt.Errorf("module.%s nests modules deeper than the limit of %d", calls[0], MaxModuleDepth)
	}
	if len(l.tree.Modules) >= MaxModules {
		return fmt.Errorf("the configuration has more module calls than the limit of %d", MaxModules)
	}
	for caller := m.Parent; caller != nil; caller = caller.Parent {
		if l.realDirs[caller.Content] == l.realDirs[m.Content] {
			at := m.Call.Header
			return fmt.Errorf("%s:%d: %s calls its own directory, so its nesting never ends", at.Filename, at.Start.Line, m.Addr)
		}
	}
	l.tree.Modules = append(l.tree.Modules, m)
	l.tree.byAddr[m.Addr] = m
	m.Children = map[string]*Module{}
	for _, call := range m.Decls {
		if call.Kind != addr.Call {
			continue
		}
		chain := slices.Concat(calls, []string{call.Name})
		child, err := l.callee(m, call, strings.Join(chain, "."))
		if child != nil {
			m.Children[call.Name] = child
			err = l.add(child, chain)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// callee returns nil for a module that is not on disk.
func (l *loader) callee(m *Module, call *Decl, manifestKey string) (*Module, error) {
	source, local := call.localSource()
	dir := filepath.ToSlash(l.tree.manifest[manifestKey].Dir)
	if local {
		dir = path.Join(m.Dir, source)
	}
	content, err := l.content(dir)
	var unreadable *os.PathError
	switch {
	case errors.Is(err, ErrNoFiles):
		content = &Content{Dir: dir}
	case errors.As(err, &unreadable) && local:
		l.tree.Problems = l.tree.Problems.Append(&hcl.Diagnostic{
			Severity: hcl.DiagError, Subject: &call.Header, Summary: "Module directory cannot be read",
			Detail: fmt.Sprintf("%s: %v.", dir, unreadable.Err),
		})
		return nil, nil
	case errors.As(err, &unreadable):
		l.tree.Uninstalled = append(l.tree.Uninstalled, m.Addr.Object(call.Symbol))
		return nil, nil
	case err != nil:
		return nil, err
	}
	return &Module{Content: content, Addr: m.Addr.Child(call.Name), Parent: m, Call: call, Installed: m.Installed || !local}, nil
}

func (l *loader) content(dir string) (*Content, error) {
	if dir == "" {
		return nil, &os.PathError{Op: "open", Err: os.ErrNotExist}
	}
	if content, ok := l.contents[dir]; ok {
		return content, nil
	}
	names, err := FileNames(l.tree.Path(dir), l.Tofu)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, ErrNoFiles
	}
	var blocks blockSet
	for _, name := range names {
		body, err := l.tree.parse(path.Join(dir, name))
		if err != nil {
			return nil, err
		}
		blocks.add(body, isOverride(name))
	}
	content := blocks.decode(dir)
	l.contents[dir] = content
	resolved, _ := filepath.EvalSymlinks(l.tree.Path(dir))
	l.realDirs[content] = cmp.Or(resolved, dir)
	return content, nil
}

// Path locates a file of the tree on disk.
func (t *Tree) Path(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(t.Dir, name)
}

// Outdated reports whether init has installed modules since the tree was read.
func (t *Tree) Outdated() bool {
	return !maps.Equal(t.manifest, readManifest(t.options.DataDir))
}

type installation struct{ Key, Source, Version, Dir string }

// readManifest maps module keys such as "a.b" to what init installed.
// Without a readable manifest nothing counts as installed.
func readManifest(dataDir string) map[string]installation {
	var manifest struct{ Modules []installation }
	text, err := os.ReadFile(filepath.Join(dataDir, "modules", "modules.json"))
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return nil
	}
	installed := map[string]installation{}
	for _, m := range manifest.Modules {
		installed[m.Key] = m
	}
	return installed
}
