package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

const (
	maxOriginRows = 15
	maxChangeRows = 5
	// maxLossRows applies to the actions that destroy something.
	maxLossRows = 15
	// maxDetailedRoots is the most roots whose tables a brief report shows.
	maxDetailedRoots = 3
)

// overview is what one root's plan does, and where its unknowns come from.
type overview struct {
	Root
	findings []Finding
	unknowns int
	// origins are those that reach other values, the widest reach first.
	origins []originGroup
	// idle are the unknowns that are their own origin and reach nothing.
	idle []Unknown
}

// originGroup is one origin, instance keys aside, and the values that it makes unknown.
type originGroup struct {
	branch
	reached []reach
	values  int
}

// reach is one route from an origin to a value.
type reach struct {
	value string
	trace Trace
}

func newOverviews(r *Report) []overview {
	findings, unknowns := map[string][]Finding{}, map[string][]Unknown{}
	for _, f := range r.Findings {
		findings[f.Root] = append(findings[f.Root], f)
	}
	for _, u := range r.Unknowns {
		unknowns[u.Root] = append(unknowns[u.Root], u)
	}
	return mapped(unique(r.Roots, func(root Root) string { return root.Dir }), func(root Root) overview {
		o := overview{Root: root, findings: findings[root.Dir], unknowns: len(unknowns[root.Dir])}
		o.origins, o.idle = groupByOrigin(unknowns[root.Dir])
		return o
	})
}

func groupByOrigin(unknowns []Unknown) (origins []originGroup, idle []Unknown) {
	var reached []reach
	feeds := map[string]bool{}
	for _, u := range unknowns {
		if u.ownOrigin() {
			idle = append(idle, u)
			continue
		}
		for _, t := range u.Traces {
			reached, feeds[t.Origin.Ref] = append(reached, reach{u.name(), t}), true
		}
	}
	idle = slices.DeleteFunc(idle, func(u Unknown) bool { return len(u.Traces) > 0 && feeds[u.Traces[0].Origin.Ref] })
	origins = mapped(grouped(reached, func(r reach) string { return originKey(r.trace.Origin) }), func(group []reach) originGroup {
		return originGroup{foldOrigins(mapped(group, reach.route)), group, len(unique(group, reach.name))}
	})
	slices.SortStableFunc(origins, func(a, b originGroup) int { return cmp.Compare(b.values, a.values) })
	return origins, idle
}

func (r reach) name() string  { return r.value }
func (r reach) block() string { return keys.Strip(r.value) }
func (r reach) route() Trace  { return r.trace }

func (u Unknown) name() string {
	if u.Attribute == "" || strings.HasPrefix(u.Attribute, "[") {
		return u.Address + u.Attribute
	}
	return u.Address + "." + u.Attribute
}

func (u Unknown) ownOrigin() bool {
	return !slices.ContainsFunc(u.Traces, func(t Trace) bool {
		return len(t.Hops) > 0 || t.Origin.Kind == OriginUntraced || !strings.HasPrefix(t.Origin.Ref+".", u.Address+".")
	})
}

// valueChain is values that differ only in instance keys, and their traces.
type valueChain struct {
	names  []string
	traces []Trace
}

// valueChains folds the routes that end at the same value, instance keys aside.
func valueChains(reached []reach) []valueChain {
	return mapped(grouped(reached, reach.block), func(group []reach) valueChain {
		return valueChain{keys.List(mapped(group, reach.name)), mapped(group, reach.route)}
	})
}

func reachesOf(unknowns []Unknown) []reach {
	var reached []reach
	for _, u := range unknowns {
		for _, t := range u.Traces {
			reached = append(reached, reach{u.name(), t})
		}
	}
	return reached
}

// idleLines lists the idle unknowns, one line for each resource block.
func (o overview) idleLines() []string {
	blocks := grouped(o.idle, func(u Unknown) string { return keys.Strip(u.Address) })
	return mapped(blocks, func(group []Unknown) string {
		addresses := keys.List(mapped(group, func(u Unknown) string { return u.Address }))
		attributes := unique(mapped(group, func(u Unknown) string { return u.Attribute }), itself)
		return strings.Join(addresses, ", ") + ": " + strings.Join(attributes, ", ")
	})
}

// byAction groups the changes, the most harmful action first.
func (o overview) byAction() [][]Change {
	order := []Action{Forget, Move, Import, Create, Update, Replace, Destroy}
	groups := grouped(o.Changes, func(c Change) Action { return c.Action })
	slices.SortStableFunc(groups, func(a, b []Change) int {
		return cmp.Compare(slices.Index(order, b[0].Action), slices.Index(order, a[0].Action))
	})
	return groups
}

// changeTotals is as in "1 to replace, 2 to create". Only a successful plan has any.
func (o overview) changeTotals() string {
	if len(o.Changes) == 0 && o.Outcome == PlanSucceeded {
		return "no resource changes"
	}
	return strings.Join(mapped(o.byAction(), func(group []Change) string {
		return fmt.Sprintf("%d to %s", len(group), group[0].Action)
	}), ", ")
}

// table is a summary that text and Markdown both draw.
type table struct {
	header []string
	rows   [][]string
}

func (o overview) changeTable(d detail) table {
	t := table{header: []string{"Action", "Count", "Resource"}}
	for _, changes := range o.byAction() {
		action, limit := changes[0].Action, maxChangeRows
		if action == Destroy || action == Replace {
			limit = maxLossRows
		}
		addresses := mapped(changes, func(c Change) string { return c.Address })
		blocks, hidden := capped(grouped(addresses, keys.Strip), d.limit(limit))
		left := len(changes)
		for _, block := range blocks {
			name, _ := keys.Fold(block)
			t.rows = append(t.rows, []string{string(action), strconv.Itoa(len(block)), name})
			left -= len(block)
		}
		if hidden > 0 {
			t.rows = append(t.rows, []string{string(action), strconv.Itoa(left), "in " + count(hidden, "more block")})
		}
	}
	return t
}

func (o overview) originTable(d detail) (t table, hidden int) {
	t.header = []string{"Origin", "Reaches", "Such as"}
	origins, hidden := capped(o.origins, d.limit(maxOriginRows))
	for _, g := range origins {
		name := g.origin.Ref
		if g.origin.Kind == OriginUntraced {
			name += " (untraced)"
		} else if doubts := g.doubts(); doubts != "" {
			name += " (" + doubts + ")"
		}
		t.rows = append(t.rows, []string{name, strconv.Itoa(g.values), g.reached[0].value})
	}
	return t, hidden
}

// unknownTotals introduces the table of origins.
func (o overview) unknownTotals() string {
	text := count(o.unknowns, "value") + " known after apply"
	switch {
	case len(o.origins) == 0:
		return text + "; none feeds another value"
	case len(o.idle) == 0:
		return text + ", from " + count(len(o.origins), "origin")
	default:
		return fmt.Sprintf("%s: %d that nothing else uses, the rest from %s", text, len(o.idle), count(len(o.origins), "origin"))
	}
}

func rootTable(overviews []overview) table {
	return table{[]string{"Root", "Plan", "Findings", "Changes"}, mapped(overviews, func(o overview) []string {
		return []string{o.Dir, spaced(o.Outcome), cmp.Or(tally(o.findings), "none"), cmp.Or(o.changeTotals(), "-")}
	})}
}

// tabulated reports whether the tables of this root, one of n, are worth their room.
func (o overview) tabulated(n int, d detail) bool {
	return d == full || o.Outcome == PlanSucceeded && n <= maxDetailedRoots
}
