package remedy

import (
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// mapVariable declares a set of strings as a map. Callers whose elements are known keep their keys.
func mapVariable(p *problem) []Remedy {
	var remedies []Remedy
	for _, in := range p.inputs() {
		if ty := in.decl.Constraint.Type; !ty.IsSetType() || !ty.ElementType().IsPrimitiveType() || !p.hasHop(trace.Conversion) {
			continue
		}
		for _, choice := range p.mapChoices(in.given.Expr) {
			if edits, ok := p.follow(in.given.Expr, choice.edits, elements); ok {
				remedies = append(remedies, p.patch(report.Fix{
					Title:  fmt.Sprintf("Declare %s as a map, keyed by %s, not as a set", in.decl.Symbol, choice.what),
					Detail: p.setDetail(in.decl.Constraint.Attr.Expr),
					Cost:   choice.cost + " " + mayRepeat,
				}, in.given.Expr, edits...))
			}
		}
	}
	return remedies
}

func (p *problem) setDetail(set hclsyntax.Node) string {
	return fmt.Sprintf("The type at %s makes a set, whose keys and length are unknown while it holds %s.", place(set.Range()), p.origins())
}

// unsetVariable declares as a map, or else as a list, what a variable's type makes a set.
func unsetVariable(p *problem) []Remedy {
	var remedies []Remedy
	if p.Kind == report.UnknownForEach && p.isSet() {
		remedies = mapVariable(p)
	}
	for _, hop := range p.hops {
		if hop.Kind != trace.Conversion || hop.In.Kind != addr.Variable {
			continue
		}
		config.Visit(hop.Expr, func(node hclsyntax.Node) {
			set, ok := node.(*hclsyntax.FunctionCallExpr)
			if !ok || set.Name != "set" {
				return
			}
			remedies = append(remedies, p.patch(report.Fix{
				Title:  fmt.Sprintf("Declare %s with a map or a list, not a set", hop.In.Symbol),
				Detail: p.setDetail(set),
				Cost:   positionsMove + " " + mayRepeat,
			}, set, append(p.overList(), Edit{set.NameRange, "list"})...))
		})
	}
	return remedies
}

// overList keeps the meaning of the block's for_each when the set behind it becomes a list.
func (p *problem) overList() []Edit {
	if p.Kind != report.UnknownForEach {
		return nil
	}
	expr := p.Attr.Expr
	if choices := p.mapChoices(expr); p.isSet() && len(choices) > 0 {
		edits, _ := p.follow(expr, choices[len(choices)-1].edits, elements)
		return edits
	}
	if loop, ok := config.Unwrap(expr).(*hclsyntax.ForExpr); ok && loop.KeyVar != "" && p.text(loop.ValExpr) == loop.ValVar {
		// Over a set, the key symbol was the element itself.
		return replaceAll(bodyUses(p.Decl, "each", "key"), "each.value")
	}
	return nil
}

// isSet reports whether the block's for_each is given a set.
func (p *problem) isSet() bool {
	return p.Module != nil && p.Module.Expansion(p.Decl).Need.Value.Type().IsSetType()
}
