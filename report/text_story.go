package report

import (
	"fmt"
	"slices"
	"strings"
)

func (p *textPage) story(s story) {
	p.gap()
	p.headline(s.symptom)
	p.symptom(s.symptom)
	p.siblings(s.symptom, s.siblings)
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

func (p *textPage) siblings(first *symptom, siblings []*symptom) {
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
	shown, hidden := capped(siblings, maxSiblings)
	l := p.listing("    ", mapped(shown, func(s *symptom) string { return s.Location.place() }))
	for _, s := range shown {
		at := &Location{}
		if s.Location != nil {
			at.File, at.Line = s.Location.File, s.Location.Line
		}
		l.source(at, s.beside(first, s.name()))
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
	common := slices.DeleteFunc(slices.Clone(s.fixes), func(o offer) bool { return len(o.only) > 0 })
	for _, o := range common {
		p.offer(s.Root, o)
	}
	var folded []string
	if s.hiddenFixes > 0 {
		folded = append(folded, moreFixes(s.hiddenFixes))
	}
	if slices.ContainsFunc(common, func(o offer) bool { return o.Cost != "" && !o.repeated && !p.showsCost(o) }) {
		folded = append(folded, "what the alternatives cost")
	}
	if len(folded) > 0 {
		p.prose("  ", faint, "not shown: "+strings.Join(folded, ", and ")+verboseHint)
	}
	for _, o := range s.fixes[len(common):] {
		p.gap()
		p.offer(s.Root, o)
	}
}

func (p *textPage) explains(o offer) bool { return !o.alternative || p.detail == full }

func (p *textPage) showsCost(o offer) bool {
	return p.explains(o) || o.Diff != "" || o.weakensSecurity()
}

func (p *textPage) offer(root string, o offer) {
	if o.repeated {
		p.labelled("  ", success, o.label(itself), unstyled, o.Title+asAbove)
		return
	}
	p.labelled("  ", success, o.label(itself), unstyled, o.Title)
	if p.explains(o) {
		p.prose("    ", unstyled, o.Detail)
	}
	if o.Cost != "" && p.showsCost(o) {
		p.labelled("    ", faint, "cost", unstyled, o.Cost)
	}
	for _, command := range o.Commands {
		p.line("    " + p.paint(bold, command))
	}
	if o.Diff != "" {
		p.diff(o.Diff)
		p.line("    apply it with: " + p.paint(bold, fixCommand(root, "--write")))
		p.gap()
	} else if p.explains(o) && o.Code != "" {
		p.code(o.Code)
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
}
