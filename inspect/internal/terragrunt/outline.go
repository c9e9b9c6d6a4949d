package terragrunt

import (
	"path/filepath"
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

// Outline is how a unit stands to other directories. Unlike a Unit, it may be shared.
type Outline struct {
	Dir    string
	Source Source
	// Empty is set if it has nothing to deploy, as a file that only holds settings for others.
	Empty bool
	// Links are the units that must be deployed first. They have no mocks.
	Links []Dependency
	// Includes are files, by absolute path.
	Includes []string
	// Documents hold the ranges of all these.
	Documents []*config.Document
}

// Outline reads as little as it can of the unit in dir, once. It is nil if there is none, or it cannot be opened.
func (r *Reader) Outline(dir string) *Outline {
	dir, _ = filepath.Abs(dir) // Without a working directory no file is found.
	return r.outlines.Get(dir, func() *Outline { return r.outline(dir) })
}

func (r *Reader) outline(dir string) *Outline {
	if !r.IsUnit(dir) {
		return nil
	}
	u, err := r.begin(dir, nil, nil)
	if err != nil {
		return nil
	}
	files := u.main.merged()
	o := &Outline{Dir: dir, Source: u.source()}
	generates := files.blocks("generate") != nil || files.setting("generate").isSet()
	o.Empty = o.Source.Dir == dir && !generates && !u.hasOwnModule()
	for _, blocks := range files.dependencyBlocks() {
		o.Links = append(o.Links, blocks.link())
	}
	o.Links = append(o.Links, files.ordering()...)
	o.Links = slices.DeleteFunc(o.Links, func(d Dependency) bool { return d.Disabled })
	o.Documents = u.documentsOpened()
	for _, in := range u.main.includes {
		if in.file != nil {
			o.Includes = append(o.Includes, in.file.path)
		}
	}
	return o
}
