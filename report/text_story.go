package report

import (
	"fmt"
	"strings"
)

func (p *textPage) story(s story) {
	p.gap()
	p.headline(s.symptom)
	p.symptom(s.symptom)
	p.siblings(s.siblings)
	p.sequel(s.sequel)
	p.fixes(s)
	p.gap()
}

func (p *textPage) headline(s *symptom) {
	label := s.label()
	if p.namesRoots {
		label += " in " + s.Root
	}
	p.labelled("", s.Severity.style(), label, bold, s.Summary)
}

// symptom writes all that follows a finding's summary, fixes aside.
func (p *textPage) symptom(s *symptom) {
	if others := s.others(p.detail); len(others) > 0 {
		p.prose("  ", faint, fmt.Sprintf("and likewise %d more: %s", len(s.instances)-1, strings.Join(others, ", ")))
	}
	p.gap()
	switch {
	case s.Cycle != nil:
		p.cycle(s.Cycle)
	case len(s.Traces) > 0:
		p.chain("  ", s.chain(p.detail))
	default:
		p.location(s.Location, s.Severity.style())
	}
	p.gap()
	p.prose("  ", unstyled, s.Detail)
	p.gap()
}

func (p *textPage) location(at *Location, s style) {
	if at != nil {
		p.listing("  ", []string{at.place()}).source(at, "", pointer{excerpt: at.Excerpt, style: s})
	}
}

func (p *textPage) siblings(siblings []*symptom) {
	if p.detail == full {
		for _, s := range siblings {
			p.labelled("  ", s.Severity.style(), s.qualified("same cause"), bold, s.Summary)
			p.symptom(s)
		}
		return
	}
	if len(siblings) == 0 {
		return
	}
	p.prose("  ", bold, sharedCause(siblings))
	shown, hidden := capped(siblings, maxNames)
	l := p.listing("    ", mapped(shown, func(s *symptom) string { return s.Location.place() }))
	for _, s := range shown {
		at := &Location{}
		if s.Location != nil {
			at.File, at.Line = s.Location.File, s.Location.Line
		}
		l.source(at, s.qualified(s.name()))
	}
	if hidden > 0 {
		p.prose("    ", faint, fmt.Sprintf("and %d more", countFindings(siblings[len(shown):]))+verboseHint)
	}
	p.gap()
}

func (p *textPage) sequel(q sequel) {
	tell := func(causes []*symptom) {
		for _, s := range causes {
			p.labelled("  ", s.Severity.style(), s.qualified("cause"), bold, s.Summary)
			p.symptom(s)
		}
	}
	near, middle, far := q.abridged(p.detail)
	tell(near)
	if len(middle) > 0 {
		p.prose("  ", faint, "... and on through "+someNames(middle, itself)+verboseHint)
		p.gap()
	}
	tell(far)
	if len(q.earlier) > 0 {
		p.labelled("  ", bold, "cause", unstyled, someNames(q.earlier, itself)+", explained above")
		p.gap()
	}
}

func (p *textPage) fixes(s story) {
	for i, f := range s.fixes {
		p.labelled("  ", success, f.label(i), unstyled, f.Title)
		whole := i == 0 || p.detail == full
		if whole {
			p.prose("    ", unstyled, f.Detail)
		}
		if f.Cost != "" {
			p.labelled("    ", faint, "cost", unstyled, f.Cost)
		}
		for _, command := range f.Commands {
			p.line("    " + p.paint(bold, command))
		}
		if f.Diff != "" {
			p.diff(f.Diff)
		} else if whole && f.Code != "" {
			p.code(f.Code)
		}
	}
	if s.hiddenFixes > 0 {
		p.prose("  ", faint, moreFixes(s.hiddenFixes))
	}
}

func (p *textPage) code(code string) {
	p.gap()
	for line := range strings.SplitSeq(strings.Trim(code, "\n"), "\n") {
		p.line(strings.TrimRight("      "+line, " "))
	}
	p.gap()
}

func (p *textPage) diff(diff string) {
	p.gap()
	for line := range strings.SplitSeq(strings.TrimRight(diff, "\n"), "\n") {
		s := unstyled
		if strings.HasPrefix(line, "+") {
			s = green
		} else if strings.HasPrefix(line, "-") {
			s = red
		}
		p.line("    " + p.paint(s, line))
	}
	p.gap()
	p.prose("    ", faint, "apply it with: tftrace fix --write")
}
