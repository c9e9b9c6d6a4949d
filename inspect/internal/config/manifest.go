package config

import (
	"encoding/json"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

// installation is what init recorded of one module call.
type installation struct{ Key, Source, Version, Dir string }

// serves reports whether what is installed is what a call asks for. What init did not record is presumed to be.
func (i installation) serves(source, constraint string) bool {
	installed, versionErr := version.NewVersion(i.Version)
	wanted, constraintErr := version.NewConstraint(constraint)
	if versionErr == nil && constraintErr == nil && !wanted.Check(installed) {
		return false
	}
	if i.Source == "" {
		return true
	}
	recorded := i.Source
	if defaultRegistry.MatchString(source) && registryHost.MatchString(recorded) {
		_, recorded, _ = strings.Cut(recorded, "/")
	}
	return sourceIdentity(recorded) == sourceIdentity(source)
}

// installed is what init recorded for the call with a key.
func (t *Tree) installed(key string, wanted request) installation {
	own, found := t.manifest[key]
	if found || !t.options.Borrows {
		return own
	}
	for _, key := range slices.Sorted(maps.Keys(t.manifest)) {
		if other := t.manifest[key]; other.Source != "" && other.serves(wanted.source, wanted.version) {
			return other
		}
	}
	return own
}

var (
	// defaultRegistry is NAMESPACE/NAME/SYSTEM, before which init records a host.
	defaultRegistry = lazy.Compile(`^[\w-]+/[\w-]+/\w+(//|$)`)
	registryHost    = lazy.Compile(`^registry\.(terraform\.io|opentofu\.org)/`)
	// transport is how a source is fetched, which init spells out where the call has a shorthand.
	transport = lazy.Compile(`^(\w+::)?(\w+://)?([^/@]+@)?`)
)

// sourceIdentity is the same for a module's address as it is written and as init records it.
func sourceIdentity(source string) string {
	place, query, _ := strings.Cut(source, "?")
	place = strings.ToLower(transport.ReplaceAllString(place, ""))
	words := strings.FieldsFunc(place, func(c rune) bool { return strings.ContainsRune(`/\:.`, c) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "git" })
	// An S3 bucket moves from the host to the path.
	if slices.Contains(words, "amazonaws") {
		slices.Sort(words)
	}
	settings, _ := url.ParseQuery(query)
	return strings.Join(words, "/") + "?" + settings.Encode()
}

// Outdated reports whether init has installed modules since the tree was read.
func (t *Tree) Outdated() bool { return !maps.Equal(t.manifest, t.readManifest()) }

// readManifest maps module keys such as "a.b" to what init installed.
// Without a readable manifest nothing counts as installed.
func (t *Tree) readManifest() map[string]installation {
	if t.options.DataDir == "" {
		return nil
	}
	var manifest struct{ Modules []installation }
	text, err := t.fs.ReadFile(filepath.Join(t.options.DataDir, "modules", "modules.json"))
	if err != nil || json.Unmarshal(text, &manifest) != nil {
		return nil
	}
	installed := map[string]installation{}
	for _, m := range manifest.Modules {
		installed[m.Key] = m
	}
	return installed
}
