package report

import "strings"

func (p *textPage) chain(indent string, c chain) {
	var places []string
	for _, b := range c.branches {
		for _, steps := range [][]step{b.steps, b.asides} {
			places = append(places, mapped(steps, func(s step) string { return s.location().place() })...)
		}
	}
	l := p.listing(indent, places)
	for i, b := range c.branches {
		switch {
		case i == 0 || len(b.steps) == 0:
		case b.fork != nil:
			p.prose(indent, faint, "and also, from "+b.fork.Location.place()+":")
		default:
			p.prose(indent, faint, "and also:")
		}
		l.branch(b)
	}
	if c.hidden > 0 {
		p.prose(indent, faint, "and "+count(c.hidden, "more origin")+verboseHint)
	}
}

func (l listing) branch(b branch) {
	origin := pointer{style: accent, remark: b.sentence()}
	if at := b.originPlace(); at != nil && (l.detail == full || len(b.steps) == 0) {
		origin.remark += " (" + at.place() + ")"
	}
	for i, s := range b.steps {
		ends := i == len(b.steps)-1
		pointers := s.pointers()
		if last := &pointers[len(pointers)-1]; ends && last.remark == "" {
			last.style, last.remark, origin.remark = origin.style, origin.remark, ""
		} else if len(pointers) > 1 && last.remark == "" {
			last.remark = "unknown" // Bare carets under a remark would seem to belong to it.
		}
		l.step(s, pointers)
	}
	l.remark(origin)
	if len(b.asides) > 0 {
		l.prose(l.indent, faint, "also reached through:")
	}
	for _, s := range b.asides {
		l.step(s, s.pointers())
	}
}

func (l listing) step(s step, pointers []pointer) {
	if s.skipped > 0 {
		l.prose(l.indent, faint, "... "+count(s.skipped, "more line")+verboseHint)
	}
	l.source(s.location(), strings.Join(s.names(), ", "), pointers...)
}

func (s step) names() []string {
	var names []string
	for _, h := range s.hops {
		if h.Name != "" {
			names = append(names, h.Name)
		}
	}
	return names
}

func (s step) pointers() []pointer {
	return mapped(s.marks(), func(h mark) pointer {
		p := pointer{excerpt: h.Location.Excerpt, style: bold, remark: h.remark()}
		if h.inner != nil {
			p.inner = h.inner.Location.Excerpt
		}
		if h.TurningPoint {
			p.style = caution
		}
		if h.Name == "" && h.Location.EndColumn == 0 {
			p.excerpt = nil // The opening of a value that spans lines: the next step points into it.
		}
		return p
	})
}
