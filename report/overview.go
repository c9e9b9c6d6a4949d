package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

// maxDetailedRoots is the most roots whose tables a brief report shows.
const maxDetailedRoots = 3

// overview is what one root's plan does, and where its unknowns come from.
type overview struct {
	Root
	findings []Finding
	unknowns int
	// origins are those that reach other values, first those that reach the most arguments.
	origins []originGroup
	// idle are the unknowns that are their own origin and reach nothing.
	idle []Unknown
}

// originGroup is one origin, instance keys aside, and the values that it makes unknown.
type originGroup struct {
	branch
	reached []reach
	values  int
	// arguments are the values that are not outputs.
	arguments []reach
}

// reach is one route from an origin to a value.
type reach struct {
	value string
	// argument is the path inside a resource, and empty for an output.
	argument string
	trace    Trace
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
			reached, feeds[t.Origin.Ref] = append(reached, u.reachedBy(t)), true
		}
	}
	idle = slices.DeleteFunc(idle, func(u Unknown) bool { return len(u.Traces) > 0 && feeds[u.Traces[0].Origin.Ref] })
	origins = mapped(grouped(reached, func(r reach) string { return originKey(r.trace.Origin) }), func(group []reach) originGroup {
		values := unique(group, reach.name)
		g := originGroup{branch: foldOrigins(mapped(group, reach.route)), reached: group, values: len(values)}
		g.arguments = slices.DeleteFunc(values, func(r reach) bool { return r.argument == "" })
		return g
	})
	slices.SortStableFunc(origins, func(a, b originGroup) int {
		return cmp.Or(cmp.Compare(len(b.arguments), len(a.arguments)), cmp.Compare(b.values, a.values))
	})
	return origins, idle
}

func (r reach) name() string  { return r.value }
func (r reach) block() string { return keys.Strip(r.value) }
func (r reach) route() Trace  { return r.trace }

func (u Unknown) reachedBy(t Trace) reach {
	if strings.HasPrefix(u.Address, "output.") {
		return reach{value: u.name(), trace: t}
	}
	return reach{u.name(), u.Attribute, t}
}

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
			reached = append(reached, u.reachedBy(t))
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

// tabulated reports whether the tables of this root, one of n, are worth their room.
func (o overview) tabulated(n int, d detail) bool {
	return d == full || o.Outcome == PlanSucceeded && n <= maxDetailedRoots
}
