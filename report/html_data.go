package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/plain"
)

// htmlPage is the data that html/page.js shows. Every sentence is worded here,
// so that the page agrees with the other formats.
type htmlPage struct {
	Verdict string     `json:"verdict"`
	Footer  string     `json:"footer"`
	Notices []string   `json:"notices,omitempty"`
	Items   []htmlItem `json:"items"`
}

// htmlItem is one entry of the page's list: a story, an origin or a plan.
type htmlItem struct {
	Category string `json:"category"`
	Root     string `json:"root,omitempty"`
	Title    string `json:"title"`
	Caption  string `json:"caption,omitempty"`
	// Verb labels the arrows.
	Verb     string        `json:"verb,omitempty"`
	Nodes    []htmlNode    `json:"nodes,omitempty"`
	Sections []htmlSection `json:"sections"`
	Fixes    []htmlFix     `json:"fixes,omitempty"`
}

type htmlSection struct {
	Title  string   `json:"title,omitempty"`
	Detail string   `json:"detail,omitempty"`
	Lines  []string `json:"lines,omitempty"`
	figure
}

type htmlNode struct {
	Label  string `json:"label"`
	Role   role   `json:"role"`
	Place  string `json:"place,omitempty"`
	Link   string `json:"link,omitempty"`
	Remark string `json:"remark,omitempty"`
	// Source is the text before, in and after the marked part.
	Source []string `json:"source,omitempty"`
}

type htmlFix struct {
	Label string `json:"label"`
	// Apply is the command that applies Diff.
	Apply string `json:"apply,omitempty"`
	Fix
}

type htmlBuilder struct {
	repository
	namesRoots bool
}

func newHTMLPage(r *Report, o Options) htmlPage {
	b := htmlBuilder{newRepository(r, o), len(r.Roots) > 1}
	page := htmlPage{Verdict: capitalized(r.verdict()), Footer: words("tftrace", plain.Line(o.Version))}
	if r.Answer != nil {
		page.Verdict = cmp.Or(r.Answer.Summary, r.Answer.Address)
	}
	all := newStories(r.Findings, full)
	page.Items = mapped(slices.Concat(all.main, all.ignored, all.harmless), b.story)
	for _, o := range newOverviews(r) {
		page.Items = append(page.Items, b.plan(o))
		for _, g := range o.origins {
			page.Items = append(page.Items, b.origin(o.Dir, g))
		}
		if len(o.idle) > 0 {
			page.Items = append(page.Items, b.finish(o.Dir, nil, htmlItem{
				Category: "origin", Title: capitalized(idleValues), Caption: count(len(o.idle), "value"),
				Sections: []htmlSection{{Lines: mapped(o.idle, Unknown.name)}},
			}))
		}
	}
	page.Notices = mapped(newNotices(r.Roots), func(n notice) string {
		return capitalized(n.label(b.namesRoots, itself)) + ": " + n.text
	})
	return page
}

func (b htmlBuilder) story(s story) htmlItem {
	item := htmlItem{Category: string(s.Severity), Title: s.Summary, Verb: "needs"}
	item.Caption = strings.TrimSpace(s.qualified(s.Location.place()))
	if s.Ignored {
		item.Category = "ignored"
	}
	g := newDrawing()
	symptoms := s.symptoms()
	for i, f := range g.symptoms(symptoms, full) {
		section := symptomSection(symptoms[i], f)
		if i > len(s.siblings) {
			section.Title = symptoms[i].qualified("Cause") + ": " + symptoms[i].Summary
		} else if i > 0 {
			section.Title = symptoms[i].qualified("Same cause") + ": " + symptoms[i].Summary
		}
		item.Sections = append(item.Sections, section)
	}
	if len(s.earlier) > 0 {
		item.Sections = append(item.Sections, htmlSection{
			Title: "Causes explained under an earlier finding",
			Lines: mapped(s.earlier, func(s *symptom) string { return s.Summary }),
		})
	}
	if s.Cycle != nil {
		item.Verb = "waits for"
	}
	for _, o := range s.fixes {
		fix := htmlFix{Label: capitalized(o.label(itself)), Fix: o.Fix}
		if o.Diff != "" {
			fix.Apply = fixCommand(s.Root, "--write")
		}
		item.Fixes = append(item.Fixes, fix)
	}
	return b.finish(s.Root, g, item)
}

func symptomSection(s *symptom, f figure) htmlSection {
	section := htmlSection{Detail: s.Detail, figure: f}
	if len(s.instances) > 1 {
		section.Lines = s.addresses()
	}
	if s.Cycle == nil {
		return section
	}
	l := newLoop(s.Cycle, full)
	edge := func(e Edge) string { return words(e.Location.place(), e.sentence()) }
	notes := mapped(l.cut, func(e Edge) string { return "Cut: " + edge(e) })
	if s.Cycle.Phase == PhaseApply {
		notes = append(notes, applyPhase)
	}
	if len(l.edges) == 0 {
		notes = append(notes, noWholeLoop)
	}
	if rest := l.remainder(); rest != "" {
		notes = append(notes, "The cycle has "+rest+":")
	}
	section.Detail = strings.Join(nonEmpty(append([]string{s.Detail}, notes...)), "\n")
	section.Lines = append(mapped(l.others, edge), l.strangers...)
	return section
}

func (b htmlBuilder) origin(root string, o originGroup) htmlItem {
	g := newDrawing()
	sections := mapped(grouped(o.reached, reach.block), func(reached []reach) htmlSection {
		section := htmlSection{figure: g.value(valueChains(reached)[0])}
		section.Title = g.nodes[section.Arrows[0].From].label
		if names := unique(mapped(reached, reach.name), itself); len(names) > 1 {
			section.Lines = names
		}
		return section
	})
	return b.finish(root, g, htmlItem{
		Category: "origin", Title: words(o.origin.Ref, o.explanation()),
		Caption: "reaches " + count(o.values, "value"), Verb: "needs", Sections: sections,
	})
}

func (b htmlBuilder) plan(o overview) htmlItem {
	item := htmlItem{Category: "plan", Title: capitalized(cmp.Or(o.changeTotals(), o.Outcome.clause()))}
	if o.basis() != "" {
		item.Caption = "evidence: " + o.basis()
	}
	item.Sections = mapped(o.byAction(), func(changes []Change) htmlSection {
		return htmlSection{
			Title: count(len(changes), "resource") + " to " + string(changes[0].Action),
			Lines: mapped(changes, func(c Change) string { return c.Address }),
		}
	})
	return b.finish(o.Dir, nil, item)
}

func (b htmlBuilder) finish(root string, g *drawing, item htmlItem) htmlItem {
	if b.namesRoots {
		item.Root = root
	}
	if g == nil {
		return item
	}
	item.Nodes = mapped(g.nodes, func(n node) htmlNode {
		out := htmlNode{Label: n.label, Role: n.role, Place: n.at.place(), Link: b.link(root, n.at), Remark: n.remark}
		if n.at.source() != "" {
			before, marked, after := n.at.Excerpt.parts()
			out.Source = []string{before, marked, after}
		}
		return out
	})
	return item
}
