package remedy

import (
	"fmt"
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// rootCauses follows the routes that end at a deferred read on to why it is put off.
func (p *problem) rootCauses() []trace.Route { return rootCauses(p.result, p.routes) }

// waits lists the dependencies that put off the reads behind this problem.
func (p *problem) waits() []*trace.Hop {
	var hops []*trace.Hop
	for _, route := range p.rootCauses() {
		if len(route.Hops) > 0 && route.Hops[0].Kind == trace.Wait && !slices.ContainsFunc(hops, func(h *trace.Hop) bool { return h.Expr == route.Hops[0].Expr }) {
			hops = append(hops, route.Hops[0])
		}
	}
	return hops
}

// readEarlier says how to have a data source read while planning.
func readEarlier(p *problem) []Remedy {
	waits := p.waits()
	if len(waits) == 0 {
		if p.Kind != report.DeferredRead || p.routes[0].Unavailable() {
			return nil
		}
		return advise(report.Fix{
			Title:  "Leave it, unless its result decides a count or replaces something",
			Detail: fmt.Sprintf("Otherwise take what you need straight from the resource, or give %s arguments that are known.", p.Subject.Symbol),
		})
	}
	hop := waits[0]
	data, at, entry := hop.In.Symbol, place(hop.Range()), p.quote(hop.Expr)
	_, target := p.referenceAt(&trace.Hop{Expr: hop.Expr})
	switch {
	case hop.Outer != nil && p.inModuleCall(hop):
		return advise(report.Fix{
			Title:  "Move the wait to the resources that need it",
			Detail: fmt.Sprintf("Replace depends_on at %s with an input that carries an attribute of %s, and use that input only in those resources. Or read %s in the caller and pass its result in.", at, entry, data),
		})
	case hop.Outer != nil:
		return advise(report.Fix{
			Title:  fmt.Sprintf("Remove %s from the depends_on of %s", entry, data),
			Detail: fmt.Sprintf("That is %s. If the data source only reads back what this configuration creates, use the resource's own attributes instead.", at),
			Cost:   "The read then happens before the change.",
		})
	case target != nil && target.Kind == addr.Managed:
		return advise(report.Fix{
			Title:  fmt.Sprintf("Read %s through a local", entry),
			Detail: fmt.Sprintf("A data source waits for a resource that it names directly, as at %s, but not for one behind a local value.", at),
			Cost:   "The read then happens before the change.",
		})
	default:
		return advise(report.Fix{
			Title:  fmt.Sprintf("Move the conditions of %s to what uses it", data),
			Detail: "As a precondition there, the check is the same, and the read no longer waits for everything behind its references.",
		})
	}
}
