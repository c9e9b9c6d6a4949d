package report

import (
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

const maxSourceLabel = 46

// drawing is the graph of one story or origin, which Mermaid and HTML both show.
type drawing struct {
	nodes []node
	index map[string]int
}

type node struct {
	label  string
	role   role
	at     *Location
	remark string
}

type role string

const (
	roleSubject role = "subject"
	roleHop     role = "hop"
	// roleEdit is a turning point, or the start of an edge to cut.
	roleEdit   role = "edit"
	roleOrigin role = "origin"
)

// figure is the part of a drawing that one value or finding adds.
type figure struct {
	// Rows are the nodes in reading order.
	Rows   []int   `json:"rows"`
	Arrows []arrow `json:"arrows"`
}

// arrow says that From needs, or waits for, To.
type arrow struct {
	From int  `json:"from"`
	To   int  `json:"to"`
	Cut  bool `json:"cut,omitempty"`
}

func newDrawing() *drawing { return &drawing{index: map[string]int{}} }

// add returns the node that has key, adding n if there is none.
func (g *drawing) add(key string, n node) int {
	id, ok := g.index[key]
	if !ok {
		id, g.index[key] = len(g.nodes), len(g.nodes)
		g.nodes = append(g.nodes, n)
	}
	return id
}

func subjectKey(address string) string { return "subject " + keys.Strip(address) }

// symptoms returns a figure for each, joined where one continues another.
func (g *drawing) symptoms(symptoms []*symptom, d detail) []figure {
	subject := func(s *symptom) int {
		return g.add(subjectKey(s.Address), node{label: s.name(), role: roleSubject, at: s.Location, remark: s.Summary})
	}
	for _, s := range symptoms {
		subject(s)
	}
	return mapped(symptoms, func(s *symptom) figure {
		switch {
		case s.Cycle != nil:
			return g.loop(newLoop(s.Cycle, d))
		case len(s.Traces) == 0:
			return figure{Rows: []int{subject(s)}}
		default:
			return g.chain(subject(s), newChain(nil, s.traces(), d).leadingTo(s.causes))
		}
	})
}

func (g *drawing) value(v valueChain) figure {
	name, _ := keys.Fold(v.names)
	return g.chain(g.add("value "+name, node{label: name, role: roleSubject}), newChain(nil, v.traces, full))
}

func (g *drawing) chain(subject int, c chain) figure {
	var f figure
	nodeOf := map[string]int{}
	for _, b := range c.branches {
		from := subject
		if b.fork != nil {
			if id, ok := nodeOf[hopKey(*b.fork)]; ok {
				from = id
			}
		}
		for _, s := range b.steps {
			id := g.step(s, b.origin)
			for _, h := range s.hops {
				nodeOf[hopKey(h)] = id
			}
			f.Rows, f.Arrows, from = append(f.Rows, id), append(f.Arrows, arrow{From: from, To: id}), id
		}
		origin := g.add("origin "+originKey(b.origin), node{b.origin.Ref, roleOrigin, b.origin.Location, b.sentence()})
		end := origin
		if next, continued := g.index[subjectKey(b.origin.owner())]; continued && next != subject {
			end = next
		}
		f.Rows, f.Arrows = append(f.Rows, origin), append(f.Arrows, arrow{From: from, To: end})
		for _, s := range b.asides {
			id := g.add("aside "+hopKey(s.hops[0]), node{s.hops[0].Name, roleHop, s.location(), "on a second route to this origin"})
			f.Rows = append(f.Rows, id)
		}
	}
	return f
}

// step draws a source line as the reference at its turning point, or else as the hop that leads on.
func (g *drawing) step(s step, origin Origin) int {
	hop, kind := s.hops[len(s.hops)-1], roleHop
	var remarks []string
	for _, h := range s.marks() {
		if h.TurningPoint {
			hop, kind = *h.reference(), roleEdit
		}
		if h.remark() != "" {
			remarks = append(remarks, h.remark())
		}
	}
	label := hop.Name
	if source := hop.Location.source(); source != "" && len(source) <= maxSourceLabel && keys.Strip(label) == keys.Strip(origin.Ref) {
		label = source // The next box already has the name.
	}
	return g.add(string(kind)+hopKey(hop), node{label, kind, &hop.Location, strings.Join(remarks, "; ")})
}

func (g *drawing) loop(l loop) figure {
	var f figure
	for _, e := range l.edges {
		n := node{e.From, roleHop, e.Location, e.caption()}
		if e.cut {
			n.role = roleEdit
		}
		f.Rows = append(f.Rows, g.add("member "+e.From, n))
	}
	for i, e := range l.edges {
		f.Arrows = append(f.Arrows, arrow{f.Rows[i], f.Rows[(i+1)%len(f.Rows)], e.cut})
	}
	return f
}
