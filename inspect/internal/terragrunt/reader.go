// Package terragrunt reads Terragrunt's units from their files alone.
//
// It runs no program, decrypts nothing and asks no cloud. What only Terragrunt can work out is an unavailable
// value, whose origin says why. Names of files are relative to the unit's directory, as in its tree.
package terragrunt

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/overlay"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// The names that Terragrunt gives a meaning.
const (
	UnitFile   = "terragrunt.hcl"
	StackFile  = "terragrunt.stack.hcl"
	StackDir   = ".terragrunt-stack"
	CacheDir   = ".terragrunt-cache"
	valuesFile = "terragrunt.values.hcl"
)

// Reader reads units, and parses the files that they share once. It is safe for concurrent use.
type Reader struct {
	files     overlay.FS
	env       terraform.Environment
	documents lazy.Map[documentKey, *config.Document]
	// outlines and stacks are by absolute directory.
	outlines lazy.Map[string, *Outline]
	stacks   lazy.Map[string, []Member]

	searching sync.Mutex
	// loops has each unit that has been searched from.
	loops map[string]*Loop
}

// documentKey has the name too, since every range of a syntax tree holds it.
type documentKey struct{ path, name string }

// NewReader reads through files, for a run of Terragrunt that would have env.
func NewReader(files overlay.FS, env terraform.Environment) *Reader {
	return &Reader{files: files, env: env, loops: map[string]*Loop{}}
}

// IsUnit reports whether dir has a unit's file, and is no copy in Terragrunt's cache.
func (r *Reader) IsUnit(dir string) bool {
	if !r.isFile(r.unitFile(dir)) {
		return false
	}
	absolute, _ := filepath.Abs(dir) // Without a working directory no file was found.
	return !slices.Contains(strings.Split(filepath.ToSlash(absolute), "/"), CacheDir) && !r.isCopy(absolute)
}

// isCopy recognises a cache that download_dir has moved, by the list of files that were copied into it.
func (r *Reader) isCopy(dir string) bool {
	return r.isFile(filepath.Join(dir, ".terragrunt-module-manifest"))
}

// unitFile is the file of the unit in dir, which need not exist.
func (r *Reader) unitFile(dir string) string {
	native := filepath.Join(dir, UnitFile)
	if r.isFile(native + ".json") {
		return native + ".json"
	}
	return native
}

func (r *Reader) exists(path string) bool {
	_, err := r.files.Stat(path)
	return err == nil
}

func (r *Reader) isFile(path string) bool {
	info, err := r.files.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (r *Reader) isDir(path string) bool {
	info, err := r.files.Stat(path)
	return err == nil && info.IsDir()
}

func (r *Reader) document(path, name string) (*config.Document, error) {
	read := func() (*config.Document, error) { return config.ReadDocument(r.files, path, name) }
	return r.documents.Try(documentKey{path, name}, read)
}

// Read reads the unit in dir, with its dependencies' outputs unavailable. Only a file of
// its own that cannot be opened is an error: the Unit says what else could not be read.
func (r *Reader) Read(ctx context.Context, dir string) (*Unit, error) {
	reading, err := r.begin(dir, ctx.Done(), nil)
	if err != nil {
		return nil, err
	}
	return reading.unit(), nil
}
