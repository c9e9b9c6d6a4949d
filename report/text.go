package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/plain"
)

const maxStories = 20

func renderText(r *Report, o Options) (string, error) {
	p := newTextPage(r, o)
	if r.Answer != nil {
		p.answer(r)
	} else {
		p.report(r)
	}
	if p.err != nil {
		return "", fmt.Errorf("drawing a table: %w", p.err)
	}
	return plain.Disarm(p.out.String()), nil
}

// report opens with the worst problem, or with the verdict if there is none.
func (p *textPage) report(r *Report) {
	all := newStories(r.Findings, p.detail)
	if len(all.main) == 0 {
		p.calmVerdict(r)
	}
	shown, hidden := capped(all.main, p.detail.limit(maxStories))
	for _, s := range shown {
		p.story(s)
	}
	if hidden > 0 {
		p.prose("", bold, "and "+count(hidden, "more problem")+", with "+someNames(symptomsOf(all.main[len(shown):]), itself)+verboseHint)
	}
	p.lesserStories(r, all)
	p.overviews(newOverviews(r))
	p.basis(r.Roots)
	if len(all.main) > 0 {
		var pages []string
		for _, s := range all.main {
			if page := s.Kind.page(); page != "" && s.Kind != OtherError && !slices.Contains(pages, page) {
				pages = append(pages, page)
			}
		}
		if len(pages) > 0 {
			p.labelled("", faint, "manual", faint, strings.Join(pages, ", "))
		}
		p.prose("", all.main[0].Severity.style(), r.verdict())
	}
}

// calmVerdict never calls a failed plan ok, even if its findings are ignored.
func (p *textPage) calmVerdict(r *Report) {
	if r.planFailed() {
		p.prose("", caution, r.verdict())
	} else {
		p.labelled("", success, "ok", bold, r.verdict())
	}
	p.gap()
}

func (p *textPage) lesserStories(r *Report, all stories) {
	p.gap()
	if p.detail == full {
		for _, s := range slices.Concat(all.ignored, all.harmless) {
			p.story(s)
		}
		return
	}
	if ignored := symptomsOf(all.ignored); len(ignored) > 0 {
		p.labelled("", accent, "ignored", unstyled, count(countFindings(ignored), "finding")+
			" accepted by tftrace:ignore: "+someNames(ignored, itself)+verboseHint)
	}
	if len(all.harmless) > 0 {
		p.labelled("", accent, "note", unstyled, r.otherReads(all.harmless)+verboseHint)
	}
	p.gap()
}

func (p *textPage) overviews(overviews []overview) {
	if p.namesRoots {
		p.table(rootTable(overviews))
	}
	for _, o := range overviews {
		if !o.tabulated(len(overviews), p.detail) {
			continue
		}
		if totals := o.changeTotals(); totals != "" {
			p.labelled("", bold, p.about("plan", o.Root), unstyled, totals)
			p.table(o.changeTable(p.detail))
		}
		if o.unknowns > 0 {
			p.unknowns(o)
		}
		p.gap()
	}
}

func (p *textPage) about(label string, root Root) string {
	if p.namesRoots {
		return label + " in " + root.Dir
	}
	return label
}

func (p *textPage) unknowns(o overview) {
	p.labelled("", bold, p.about("unknown", o.Root), unstyled, o.unknownTotals())
	origins, hidden := o.originTable(p.detail)
	p.table(origins)
	if hidden > 0 {
		p.prose("  ", faint, "and "+count(hidden, "more origin")+verboseHint)
	}
	if p.detail == brief {
		return
	}
	for _, g := range o.origins {
		p.gap()
		p.prose("", accent, g.origin.Ref+" reaches "+count(g.values, "value"))
		for _, v := range valueChains(g.reached) {
			p.gap()
			p.prose("  ", bold, strings.Join(v.names, ", "))
			p.chain("    ", newChain(nil, v.traces, full))
		}
	}
	if len(o.idle) > 0 {
		p.gap()
		p.prose("", accent, idleValues)
		for _, line := range o.idleLines() {
			p.hang("  ", "    ", unstyled, line)
		}
	}
}

// basis states each root's evidence, once if all had the same, and its notices.
func (p *textPage) basis(roots []Root) {
	p.gap()
	groups := grouped(roots, Root.basis)
	for _, group := range groups {
		label := "evidence"
		if len(groups) > 1 {
			label += " in " + strings.Join(mapped(group, func(r Root) string { return r.Dir }), ", ")
		}
		if basis := group[0].basis(); basis != "" {
			p.labelled("", faint, label, faint, basis)
		}
	}
	for _, n := range newNotices(roots) {
		p.labelled("", accent, n.label(p.namesRoots, itself), unstyled, n.text)
	}
}

// answer writes the reply to `tftrace why`, with nothing folded away.
func (p *textPage) answer(r *Report) {
	p.detail = full
	p.prose("", bold, r.Answer.Summary)
	p.gap()
	values, causes := r.answerChains()
	if len(values) == 0 {
		p.location(r.Answer.Location, bold)
	}
	for _, v := range values {
		p.gap()
		if len(values) > 1 || v.names[0] != r.Answer.Address {
			p.prose("  ", bold, strings.Join(v.names, ", "))
		}
		p.chain("  ", newChain(nil, v.traces, full))
	}
	p.gap()
	p.sequel(causes)
	if problems := tally(r.Findings); problems != "" {
		p.labelled("", accent, "note", unstyled, "the configuration as a whole has "+problems)
	}
	p.basis(r.Roots)
}

// answerChains returns the traces of an answer, and the findings that continue them.
func (r *Report) answerChains() ([]valueChain, sequel) {
	_, index := newSymptoms(r.Findings)
	var causes []*symptom
	for _, u := range r.Unknowns {
		causes = append(causes, index.causes(u.Root, u.Traces)...)
	}
	return valueChains(reachesOf(r.Unknowns)), teller{}.follow(causes)
}
