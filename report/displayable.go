package report

import (
	"cmp"
	"slices"

	"github.com/tftrace/tftrace/report/internal/plain"
)

// displayable returns the copy that every format but JSON is drawn from, so
// that no renderer has to distrust a saved report. In the copy:
//   - no string holds a control character, bar line breaks and tabs in multi-line fields;
//   - indexes and excerpt bounds are in range, and severities are the three known;
//   - there is a root, and each finding and unknown names one;
//   - the worst findings come first.
func (r *Report) displayable() *Report {
	out := &Report{Roots: mapped(r.rootsOrDefault(), Root.displayable)}
	known := map[string]bool{}
	for _, root := range out.Roots {
		known[root.Dir] = true
	}
	rootOf := func(dir string) string {
		if dir = plain.Line(dir); known[dir] {
			return dir
		}
		return out.Roots[0].Dir
	}
	out.Findings = mapped(r.Findings, func(f Finding) Finding {
		f.Root = rootOf(f.Root)
		return f.displayable()
	})
	slices.SortStableFunc(out.Findings, worstFirst)
	out.Unknowns = mapped(r.Unknowns, func(u Unknown) Unknown {
		return Unknown{rootOf(u.Root), plain.Line(u.Address), plain.Line(u.Attribute), mapped(u.Traces, Trace.displayable)}
	})
	if a := r.Answer; a != nil {
		out.Answer = &Answer{plain.Line(a.Address), oneLine(a.State), plain.Line(a.Summary), a.Location.displayable()}
	}
	return out
}

func oneLine[T ~string](s T) T { return T(plain.Line(string(s))) }

func (r Root) displayable() Root {
	r.Dir, r.RepositoryDir, r.Outcome = cmp.Or(plain.Line(r.Dir), "."), plain.Line(r.RepositoryDir), oneLine(r.Outcome)
	r.Evidence, r.Notices = mapped(r.Evidence, oneLine), mapped(r.Notices, plain.Line)
	r.Changes = mapped(r.Changes, func(c Change) Change { return Change{plain.Line(c.Address), oneLine(c.Action)} })
	if r.Tool != nil {
		r.Tool = &Tool{plain.Line(r.Tool.Name), plain.Line(r.Tool.Version)}
	}
	return r
}

func (f Finding) displayable() Finding {
	if f.Severity != Warning && f.Severity != Note {
		f.Severity = Error // As Fails counts it.
	}
	f.Kind, f.Address = cmp.Or(oneLine(f.Kind), OtherError), plain.Line(f.Address)
	f.Summary, f.Detail = cmp.Or(plain.Line(f.Summary), string(f.Kind)), plain.Block(f.Detail)
	f.Location = f.Location.displayable()
	f.Traces, f.Fixes = mapped(f.Traces, Trace.displayable), mapped(f.Fixes, Fix.displayable)
	if c := f.Cycle; c != nil {
		outside := func(i int) bool { return i < 0 || i >= len(c.Edges) }
		f.Cycle = &Cycle{
			Phase:   oneLine(c.Phase),
			Members: mapped(c.Members, plain.Line),
			Edges:   mapped(c.Edges, Edge.displayable),
			Cut:     slices.DeleteFunc(unique(c.Cut, itself), outside),
		}
		if !slices.ContainsFunc(c.Loop, outside) {
			f.Cycle.Loop = unique(c.Loop, itself)
		}
	}
	return f
}

func (e Edge) displayable() Edge {
	e.From, e.Argument, e.Note = plain.Line(e.From), plain.Line(e.Argument), plain.Line(e.Note)
	e.To, e.ToNode = plain.Line(cmp.Or(e.To, e.ToNode)), plain.Line(cmp.Or(e.ToNode, e.To))
	e.Location = e.Location.displayable()
	return e
}

func (f Fix) displayable() Fix {
	f.Title, f.Detail, f.Cost = plain.Line(f.Title), plain.Block(f.Detail), plain.Line(f.Cost)
	f.Code, f.Commands, f.Diff = plain.Block(f.Code), mapped(f.Commands, plain.Block), plain.Block(f.Diff)
	if !f.Verified {
		f.Diff = ""
	}
	return f
}

func (t Trace) displayable() Trace {
	o := &t.Origin
	o.Kind, o.Ref, o.Resource, o.Reason = oneLine(o.Kind), plain.Line(o.Ref), plain.Line(o.Resource), plain.Line(o.Reason)
	o.Location = o.Location.displayable()
	t.Hops = mapped(t.Hops, func(h Hop) Hop {
		h.Name, h.Note = plain.Line(h.Name), plain.Line(h.Note)
		h.Location = h.Location.repaired()
		return h
	})
	return t
}

func (l *Location) displayable() *Location {
	if l == nil || l.File == "" {
		return nil
	}
	return new(l.repaired())
}

func (l Location) repaired() Location {
	l.File, l.Line, l.Column = plain.Line(l.File), max(l.Line, 0), max(l.Column, 0)
	if l.Column == 0 || l.EndColumn <= l.Column {
		l.EndColumn = 0
	}
	l.Excerpt = l.Excerpt.displayable()
	return l
}

func (e *Excerpt) displayable() *Excerpt {
	if e == nil || e.Text == "" {
		return nil
	}
	if 0 <= e.From && e.From <= e.To && e.To <= len([]rune(e.Text)) && plain.Line(e.Text) == e.Text {
		return e
	}
	// Escapes are longer than what they stand for, so the bounds move.
	before, marked, after := e.parts()
	before, marked = plain.Line(before), plain.Line(marked)
	return &Excerpt{before + marked + plain.Line(after), len([]rune(before)), len([]rune(before + marked))}
}

// parts splits the text at its bounds.
func (e *Excerpt) parts() (before, marked, after string) {
	text := []rune(e.Text)
	from := min(max(e.From, 0), len(text))
	to := min(max(e.To, from), len(text))
	return string(text[:from]), string(text[from:to]), string(text[to:])
}
