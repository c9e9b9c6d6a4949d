package stages

import (
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// mayFailAfter lists the blocks that may need more than some rounds apply.
func (s *Schedule) mayFailAfter(rounds [][]addr.Instance) []addr.Object {
	targets := slices.Concat(rounds...)
	brought := s.broughtAlong(targets)
	targeted := map[addr.Instance]bool{}
	for _, target := range targets {
		targeted[target] = true
	}
	isTargeted := func(at addr.Instance) bool { return targeted[at] || targeted[at.Block()] }
	staysUnknown := func(route trace.Route) bool {
		at := route.Origin.Instance
		_, isBrought := brought[at.Object()]
		isApplied := isBrought || isTargeted(at) || slices.ContainsFunc(at.Module.Calls(), isTargeted)
		return !route.Unavailable() && !route.Origin.Guessed && !isApplied
	}
	var blocks []addr.Object
	listed := map[addr.Object]bool{}
	for _, f := range analysis.PossibleFailures(s.result) {
		block := f.Subject.Object()
		if !listed[block] && slices.ContainsFunc(s.result.RootCauses(f.Routes), staysUnknown) {
			listed[block] = true
			blocks = append(blocks, block)
		}
	}
	return blocks
}
