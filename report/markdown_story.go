package report

import (
	"fmt"
	"strings"

	"github.com/tftrace/tftrace/report/internal/gfm"
	"github.com/tftrace/tftrace/report/internal/plain"
)

// These keep one finding from crowding out the rest.
const (
	maxDetailBytes = 4_000
	maxDiffBytes   = 15_000
	maxQuoteWidth  = 110
)

func (m markdownPage) story(s story) string {
	drawing := mermaid(s)
	if drawing != "" && s.Cycle == nil {
		drawing = gfm.Details("Drawing", drawing)
	}
	return paragraphs(m.headline(s.symptom), m.symptom(s.symptom), m.siblings(s.symptom, s.siblings),
		m.sequel(s.sequel), drawing, m.fixes(s))
}

func (m markdownPage) headline(s *symptom) string {
	return "#### " + capitalized(s.label()) + m.in(s.Root) + ": " + gfm.Prose(plain.Clip(s.Summary, maxDetailBytes))
}

func (m markdownPage) symptom(s *symptom) string {
	var others, body, text string
	if names := s.others(m.detail); len(names) > 0 {
		others = fmt.Sprintf("And likewise %d more: %s", len(s.instances)-1, codeList(names))
	}
	switch {
	case s.Cycle != nil:
		body = m.cycle(s.Root, s.Cycle)
	case len(s.Traces) > 0:
		body = m.chain(s.Root, s.chain(m.detail))
	default:
		body = m.quote(s.Root, s.Location)
	}
	if text = plain.Clip(s.Detail, maxDetailBytes); s.Kind == OtherError && text != "" {
		text = gfm.Fence("text", text)
	} else {
		text = markdownLines(text)
	}
	return paragraphs(others, body, text)
}

func markdownLines(text string) string {
	return paragraphs(mapped(strings.Split(text, "\n"), gfm.Prose)...)
}

// place is file:line, linked if the repository has it.
func (m markdownPage) place(root string, at *Location) string {
	if link := m.link(root, at); link != "" && !strings.Contains(at.File, "]") { // "[a]: b" would define a link.
		return "[" + gfm.Code(at.place()) + "](" + link + ")"
	}
	return gfm.Code(at.place())
}

// quote is a place and its source line.
func (m markdownPage) quote(root string, at *Location) string {
	if at.source() == "" {
		return m.place(root, at)
	}
	from, to := pointer{excerpt: at.Excerpt}.columns()
	text, _ := plain.Window(at.source(), from, to, maxQuoteWidth)
	return words(m.place(root, at), gfm.Code(text))
}

func (m markdownPage) mention(s *symptom) string {
	return words(m.place(s.Root, s.Location), gfm.Code(s.name()))
}

func (m markdownPage) chain(root string, c chain) string {
	var blocks []string
	for i, b := range c.branches {
		if i > 0 && len(b.steps) > 0 {
			heading := "And also:"
			if b.fork != nil {
				heading = "And also, from " + gfm.Code(b.fork.Location.place()) + ":"
			}
			blocks = append(blocks, heading)
		}
		origin := words("**"+capitalized(b.label())+":**", gfm.Code(b.origin.Ref), gfm.Prose(b.explanation()))
		if at := b.originPlace(); at != nil {
			origin += " (" + m.place(root, at) + ")"
		}
		blocks = append(blocks, bullets(append(m.steps(root, b.steps), origin)))
		if len(b.asides) > 0 {
			blocks = append(blocks, "Also reached through:", bullets(m.steps(root, b.asides)))
		}
	}
	if c.hidden > 0 {
		blocks = append(blocks, "And "+count(c.hidden, "more origin")+".")
	}
	return paragraphs(blocks...)
}

func (m markdownPage) steps(root string, steps []step) []string {
	var items []string
	for _, s := range steps {
		if s.skipped > 0 {
			items = append(items, "_"+count(s.skipped, "more line")+"_")
		}
		marks := s.marks()
		unknown := marks[len(marks)-1].reference()
		item := m.quote(root, &unknown.Location)
		if s.location().source() == "" {
			item = words(item, codeList(s.names()))
		}
		for _, h := range marks {
			if remark := gfm.Prose(h.remark()); remark != "" {
				item += "<br>↳ " + strings.Replace(remark, turningPoint, "**"+turningPoint+"**", 1)
			}
			if h.inner != nil && h.inner.Name != "" {
				item += "; the unknown part is " + gfm.Code(h.inner.Name)
			}
		}
		items = append(items, item)
	}
	return items
}

func (m markdownPage) cycle(root string, c *Cycle) string {
	l := newLoop(c, m.detail)
	edge := func(e Edge) string { return words(m.place(root, e.Location), gfm.Prose(e.sentence())) }
	blocks := mapped(l.cut, func(e Edge) string { return "**Cut:** " + edge(e) })
	if l.hiddenCut > 0 {
		blocks = append(blocks, "And "+count(l.hiddenCut, "more edge")+" to cut.")
	}
	var items []string
	for i, e := range l.edges {
		if e.skipped > 0 {
			items = append(items, "_"+count(e.skipped, "more edge")+"_")
		}
		item := gfm.Prose(e.sentence())
		if i == len(l.edges)-1 {
			item += ", which closes the loop"
		}
		if e.Location != nil {
			item += "<br>" + m.quote(root, e.Location)
		}
		items = append(items, item)
	}
	if len(items) == 0 {
		blocks = append(blocks, noWholeLoop)
	} else {
		blocks = append(blocks, "The loop:", bullets(items))
	}
	if c.Phase == PhaseApply {
		blocks = append(blocks, applyPhase)
	}
	if rest := l.remainder(); rest != "" {
		edges, _ := capped(l.others, m.detail.limit(maxLoopEdges))
		members, _ := capped(l.strangers, m.detail.limit(maxLoopEdges))
		body := bullets(mapped(edges, edge))
		if len(members) > 0 {
			body = paragraphs(body, "Members: "+codeList(members))
		}
		if len(edges) < len(l.others) || len(members) < len(l.strangers) {
			body = paragraphs("Among them:", body)
		}
		blocks = append(blocks, gfm.Details("The cycle has "+rest, body))
	}
	return paragraphs(blocks...)
}

func (m markdownPage) siblings(first *symptom, siblings []*symptom) string {
	if len(siblings) == 0 {
		return ""
	}
	if m.detail == full {
		return m.continuations("same cause", siblings)
	}
	shown, hidden := capped(siblings, maxSiblings)
	items := mapped(shown, func(s *symptom) string { return s.beside(first, m.mention(s)) })
	if hidden > 0 {
		items = append(items, fmt.Sprintf("and %d more", countFindings(siblings[len(shown):])))
	}
	return paragraphs(capitalized(sharedCause(siblings)), bullets(items))
}

func (m markdownPage) continuations(label string, symptoms []*symptom) string {
	return paragraphs(mapped(symptoms, func(s *symptom) string {
		return paragraphs("**"+capitalized(s.qualified(label))+":** "+gfm.Prose(s.Summary), m.symptom(s))
	})...)
}

func (m markdownPage) sequel(q sequel) string {
	near, middle, far := q.abridged(m.detail)
	var through, earlier string
	if len(middle) > 0 {
		through = "And on through " + someNames(middle, gfm.Code) + "."
	}
	if len(q.earlier) > 0 {
		earlier = "**Cause:** " + someNames(q.earlier, gfm.Code) + ", explained above."
	}
	return paragraphs(m.continuations("cause", near), through, m.continuations("cause", far), earlier)
}

func (m markdownPage) fixes(s story) string {
	var best, others, separate []string
	for _, o := range s.fixes {
		switch text := markdownOffer(s.Root, o); {
		case o.alternative:
			others = append(others, text)
		case len(o.only) > 0:
			separate = append(separate, text)
		default:
			best = append(best, text)
		}
	}
	if s.hiddenFixes > 0 {
		others = append(others, gfm.Prose(moreFixes(s.hiddenFixes)+verboseHint))
	}
	if len(others) > 0 {
		best = append(best, gfm.Details("Other ways out", paragraphs(others...)))
	}
	return paragraphs(append(best, separate...)...)
}

func markdownOffer(root string, o offer) string {
	title := "**" + capitalized(o.label(gfm.Code)) + ":** " + gfm.Prose(o.Title)
	if o.repeated {
		return title + asAbove
	}
	blocks := []string{title, markdownLines(o.Detail)}
	if o.Cost != "" {
		blocks = append(blocks, "_Cost:_ "+gfm.Prose(o.Cost))
	}
	if len(o.Commands) > 0 {
		blocks = append(blocks, gfm.Fence("sh", strings.Join(o.Commands, "\n")))
	}
	switch {
	case len(o.Diff) > maxDiffBytes:
		blocks = append(blocks, "The patch is too long to show: "+gfm.Code(fixCommand(root))+" prints it.")
	case o.Diff != "":
		blocks = append(blocks, gfm.Fence("diff", o.Diff), "Apply it with "+gfm.Code(fixCommand(root, "--write"))+".")
	case o.Code != "":
		blocks = append(blocks, gfm.Fence("hcl", o.Code))
	}
	return paragraphs(blocks...)
}
