package remedy

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

// moveCondition moves a check to the end of the loop that already waits for the other.
func moveCondition(p *problem) []Remedy {
	var remedies []Remedy
	for _, edge := range p.references() {
		if edge.Kind != refgraph.Checks || edge.From.Object == edge.To.Object {
			continue
		}
		fix := report.Fix{
			Title:  fmt.Sprintf("Move the condition at %s to %s", place(edge.Attr.SrcRange), edge.To.Symbol),
			Detail: fmt.Sprintf("%s already waits for %s, so it can check both.", edge.To.Symbol, edge.From.Symbol),
		}
		switch {
		case edge.From.Kind == addr.Variable && edge.To.Kind == addr.Variable:
			remedies = append(remedies, Remedy{Fix: fix, Edits: p.moveValidation(edge)})
		case edge.To.IsResource():
			fix.Cost = edge.From.Symbol.String() + " is then applied before the check can fail."
			remedies = append(remedies, Remedy{Fix: fix})
		}
	}
	return remedies
}

func (p *problem) moveValidation(edge *refgraph.Edge) []Edit {
	target := edge.Scope.Decl(edge.To.Symbol)
	for _, outer := range p.ancestors(edge.Ref.Expr) {
		if block, ok := outer.(*hclsyntax.Block); ok && !target.Overridden {
			closing := endOf(target.Extent)
			closing.Start.Byte--
			return []Edit{{p.wholeLines(block.Range()), ""}, {startOf(closing), "\n  " + p.text(block) + "\n"}}
		}
	}
	return nil
}
