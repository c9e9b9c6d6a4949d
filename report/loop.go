package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxLoopEdges = 12
	maxCutEdges  = 5
)

// loop is a cycle, arranged for reading.
type loop struct {
	cut       []Edge
	hiddenCut int
	// edges go once around the loop.
	edges []loopEdge
	// others are the component's remaining edges and strangers its remaining members.
	others    []Edge
	strangers []string
}

type loopEdge struct {
	Edge
	cut bool
	// skipped counts the edges left out before this one.
	skipped int
}

func newLoop(c *Cycle, d detail) loop {
	var l loop
	// The instances of a block share its references, which are removed once.
	places := grouped(c.Cut, func(i int) string {
		if at := c.Edges[i].Location; at != nil {
			return fmt.Sprintf("%s:%d", at.place(), at.Column)
		}
		return strconv.Itoa(i)
	})
	l.cut, l.hiddenCut = capped(mapped(places, func(same []int) Edge { return c.Edges[same[0]] }), d.limit(maxCutEdges))
	cut, drawn, nodes := map[int]bool{}, map[int]bool{}, map[string]bool{}
	for _, i := range c.Cut {
		cut[i] = true
	}
	for _, i := range c.Loop {
		drawn[i], nodes[strings.TrimSuffix(c.Edges[i].From, " (destroy)")] = true, true
		l.edges = append(l.edges, loopEdge{Edge: c.Edges[i], cut: cut[i]})
	}
	if skipped := len(l.edges) - d.limit(maxLoopEdges); skipped > 0 {
		l.edges = slices.Delete(l.edges, maxLoopEdges/2, maxLoopEdges/2+skipped)
		l.edges[maxLoopEdges/2].skipped = skipped
	}
	for i, e := range c.Edges {
		if !drawn[i] {
			l.others = append(l.others, e)
		}
	}
	l.strangers = slices.DeleteFunc(slices.Clone(c.Members), func(m string) bool { return nodes[m] })
	return l
}

// remainder says how much of the component lies outside the loop.
func (l loop) remainder() string {
	var parts []string
	if len(l.others) > 0 {
		parts = append(parts, count(len(l.others), "more edge"))
	}
	if len(l.strangers) > 0 {
		parts = append(parts, count(len(l.strangers), "more member"))
	}
	return andList(parts)
}

// reason says why From waits, in a phrase that leaves From out.
func (e Edge) reason() string {
	switch {
	case e.Note != "" && !strings.Contains(e.Note, e.Argument) && e.Location.source() == "":
		return e.Argument + ": " + e.Note
	case e.Note != "":
		return e.Note
	case e.Argument != "" && e.Location.source() != "":
		return "in " + e.Argument
	case e.Argument != "":
		return e.Argument + " refers to " + e.To
	default:
		return "refers to " + e.To
	}
}

func (e loopEdge) caption() string {
	if e.cut {
		return "cut here: " + e.sentence()
	}
	return e.sentence()
}

func (e Edge) sentence() string {
	text := e.From + " waits for " + e.To
	if !strings.Contains(e.Note, e.Argument) && !strings.HasSuffix(e.From, "."+e.Argument) {
		text += " in " + e.Argument
	}
	if e.Note != "" {
		text += " (" + e.Note + ")"
	}
	return text
}
