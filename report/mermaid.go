package report

import (
	"fmt"
	"path"
	"strings"

	"github.com/tftrace/tftrace/report/internal/gfm"
	"github.com/tftrace/tftrace/report/internal/plain"
)

const (
	// maxArrows is far below Mermaid's own limit: larger drawings do not help.
	maxArrows     = 40
	maxLabelWidth = 70
)

// mermaid draws a story. It returns nothing if that would take too many arrows.
func mermaid(s story) string {
	g := newDrawing()
	verb := "needs"
	var figures []figure
	if s.Cycle != nil {
		verb, figures = "waits for", []figure{g.loop(newLoop(s.Cycle, full))}
	} else {
		figures = g.symptoms(append([]*symptom{s.symptom}, s.because...), brief)
	}
	var arrows []arrow
	var ends []int
	for _, f := range figures {
		for _, a := range f.Arrows {
			arrows, ends = append(arrows, a), append(ends, a.From, a.To)
		}
	}
	if arrows = unique(arrows, itself); len(arrows) == 0 || len(arrows) > maxArrows {
		return ""
	}
	var b strings.Builder
	b.WriteString("flowchart TD\n")
	for _, id := range unique(ends, itself) {
		n := g.nodes[id]
		label := plain.KeepEnds(n.label, maxLabelWidth)
		if n.at != nil && (n.role == roleHop || n.role == roleEdit) {
			label += " at " + path.Base(n.at.place())
		}
		switch label = gfm.MermaidLabel(label); n.role {
		case roleOrigin:
			fmt.Fprintf(&b, "  n%d([%s])\n", id, label)
		case roleEdit:
			fmt.Fprintf(&b, "  n%d[%s]\n  style n%[1]d stroke:#d97706,stroke-width:3px\n", id, label)
		default:
			fmt.Fprintf(&b, "  n%d[%s]\n", id, label)
		}
	}
	for _, a := range arrows {
		if a.Cut {
			fmt.Fprintf(&b, "  n%d -.->|%s, cut here| n%d\n", a.From, verb, a.To)
		} else {
			fmt.Fprintf(&b, "  n%d -->|%s| n%d\n", a.From, verb, a.To)
		}
	}
	return gfm.Fence("mermaid", b.String())
}
