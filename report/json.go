package report

import (
	"cmp"
	"io"
)

// renderJSON writes [] for each required list that a Go program left nil.
func renderJSON(w io.Writer, r *Report) error {
	out := *r
	out.Roots = orEmpty(amendEach(r.Roots, func(root *Root) { root.Evidence = orEmpty(root.Evidence) }))
	out.Findings = orEmpty(amendEach(r.Findings, (*Finding).fillLists))
	out.Findings = orEmpty(amendEach(out.Findings, r.commandAimer()))
	return writeJSON(w, out)
}

// commandAimer returns the function that sets the CommandsFromCwd of a finding's fixes.
func (r *Report) commandAimer() func(*Finding) {
	dirs := rootIndex[string]{}
	for _, root := range r.Roots {
		dirs.add(root.id(), root.Dir)
	}
	return func(f *Finding) {
		dir := cmp.Or(dirs[rootID{f.Root, f.Environment}], ".")
		f.Fixes = amendEach(f.Fixes, func(fix *Fix) {
			fix.CommandsFromCwd = nil
			if dir != "." {
				fix.CommandsFromCwd = commandsFrom(dir, fix.Commands)
			}
		})
	}
}

func (f *Finding) fillLists() {
	f.Traces = amendEach(f.Traces, (*Trace).fillLists)
	f.Cycle = amend(f.Cycle, (*Cycle).fillLists)
}

func (t *Trace) fillLists() { t.Hops = orEmpty(t.Hops) }

func (c *Cycle) fillLists() {
	c.Members = orEmpty(c.Members)
	c.Edges = orEmpty(c.Edges)
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
