package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

const (
	maxOriginRows = 15
	// maxNamedChanges is the most blocks of one action that are not summed up by module.
	maxNamedChanges = 5
	maxModuleRows   = 10
	// maxLossRows applies to the actions that destroy something.
	maxLossRows = 30
)

// table is a summary that text and Markdown both draw.
type table struct {
	header []string
	rows   [][]string
	// spare is set when the last column may be left out for want of room.
	spare bool
}

// changeTable names what is destroyed or replaced, and sums up long lists of the rest.
func (o overview) changeTable(d detail) table {
	t := table{header: []string{"Action", "Count", "Resource"}}
	for _, changes := range o.byAction() {
		action := changes[0].Action
		addresses := mapped(changes, func(c Change) string { return c.Address })
		groups, unit, limit := grouped(addresses, keys.Strip), "more block", maxLossRows
		name := foldedName
		if action != Destroy && action != Replace && len(groups) > d.limit(maxNamedChanges) {
			groups, name = byModule(addresses)
			unit, limit = "more module", maxModuleRows
		}
		groups, hidden := capped(groups, d.limit(limit))
		left := len(changes)
		for _, group := range groups {
			t.rows = append(t.rows, []string{string(action), strconv.Itoa(len(group)), name(group)})
			left -= len(group)
		}
		if hidden > 0 {
			t.rows = append(t.rows, []string{string(action), strconv.Itoa(left), "in " + count(hidden, unit)})
		}
	}
	return t
}

func foldedName(addresses []string) string {
	name, _ := keys.Fold(addresses)
	return name
}

// byModule groups addresses, the largest group first, and says how to name a group.
// Nested modules count towards the outermost if there would be too many.
func byModule(addresses []string) (groups [][]string, name func([]string) string) {
	module := func(address string) string { return strings.Join(moduleCalls(address), ".") }
	if len(unique(addresses, module)) > maxModuleRows {
		module = func(address string) string {
			outermost, _ := capped(moduleCalls(address), 1)
			return strings.Join(outermost, "")
		}
	}
	return largestFirst(grouped(addresses, module)), func(group []string) string {
		if len(unique(group, keys.Strip)) == 1 {
			return foldedName(group)
		}
		return "in " + cmp.Or(module(group[0]), "the root module")
	}
}

// moduleCalls are the leading "module.NAME" steps of an address, without keys.
func moduleCalls(address string) []string {
	var calls []string
	for parts := strings.Split(keys.Strip(address), "."); len(parts) > 2 && parts[0] == "module"; parts = parts[2:] {
		calls = append(calls, "module."+parts[1])
	}
	return calls
}

func largestFirst(groups [][]string) [][]string {
	slices.SortStableFunc(groups, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

func (o overview) originTable(d detail) (t table, hidden int) {
	t = table{header: []string{"Origin", "Arguments", "Mostly"}, spare: true}
	origins, hidden := capped(o.origins, d.limit(maxOriginRows))
	for _, g := range origins {
		name := g.origin.Ref
		if g.origin.Kind == OriginUntraced {
			name += " (untraced)"
		} else if doubts := g.doubts(); doubts != "" {
			name += " (" + doubts + ")"
		}
		t.rows = append(t.rows, []string{name, strconv.Itoa(len(g.arguments)), g.commonestUse()})
	}
	return t, hidden
}

// commonestUse names the argument that the origin reaches most, or else an output.
func (g originGroup) commonestUse() string {
	if len(g.arguments) == 0 {
		return g.reached[0].block()
	}
	names := mapped(g.arguments, func(r reach) string { return keys.Strip(r.argument) })
	return largestFirst(grouped(names, itself))[0][0]
}

func rootTable(overviews []overview) table {
	return table{header: []string{"Root", "Plan", "Findings", "Changes"}, rows: mapped(overviews, func(o overview) []string {
		return []string{o.Dir, spaced(o.Outcome), cmp.Or(tally(o.findings), "none"), cmp.Or(o.changeTotals(), "-")}
	})}
}
