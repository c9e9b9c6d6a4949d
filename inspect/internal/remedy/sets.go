package remedy

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// mapInsteadOfSet gives for_each static keys in place of toset(ids).
func mapInsteadOfSet(p *problem) []Remedy {
	var remedies []Remedy
	for _, call := range append(p.calls("toset"), p.unions()...) {
		if callTo(call.Args[0], "compact") != nil && p.compacted(call.Args[0]) == nil {
			continue
		}
		for _, choice := range p.mapChoices(call) {
			edits, ok := p.follow(call, choice.edits, elements)
			if !ok {
				continue
			}
			remedies = append(remedies, p.patch(report.Fix{
				Title: "Use a map keyed by " + choice.what + " instead of " + call.Name + "()",
				Detail: fmt.Sprintf("A set's elements are its keys, so %s() at %s needs %s. A map's values may be unknown; read them as each.value.",
					call.Name, place(call.Range()), p.origins()),
				Cost: choice.cost + " " + mayRepeat,
			}, call, edits...))
		}
	}
	if remedies == nil && p.isSet() && !p.hasHop(trace.Conversion) && !slices.ContainsFunc(p.hops, func(hop *trace.Hop) bool { return p.installed(hop.Range()) }) {
		return advise(report.Fix{
			Title:  "Give for_each a map with static keys instead of a set",
			Detail: fmt.Sprintf("A set's elements are its keys, and here they hold %s. Iterate over whatever the set is built from.", p.origins()),
			Cost:   keysChange,
		})
	}
	return remedies
}

// unions finds the calls of setunion() that the unknown passes through. They hide nothing, so they are not hops.
func (p *problem) unions() []*hclsyntax.FunctionCallExpr {
	var calls []*hclsyntax.FunctionCallExpr
	for _, hop := range p.hops {
		for _, outer := range p.ancestors(hop.Expr) {
			if call := callTo(outer, "setunion"); call != nil && !slices.Contains(calls, call) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}
