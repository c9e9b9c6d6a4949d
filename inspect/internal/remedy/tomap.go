package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// mapChoices lists the ways to make a map, with the same values, of a list or of toset(list).
func (p *problem) mapChoices(expr hclsyntax.Expression) []keyChoice {
	source, unwrapped := expr, []Edit(nil)
	open, closing := startOf(expr.Range()), endOf(expr.Range())
	if call := callTo(expr, "toset"); call != nil {
		source, unwrapped = call.Args[0], p.unwrap(call)
		open, closing = hcl.RangeBetween(call.NameRange, call.OpenParenRange), call.CloseParenRange
	}
	if list := p.compacted(source); list != nil {
		return p.withoutCompact(expr, list)
	}
	var choices []keyChoice
	offer := func(what, cost, text string) {
		choices = append(choices, keyChoice{what: what, cost: cost, edits: []Edit{{expr.Range(), text}}})
	}
	switch list := source.(type) {
	case *hclsyntax.TupleConsExpr:
		if edits, ok := p.nameElements(list, map[string]bool{}); ok {
			choices = append(choices, keyChoice{what: "name", cost: keysChange, edits: append(edits, unwrapped...)})
		}
	case *hclsyntax.SplatExpr:
		suffix := p.tree.Source(between(list.MarkerRange, endOf(list.Range())))
		if inner := callTo(list.Source, "values"); inner != nil {
			offer("the source's own key", keysChange, fmt.Sprintf("{ for key, item in %s : key => item%s }", p.text(inner.Args[0]), suffix))
		} else if field := uniqueField(p.valueAt(list.Source), ""); field != "" {
			offer(field, keysChange, fmt.Sprintf("{ for item in %s : item.%s => item%s }", p.text(list.Source), field, suffix))
		}
	case *hclsyntax.ForExpr:
		collection := p.valueAt(list.CollExpr)
		rekey := func(what, key string, declare []Edit) {
			choices = append(choices, keyChoice{what: what, cost: keysChange, edits: append(append(declare,
				append(braces(list.OpenRange, list.CloseRange), Edit{startOf(list.ValExpr.Range()), key + " => "})...), unwrapped...)})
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
		if edits, ok := p.mergeParts(list); ok {
			choices = append(choices, keyChoice{what: "name", cost: keysChange, edits: append(edits, unwrapped...)})
		}
		if list.Name == "setunion" {
			// Its positions are as unknown as its elements.
			return choices
		}
		if callTo(list, "values") != nil {
			choices = append(choices, keyChoice{what: "the source's own key", cost: keysChange, edits: append(unwrapped, p.unwrap(list)...)})
		}
	}
	return append(choices, keyChoice{what: "position", cost: positionsMove, edits: byPosition(expr, open, closing)})
}

// braces turns a list's brackets into a map's.
func braces(open, closing hcl.Range) []Edit {
	if open.Start.Line == closing.Start.Line {
		return []Edit{{open, "{ "}, {closing, " }"}}
	}
	return []Edit{{open, "{"}, {closing, "}"}}
}

// mergeParts turns concat([a.b.id], var.more) into a merge() of maps, in which the known elements keep their keys.
func (p *problem) mergeParts(call *hclsyntax.FunctionCallExpr) ([]Edit, bool) {
	if callTo(call, "concat", "setunion") == nil {
		return nil, false
	}
	edits, seen := []Edit{{call.NameRange, "merge"}}, map[string]bool{}
	for _, part := range call.Args {
		list, isList := part.(*hclsyntax.TupleConsExpr)
		// What a resource gives may be known now, but would not be in a first deployment.
		isGiven := !slices.ContainsFunc(config.References(part), func(ref config.Reference) bool { return ref.Symbol.Kind != addr.Variable })
		if isGiven && p.valueAt(part).IsWhollyKnown() {
			edits = append(edits, keyByElement(part)...)
		} else if !isList {
			return nil, false
		} else if named, ok := p.nameElements(list, seen); ok {
			edits = append(edits, named...)
		} else {
			return nil, false
		}
	}
	return edits, true
}

// keyByElement makes the map that for_each sees in a set.
func keyByElement(expr hclsyntax.Expression) []Edit {
	name := freshName(expr, "value", "element")
	before, after := "{ for "+name+" in ", fmt.Sprintf(" : %[1]s => %[1]s }", name)
	if callTo(expr, "toset") == nil {
		before, after = before+"toset(", ")"+after
	}
	return surround(expr, before, after)
}

// byPosition turns what lies between two ranges into a map by position.
func byPosition(around hclsyntax.Node, open, closing hcl.Range) []Edit {
	i, value := freshName(around, "i", "j"), freshName(around, "value", "element")
	return []Edit{{open, fmt.Sprintf("{ for %s, %s in ", i, value)}, {closing, fmt.Sprintf(" : %s => %s }", i, value)}}
}

// nameElements turns [a.x.id, "b"] into { x = a.x.id, "b" = "b" }. Literals keep their keys.
func (p *problem) nameElements(list *hclsyntax.TupleConsExpr, seen map[string]bool) ([]Edit, bool) {
	closing := endOf(list.SrcRange)
	closing.Start.Byte--
	edits := braces(list.OpenRange, closing)
	for _, element := range list.Exprs {
		name, ok := nameFor(element, seen)
		if !ok {
			return nil, false
		}
		edits = append(edits, Edit{startOf(element.Range()), name + " = "})
	}
	return edits, true
}

// nameFor makes a key of a literal, or of the name that an expression reads, unless seen has it already.
func nameFor(expr hclsyntax.Expression, seen map[string]bool) (string, bool) {
	name, isLiteral := config.StaticString(expr)
	if refs := config.References(expr); !isLiteral && len(refs) > 0 {
		name = refs[0].Symbol.Name
		if refs[0].Symbol.Kind == addr.Call && seen[name] {
			name = strings.ReplaceAll(name+refs[0].Fixed.Suffix(), ".", "_")
		}
	}
	if name == "" || seen[name] {
		return "", false
	}
	// A map that starts with the word "for" would be read as a loop.
	if seen[name] = true; !hclsyntax.ValidIdentifier(name) || name == "for" {
		name = literal(addr.StringKey(name))
	}
	return name, true
}
