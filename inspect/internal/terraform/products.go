package terraform

import (
	"path/filepath"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

// Products remembers what binaries have said they are, for sessions that start many at once.
type Products struct{ byPath lazy.Map[string, Product] }

// of asks a release only once. A version manager's launcher may choose another in each directory. It accepts nil.
func (p *Products) of(path string, ask func() (Product, error)) (Product, error) {
	if p == nil || !isRelease(path) {
		return ask()
	}
	return p.byPath.Try(path, ask)
}

func isRelease(path string) bool {
	target, _ := filepath.EvalSymlinks(path) // What cannot be resolved has no such name.
	name := filepath.Base(target)
	return hasSizeOfRelease(path) && (strings.HasPrefix(name, Terraform) || strings.HasPrefix(name, OpenTofu))
}
