package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

const (
	maxBranches = 3
	maxSteps    = 12
)

// chain is the traces of one value, folded for reading.
type chain struct {
	branches []branch
	// hidden counts the branches left out.
	hidden int
}

// branch leads to one origin, or to several that differ only in instance keys.
type branch struct {
	// fork is the last hop shared with an earlier branch; steps start after it.
	fork   *Hop
	steps  []step
	asides []step
	// origin has a Ref that names every instance.
	origin      Origin
	approximate bool
	// continued is set when another finding explains the origin.
	continued bool
}

// step is one source line and the consecutive hops on it.
type step struct {
	hops []Hop
	// skipped counts the lines left out before this one.
	skipped int
}

func (s step) location() *Location { return &s.hops[0].Location }

// newChain folds traces. If start is set, the chain opens at that place.
func newChain(start *Location, traces []Trace, d detail) chain {
	var c chain
	var routes [][]Trace
	routes, c.hidden = capped(grouped(traces, routeKey), d.limit(maxBranches))
	shown := hopTree{}
	for i, route := range routes {
		b := foldOrigins(route)
		hops, asides := splitAsides(route[0].Hops)
		if shared := shown.add(hops); shared > 0 {
			b.fork, hops = &hops[shared-1], hops[shared:]
		}
		if i == 0 && start != nil && (len(hops) == 0 || hops[0].Location.place() != start.place() && !onlyOpens(start)) {
			hops = slices.Insert(hops, 0, Hop{Location: *start})
		}
		b.steps = thinned(steps(hops), d.limit(maxSteps))
		if d == full {
			b.asides = steps(asides)
		}
		c.branches = append(c.branches, b)
	}
	return c
}

// onlyOpens reports whether a place shows just the bracket of a value that spans lines.
func onlyOpens(at *Location) bool {
	return at.EndColumn == 0 && at.Excerpt != nil && at.Excerpt.To-at.Excerpt.From == 1
}

// routeKey is equal for traces that differ only in instance keys.
func routeKey(t Trace) string {
	var b strings.Builder
	b.WriteString(keys.Strip(t.Origin.Ref) + "\n" + keys.Strip(t.Origin.Reason))
	for _, h := range t.Hops {
		if !h.Aside {
			b.WriteString("\n" + hopKey(h))
		}
	}
	return b.String()
}

func hopKey(h Hop) string {
	return fmt.Sprintf("%s:%d:%d %s", h.Location.File, h.Location.Line, h.Location.Column, keys.Strip(h.Name))
}

// foldOrigins starts a branch for traces whose origins differ only in instance keys.
func foldOrigins(traces []Trace) branch {
	b := branch{origin: traces[0].Origin}
	b.origin.Ref, _ = keys.Fold(mapped(traces, func(t Trace) string { return t.Origin.Ref }))
	for _, t := range traces {
		b.origin.Inferred = b.origin.Inferred || t.Origin.Inferred
		b.approximate = b.approximate || t.Approximate
	}
	return b
}

func splitAsides(hops []Hop) (route, asides []Hop) {
	for _, h := range hops {
		if h.Aside {
			asides = append(asides, h)
		} else {
			route = append(route, h)
		}
	}
	return route, asides
}

// hopTree holds the routes already shown, sharing their leading hops.
type hopTree map[string]hopTree

// add records a route and returns how many of its leading hops were there.
func (t hopTree) add(hops []Hop) (shared int) {
	for _, h := range hops {
		key := hopKey(h)
		if t[key] == nil {
			t[key] = hopTree{}
		} else {
			shared++
		}
		t = t[key]
	}
	return shared
}

func steps(hops []Hop) []step {
	var out []step
	for _, h := range hops {
		if n := len(out); n > 0 && sameLine(out[n-1].location(), &h.Location) {
			out[n-1].hops = append(out[n-1].hops, h)
		} else {
			out = append(out, step{hops: []Hop{h}})
		}
	}
	return out
}

func sameLine(a, b *Location) bool {
	return a.File == b.File && a.Line == b.Line && a.source() == b.source()
}

// thinned drops the middle of a long route, but never a step that has a remark.
func thinned(all []step, limit int) []step {
	if len(all) <= limit {
		return all
	}
	var kept []step
	skipped := 0
	for i, s := range all {
		remarkable := slices.ContainsFunc(s.hops, func(h Hop) bool { return h.remark() != "" })
		if i >= limit/3 && i < len(all)-limit/3 && !remarkable {
			skipped++
			continue
		}
		s.skipped, skipped = skipped, 0
		kept = append(kept, s)
	}
	return kept
}

// mark is a hop that deserves pointing at.
type mark struct {
	Hop
	// inner is the unknown reference inside it, if it spans more than that.
	inner *Hop
}

// marks are the hops of a step that have a remark, and its last, which leads on.
func (s step) marks() []mark {
	var marks []mark
	for i, h := range s.hops {
		n := len(marks)
		switch {
		case h.remark() == "" && n > 0 && marks[n-1].holds(h):
			if !h.holds(marks[n-1].Hop) {
				marks[n-1].inner = &s.hops[i]
			}
		case h.remark() != "" || i == len(s.hops)-1:
			marks = append(marks, mark{Hop: h})
		}
	}
	return marks
}

// holds reports whether h spans all of other, which is on the same line.
func (h Hop) holds(other Hop) bool {
	a, b := h.Location.Excerpt, other.Location.Excerpt
	return a != nil && b != nil && a.From <= b.From && b.To <= a.To
}

// reference is the narrowest hop that the mark points at.
func (m mark) reference() *Hop { return cmp.Or(m.inner, &m.Hop) }

func (h Hop) remark() string {
	if h.TurningPoint {
		return turningPoint + " " + cmp.Or(h.Note, "a partly known value becomes wholly unknown here")
	}
	return h.Note
}

// caption names the hop where there is no source line to point at.
func (h Hop) caption() string {
	if h.remark() == "" {
		return h.Name
	}
	return h.Name + " (" + h.remark() + ")"
}

// originPlace is where the origin is declared, unless the last step already shows that.
func (b branch) originPlace() *Location {
	if n := len(b.steps); n > 0 && b.steps[n-1].location().place() == b.origin.Location.place() {
		return nil
	}
	return b.origin.Location
}

// label introduces the origin of a branch.
func (b branch) label() string {
	switch {
	case b.origin.Kind == OriginUntraced:
		return "trace stopped"
	case b.approximate:
		return "possible origin"
	case b.continued:
		return "unknown"
	default:
		return "origin"
	}
}

// explanation follows the origin's name: why it is unknown, and how sure that is.
func (b branch) explanation() string {
	text := b.origin.Reason
	if doubts := b.doubts(); doubts != "" {
		text += " (" + doubts + ")"
	}
	return strings.TrimSpace(text)
}

func (b branch) doubts() string {
	var doubts []string
	if b.origin.Inferred {
		doubts = append(doubts, "inferred")
	}
	if b.approximate {
		doubts = append(doubts, "approximate")
	}
	return strings.Join(doubts, ", ")
}

func (b branch) sentence() string {
	return strings.TrimSpace(b.label() + ": " + b.origin.Ref + " " + b.explanation())
}
