package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/repository"
)

// moduleStore finds KEY in DATA/modules/KEY/, where init puts the module of the call with that key.
var moduleStore = lazy.Compile(`[^./]/modules/([^/]+)/`)

// Downloaded reports whether a file that Terraform names, and that need not be
// here, is one that init installs. A log may be from a machine with another data directory.
func (t *Tree) Downloaded(name string) bool {
	if t.Root.Installed && !t.LiesOver(name) {
		return true
	}
	if t.options.DataDir != "" && repository.Holds(filepath.Join(t.options.DataDir, "modules"), t.Path(name)) {
		return true
	}
	matches := moduleStore.FindAllStringSubmatch(filepath.ToSlash(name), -1)
	return slices.ContainsFunc(matches, func(match []string) bool { return t.needsInstalling(match[1]) })
}

// needsInstalling reports whether a key such as "a.b" leads to a call whose source is not local.
func (t *Tree) needsInstalling(key string) bool {
	m := t.Root
	for name := range strings.SplitSeq(key, ".") {
		call := m.Addr.Object(addr.Symbol{Kind: addr.Call, Name: name})
		m = m.Children[name]
		if m == nil {
			return slices.Contains(t.Uninstalled, call)
		}
	}
	return m.Installed
}
