package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

// cutEdge is the advice for any cycle: do without the references in its cut.
func cutEdge(p *problem) []Remedy {
	cut := p.cut()
	if len(cut) == 0 || p.Component.Destroys || cut[0].Kind == refgraph.DependsOn {
		return nil
	}
	var references, places []string
	for _, edge := range cut {
		references, places = append(references, p.quote(edge.Ref.Expr)), append(places, place(edge.Ref.Expr.Range()))
	}
	at := analysis.List(slices.Compact(places), 3)
	if p.inPolicyCondition(cut[0]) {
		return advise(report.Fix{
			Title:  "Drop the policy condition at " + at,
			Detail: "That breaks the loop, but do it only if nothing above is possible.",
			Cost:   "It weakens security: the policy then trusts the service on behalf of any source.",
		})
	}
	return advise(report.Fix{
		Title:  fmt.Sprintf("Do without %s at %s", analysis.List(slices.Compact(references), 2), at),
		Detail: "Use a name that you choose yourself and share through a local, or move the setting to a resource of its own that waits for both ends.",
	})
}

func (p *problem) inPolicyCondition(edge *refgraph.Edge) bool {
	if strings.Contains(edge.Argument(), "statement.condition") {
		return true
	}
	return strings.Contains(edge.Argument(), "policy") && slices.ContainsFunc(p.ancestors(edge.Ref.Expr), func(node hclsyntax.Node) bool {
		object, ok := node.(*hclsyntax.ObjectConsExpr)
		return ok && slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool {
			key, _ := config.StaticString(item.KeyExpr)
			return key == "Condition" && item.ValueExpr.Range().Overlaps(edge.Ref.Expr.Range())
		})
	})
}

// splitSiblings is for instances of one block that refer to each other.
func splitSiblings(p *problem) []Remedy {
	for _, edge := range p.references() {
		if decl := p.tree.Decl(edge.From.Object); edge.From == edge.To && decl.Repetition() != nil {
			return advise(report.Fix{
				Title:  fmt.Sprintf("Split %s into one block for each level", decl.Symbol),
				Detail: "Instances of one block cannot wait for each other. Put those that others refer to in a first block, and the rest in a second that refers to it.",
				Cost:   "Instances that exist need moved blocks.",
			})
		}
	}
	return nil
}
