package analysis

import (
	"fmt"
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/cycle"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

func cycleSummary(c *cycle.Component, shown *report.Cycle) string {
	if c.Destroys {
		return destroySummary(c)
	}
	if len(c.Loop) == 0 {
		return fmt.Sprintf("Terraform found a cycle through %s, which this source does not have", List(shown.Members, 3))
	}
	first, edge := shown.Edges[c.Loop[0]], c.Edges[c.Loop[0]]
	subject := first.From
	if edge.From.IsResource() || edge.From.Kind == addr.Call || edge.From.Kind == addr.Provider {
		subject = first.Argument + " of " + edge.From.Address()
	}
	if link := edge.Reference(); link != nil && link.Kind == refgraph.Imports {
		subject = first.Argument + " of the import to " + edge.From.Address()
	}
	switch {
	case edge.From == edge.To && edge.From.Kind == addr.Local:
		return subject + " refers to itself"
	case edge.From == edge.To:
		return fmt.Sprintf("%s refers to %s, which is part of its own declaration", subject, first.To)
	case edge.To.Role == refgraph.Validation:
		first.To = edge.To.Address()
	}
	var between []string
	for _, i := range c.Loop[1 : len(c.Loop)-1] {
		if step := c.Edges[i].To; step.IsResource() || step.Kind == addr.Local || step.Kind == addr.Provider {
			between = append(between, step.Address())
		}
	}
	summary := fmt.Sprintf("%s needs %s, which in turn needs %s", subject, first.To, edge.From.Address())
	if between != nil {
		summary += ", through " + List(between, 2)
	}
	return summary
}

// destroySummary names what is to blame for a loop through destroy steps.
func destroySummary(c *cycle.Component) string {
	var postponed, provided, written, remembered *cycle.Edge
	var destroyed []string
	for _, i := range slices.Backward(c.Loop) {
		switch edge := &c.Edges[i]; {
		case !edge.From.Destroy:
			continue
		case edge.To.Kind == addr.Provider:
			provided = edge
		case !edge.To.Destroy:
			postponed = edge
		case edge.Route != nil:
			written = edge
		default:
			remembered = edge
		}
		destroyed = append(destroyed, c.Edges[i].From.Address())
	}
	slices.Sort(destroyed)
	switch {
	case provided != nil:
		return fmt.Sprintf("destroying %s needs %s, whose configuration waits for a change that can only come after that", provided.From.Address(), provided.To.Address())
	case postponed != nil && len(destroyed) > 1:
		kept := postponed.From.Address()
		others := slices.DeleteFunc(destroyed, func(address string) bool { return address == kept })
		if postponed.Setting == nil {
			kept += " (held in the state, or inherited)"
		}
		return fmt.Sprintf("create_before_destroy on %s has it destroyed last, but the plan starts by destroying %s, which must outlive it", kept, List(others, 2))
	case written != nil && remembered != nil:
		return fmt.Sprintf("a dependency was turned around: %s now depends on %s, but the state still holds the opposite order, so neither can be destroyed first",
			written.To.Address(), written.From.Address())
	default:
		return fmt.Sprintf("the steps that destroy and create %s each wait for another", List(blocksOf(c), 3))
	}
}

func blocksOf(c *cycle.Component) []string {
	var blocks []string
	for _, step := range c.Steps {
		if step.Kind == addr.Managed {
			blocks = append(blocks, step.Object.String())
		}
	}
	slices.Sort(blocks)
	return slices.Compact(blocks)
}
