package report

import (
	"cmp"
	"slices"
	"strings"
)

func (p *textPage) cycle(c *Cycle) {
	l := newLoop(c, p.detail)
	for i, e := range l.cut {
		if slices.ContainsFunc(l.edges, func(drawn loopEdge) bool { return drawn.Edge == e }) {
			e.Note = "" // The drawing below gives it.
		}
		label, text := "cut", e.sentence()
		if i > 0 {
			label = "and"
		}
		if e.Location != nil {
			text = e.Location.place() + ", where " + text
		}
		p.labelled("  ", caution, label, unstyled, text)
	}
	if l.hiddenCut > 0 {
		p.prose("  ", faint, "and "+count(l.hiddenCut, "more edge")+" to cut"+verboseHint)
	}
	p.gap()
	p.loop(l.edges)
	p.gap()
	if c.Phase == PhaseApply {
		p.prose("  ", unstyled, applyPhase)
	}
	switch rest := l.remainder(); {
	case len(l.edges) == 0:
		p.prose("  ", unstyled, noWholeLoop)
		p.component(l)
	case rest != "" && p.detail == full:
		p.prose("  ", faint, "The cycle has "+rest+":")
		p.component(l)
	case rest != "":
		p.prose("  ", faint, "The cycle has "+rest+verboseHint+".")
	}
}

func (p *textPage) loop(edges []loopEdge) {
	l := p.listing("    |  ", mapped(edges, func(e loopEdge) string { return e.Location.place() }))
	for i, e := range edges {
		if e.skipped > 0 {
			p.prose("  ", faint, "... "+count(e.skipped, "more edge")+verboseHint)
		}
		p.prose("  ", bold, e.From)
		mark := pointer{style: unstyled, remark: e.reason()}
		if e.cut {
			mark = pointer{style: caution, remark: "cut here (" + e.reason() + ")"}
		}
		l.edge(e.Edge, mark)
		p.line("    v  waits for")
		if i == len(edges)-1 {
			p.prose("  ", bold, e.ToNode+", which closes the loop")
		}
	}
}

func (l listing) edge(e Edge, mark pointer) {
	if e.Location == nil {
		l.hang(l.indent, l.indent, mark.style, mark.remark)
		return
	}
	if mark.excerpt = e.Location.Excerpt; mark.excerpt == nil {
		l.source(e.Location, mark.remark)
		return
	}
	l.source(e.Location, "", mark)
}

// component lists what lies outside the loop.
func (p *textPage) component(l loop) {
	edges, hidden := capped(l.others, p.detail.limit(maxLoopEdges))
	list := p.listing("  ", mapped(edges, func(e Edge) string { return e.Location.place() }))
	for _, e := range edges {
		at := cmp.Or(e.Location, &Location{})
		list.source(&Location{File: at.File, Line: at.Line}, e.sentence())
	}
	if hidden > 0 {
		p.prose("  ", faint, "and "+count(hidden, "more edge")+verboseHint)
	}
	members, hidden := capped(l.strangers, p.detail.limit(maxLoopEdges))
	if len(members) > 0 {
		p.labelled("  ", unstyled, "members", unstyled, strings.Join(members, ", "))
	}
	if hidden > 0 {
		p.prose("  ", faint, "and "+count(hidden, "more member")+verboseHint)
	}
}
