package inspect

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/overlay"
	"github.com/tftrace/tftrace/inspect/internal/reach"
	"github.com/tftrace/tftrace/inspect/internal/terragrunt"
)

// tells is false if dir is a unit that a stack generates outside git, and what the base would generate there cannot be
// told. If nothing that such a unit is made from has changed, the base has it from then on.
func (b *baseRevision) tells(dir string) bool {
	dir = overlay.RealPath(dir)
	return b.told.Get(dir, func() bool { return b.placeGenerated(dir) })
}

func (b *baseRevision) placeGenerated(dir string) bool {
	if b.Tracks(filepath.Join(dir, terragrunt.UnitFile)) {
		return true
	}
	watch := reach.NewWatch(b.Revision)
	paths, made := newUnitReader(overlay.Over(watch)).Ingredients(dir)
	isChanged := func(path string) bool { return b.Touches(overlay.RealPath(path)) }
	switch {
	case !made:
		return !slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), terragrunt.StackDir)
	case watch.Saw() || slices.ContainsFunc(paths, isChanged):
		return false
	}
	b.Vouch(dir)
	return true
}
