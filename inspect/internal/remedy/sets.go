package remedy

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// mapInsteadOfSet gives for_each static keys in place of toset(ids).
func mapInsteadOfSet(p *problem) []Remedy {
	var remedies []Remedy
	for _, hop := range p.hops {
		call := callTo(hop.Expr, "toset")
		if call == nil || hop.Kind != trace.Call {
			continue
		}
		for _, choice := range p.mapChoices(hop, call) {
			remedies = append(remedies, p.patch(report.Fix{
				Title: "Use a map keyed by " + choice.what + " instead of toset()",
				Detail: fmt.Sprintf("A set's elements are its keys, so toset() at %s needs %s. A map's values may be unknown; read them as each.value.",
					place(call.Range()), p.origins()),
				Cost: choice.cost + " " + mayRepeat,
			}, call, append(choice.edits, p.keyToValue()...)...))
		}
	}
	if remedies == nil && p.Module != nil && p.Module.Expansion(p.Decl).Need.Value.Type().IsSetType() && len(p.calls("toset")) == 0 && !p.hasHop(trace.Conversion) {
		return advise(report.Fix{
			Title:  "Give for_each a map with static keys instead of a set",
			Detail: fmt.Sprintf("A set's elements are its keys, and here they hold %s. Iterate over whatever the set is built from.", p.origins()),
			Cost:   keysChange,
		})
	}
	return remedies
}

// keyToValue keeps a block's meaning when its set becomes a map.
func (p *problem) keyToValue() []Edit {
	return replaceAll(bodyUses(p.Decl, "each", "key"), "each.value")
}

func (p *problem) hasHop(kind trace.HopKind) bool {
	for _, hop := range p.hops {
		if hop.Kind == kind {
			return true
		}
	}
	return false
}

func (p *problem) mapChoices(hop *trace.Hop, call *hclsyntax.FunctionCallExpr) []keyChoice {
	var choices []keyChoice
	offer := func(what, cost, text string) {
		choices = append(choices, keyChoice{what: what, cost: cost, edits: []Edit{{call.Range(), text}}})
	}
	switch list := call.Args[0].(type) {
	case *hclsyntax.TupleConsExpr:
		if edits, ok := p.nameElements(list); ok {
			choices = append(choices, keyChoice{what: "name", cost: keysChange, edits: append(edits, p.unwrap(call)...)})
		}
	case *hclsyntax.SplatExpr:
		suffix := p.tree.Source(between(list.MarkerRange, endOf(list.Range())))
		if inner := callTo(list.Source, "values"); inner != nil {
			offer("the source's own key", keysChange, fmt.Sprintf("{ for key, item in %s : key => item%s }", p.text(inner.Args[0]), suffix))
		} else if field := uniqueField(p.valueOf(hop, list.Source), ""); field != "" {
			offer(field, keysChange, fmt.Sprintf("{ for item in %s : item.%s => item%s }", p.text(list.Source), field, suffix))
		}
	case *hclsyntax.ForExpr:
		collection := p.valueOf(hop, list.CollExpr)
		rekey := func(what, key string, declare []Edit) {
			choices = append(choices, keyChoice{what: what, cost: keysChange, edits: append(append(declare,
				Edit{list.OpenRange, "{"}, Edit{startOf(list.ValExpr.Range()), key + " => "}, Edit{list.CloseRange, "}"}), p.unwrap(call)...)})
		}
		if field := uniqueField(collection, ""); collection.Shape() == trace.Mapping {
			name, declare := p.keyVar(list, trace.Mapping)
			rekey("the source's own key", name, declare)
		} else if field != "" {
			rekey(field, list.ValVar+"."+field, nil)
		} else if collection.IsWhollyKnown() && collection.Shape() == trace.Sequence {
			rekey("the source's own elements", list.ValVar, nil)
		}
	case *hclsyntax.FunctionCallExpr:
		if callTo(list, "values") != nil {
			choices = append(choices, keyChoice{what: "the source's own key", cost: keysChange, edits: append(p.unwrap(call), p.unwrap(list)...)})
		}
	}
	return append(choices, keyChoice{what: "position", cost: positionsMove, edits: byPosition(call, hcl.RangeBetween(call.NameRange, call.OpenParenRange), call.CloseParenRange)})
}

// byPosition turns what lies between two ranges into a map by position.
func byPosition(around hclsyntax.Node, open, closing hcl.Range) []Edit {
	i, value := freshName(around, "i", "j"), freshName(around, "value", "element")
	return []Edit{{open, fmt.Sprintf("{ for %s, %s in ", i, value)}, {closing, fmt.Sprintf(" : %s => %s }", i, value)}}
}

// nameElements turns [a.x.id, "b"] into { x = a.x.id, "b" = "b" }. Literals keep their keys.
func (p *problem) nameElements(list *hclsyntax.TupleConsExpr) ([]Edit, bool) {
	closing := endOf(list.SrcRange)
	closing.Start.Byte--
	edits, seen := []Edit{{list.OpenRange, "{"}, {closing, "}"}}, map[string]bool{}
	for _, element := range list.Exprs {
		name, isLiteral := config.StaticString(element)
		if refs := config.References(element); !isLiteral && len(refs) > 0 {
			name = refs[0].Symbol.Name
			if refs[0].Symbol.Kind == addr.Call && seen[name] {
				name = strings.ReplaceAll(name+refs[0].Fixed.Suffix(), ".", "_")
			}
		}
		if name == "" || seen[name] {
			return nil, false
		}
		if seen[name] = true; !hclsyntax.ValidIdentifier(name) {
			name = literal(addr.StringKey(name))
		}
		edits = append(edits, Edit{startOf(element.Range()), name + " = "})
	}
	return edits, true
}

// unsetVariable declares as a list what a variable's type makes a set.
func unsetVariable(p *problem) []Remedy {
	var remedies []Remedy
	for _, hop := range p.hops {
		if hop.Kind != trace.Conversion || hop.In.Kind != addr.Variable {
			continue
		}
		config.Visit(hop.Expr, func(node hclsyntax.Node) {
			set, ok := node.(*hclsyntax.FunctionCallExpr)
			if !ok || set.Name != "set" {
				return
			}
			edits := []Edit{{set.NameRange, "list"}}
			if expr := p.Attr.Expr; p.Kind == report.UnknownForEach && p.Module.Expansion(p.Decl).Need.Value.Type().IsSetType() {
				if call := callTo(expr, "toset"); call != nil {
					edits = append(edits, byPosition(call, hcl.RangeBetween(call.NameRange, call.OpenParenRange), call.CloseParenRange)...)
				} else {
					edits = append(edits, byPosition(expr, startOf(expr.Range()), endOf(expr.Range()))...)
				}
				edits = append(edits, p.keyToValue()...)
			} else if loop, ok := config.Unwrap(expr).(*hclsyntax.ForExpr); ok && loop.KeyVar != "" && p.text(loop.ValExpr) == loop.ValVar {
				// Over a set, the key symbol was the element itself.
				edits = append(edits, p.keyToValue()...)
			}
			remedies = append(remedies, p.patch(report.Fix{
				Title: fmt.Sprintf("Declare %s with a map or a list, not a set", hop.In.Symbol),
				Detail: fmt.Sprintf("The type at %s makes a set, whose keys and length are unknown while it holds %s.",
					place(set.Range()), p.origins()),
				Cost: positionsMove + " " + mayRepeat,
			}, set, edits...))
		})
	}
	return remedies
}
