package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/gfm"
	"github.com/tftrace/tftrace/report/internal/plain"
)

const (
	defaultMaxBytes = 60_000
	// omissionBytes is kept free for saying what did not fit.
	omissionBytes = 120
	maxNotices    = 10
)

// markdownPage writes the blocks of a pull request comment.
type markdownPage struct {
	repository
	detail     detail
	namesRoots bool
}

// budget collects whole blocks for as long as they fit.
type budget struct {
	out  strings.Builder
	room int
}

func (b *budget) add(block string) bool {
	if block == "" {
		return true
	}
	if block = plain.Disarm(block) + "\n"; b.out.Len() > 0 {
		block = "\n" + block
	}
	if len(block) > b.room {
		return false
	}
	b.out.WriteString(block)
	b.room -= len(block)
	return true
}

// renderMarkdown spends the budget in order of importance, which is also the order of reading.
func renderMarkdown(r *Report, o Options) string {
	m := markdownPage{newRepository(r, o), detail(o.Verbose), len(r.Roots) > 1}
	b := budget{room: cmp.Or(o.MaxBytes, defaultMaxBytes)}
	var all stories
	var extras []string
	if r.Answer != nil {
		b.add("### tftrace why")
		extras = m.answer(r)
	} else {
		b.add("### tftrace: " + r.verdict())
		all = newStories(r.Findings, m.detail)
		extras = slices.Concat([]string{m.notices(r.Roots)}, m.lesserStories(r, all), m.overviews(newOverviews(r)))
	}
	b.room -= omissionBytes
	dropped, complete := m.addStories(&b, all.main)
	if !complete {
		extras = []string{m.notices(r.Roots)} // No table takes the place of a finding.
	}
	for _, block := range append(extras, m.footer(r.Roots, o.Version)) {
		complete = b.add(block) && complete
	}
	if b.room += omissionBytes; !complete {
		b.add(omission(dropped))
	}
	return b.out.String()
}

// addStories stops at the first story that does not fit, and counts the findings lost.
func (m markdownPage) addStories(b *budget, stories []story) (dropped int, complete bool) {
	for i, s := range stories {
		if b.add(m.story(s)) {
			continue
		}
		dropped = countFindings(symptomsOf(stories[i:]))
		if i == 0 && b.add(m.headline(s.symptom)) { // The worst is at least named.
			dropped--
		}
		return dropped, false
	}
	return 0, true
}

func omission(findings int) string {
	what := "Some detail"
	if findings > 0 {
		what = count(findings, "more finding")
	}
	return "_" + what + " did not fit here. The HTML and JSON reports hold everything._"
}

func paragraphs(blocks ...string) string {
	return strings.Join(nonEmpty(blocks), "\n\n")
}

func bullets(items []string) string {
	return strings.Join(mapped(items, func(item string) string { return "- " + item }), "\n")
}

func (m markdownPage) notices(roots []Root) string {
	notices := mapped(newNotices(roots), func(n notice) string {
		return "**" + capitalized(n.label(m.namesRoots, gfm.Code)) + ":** " + gfm.Prose(n.text)
	})
	notices, hidden := capped(notices, m.detail.limit(maxNotices))
	if hidden > 0 {
		notices = append(notices, "and "+count(hidden, "more notice"))
	}
	return paragraphs(notices...)
}

func (m markdownPage) in(root string) string {
	if m.namesRoots {
		return " in " + gfm.Code(root)
	}
	return ""
}

func (m markdownPage) lesserStories(r *Report, all stories) []string {
	fold := func(summary string, stories []story) string {
		switch {
		case len(stories) == 0:
			return ""
		case m.detail == full:
			return gfm.Details(summary, paragraphs(mapped(stories, m.story)...))
		}
		symptoms := symptomsOf(stories)
		shown, hidden := capped(symptoms, maxOriginRows)
		items := mapped(shown, func(s *symptom) string { return s.qualified(m.mention(s)) })
		if hidden > 0 {
			items = append(items, fmt.Sprintf("and %d more", countFindings(symptoms[len(shown):])))
		}
		return gfm.Details(summary, bullets(items))
	}
	return []string{
		fold(count(countFindings(symptomsOf(all.ignored)), "finding")+" accepted by tftrace:ignore", all.ignored),
		fold(r.otherReads(all.harmless), all.harmless),
	}
}

func (m markdownPage) overviews(overviews []overview) []string {
	var blocks []string
	if m.namesRoots {
		blocks = append(blocks, markdownTable(rootTable(overviews)))
	}
	for _, o := range overviews {
		if !o.tabulated(len(overviews), m.detail) {
			continue
		}
		if totals := o.changeTotals(); totals != "" {
			blocks = append(blocks, "**Plan"+m.in(o.Dir)+":** "+gfm.Prose(totals))
		}
		if len(o.Changes) > 0 {
			blocks = append(blocks, gfm.Details(count(len(o.Changes), "change"), markdownTable(o.changeTable(m.detail))))
		}
		if len(o.origins) > 0 {
			origins, hidden := o.originTable(m.detail)
			if hidden > 0 {
				origins.rows = append(origins.rows, []string{"and " + count(hidden, "more origin"), "", ""})
			}
			blocks = append(blocks, gfm.Details(o.unknownTotals(), markdownTable(origins)))
		}
	}
	return blocks
}

func markdownTable(t table) string {
	return gfm.Table(t.header, mapped(t.rows, func(row []string) []string { return mapped(row, gfm.Prose) }))
}

func (m markdownPage) answer(r *Report) []string {
	m.detail = full
	root := r.Roots[0].Dir
	values, causes := r.answerChains()
	blocks := []string{gfm.Prose(r.Answer.Summary)}
	if len(values) == 0 {
		blocks = append(blocks, m.quote(root, r.Answer.Location))
	}
	for _, v := range values {
		blocks = append(blocks, paragraphs(codeList(v.names), m.chain(root, newChain(nil, v.traces, full))))
	}
	return append(blocks, m.sequel(causes), m.notices(r.Roots))
}

func codeList(names []string) string { return strings.Join(mapped(names, gfm.Code), ", ") }

func (m markdownPage) footer(roots []Root, version string) string {
	text := strings.TrimSpace("tftrace " + gfm.Code(plain.Line(version)))
	bases := nonEmpty(unique(mapped(roots, Root.basis), itself))
	if len(bases) > 0 {
		text += ", from " + strings.Join(mapped(bases, gfm.Code), "; ")
	}
	return "<sub>" + text + "</sub>"
}
