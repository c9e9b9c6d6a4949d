package remedy

import (
	"fmt"
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// asEntry makes { key = ..., value = ... } of a map's value, so that its old key travels with it.
func asEntry(key string, value hclsyntax.Expression) []Edit {
	return surround(value, "{ key = "+key+", value = ", " }")
}

// unzip keys zipmap(ids, values) by position.
func unzip(p *problem) []Remedy {
	var remedies []Remedy
	for _, call := range p.calls("zipmap") {
		i, key := freshName(call, "i", "j"), freshName(call, "key", "id")
		fix := p.keyAdvice(keyChoice{what: "position", cost: positionsMove + " " + mayRepeat}, call.Range())
		own := []Edit{
			{hcl.RangeBetween(call.NameRange, call.OpenParenRange), fmt.Sprintf("{ for %s, %s in ", i, key)},
			{between(call.Args[0].Range(), call.Args[1].Range()), fmt.Sprintf(" : %s => { key = %s, value = ", i, key)},
			{call.Args[1].Range(), fmt.Sprintf("%s[%s]", p.indexable(call.Args[1], p.text(call.Args[1])), i)},
			{between(call.Args[1].Range(), endOf(call.Range())), " } }"},
		}
		if edits, ok := p.follow(call, own, entries); ok {
			remedies = append(remedies, p.patch(fix, call, edits...))
		}
		remedies = append(remedies, Remedy{Fix: fix})
	}
	return remedies
}

// nameKeys gives names to the entries of a map such as { (a.b.id) = "reader" }.
func nameKeys(p *problem) []Remedy {
	var remedies []Remedy
	done := map[hclsyntax.Node]bool{}
	for _, hop := range p.hops {
		object, ok := hop.Outer.(*hclsyntax.ObjectConsExpr)
		if hop.Kind != trace.Key || !ok || done[object] {
			continue
		}
		done[object] = true
		fix := p.keyAdvice(keyChoice{what: "name", cost: keysChange}, hop.Range())
		if renamed, paired, ok := p.renameKeys(object); ok {
			if edits, ok := p.follow(object, renamed, reshaping{}); ok {
				remedies = append(remedies, p.patch(fix, object, edits...))
			}
			if edits, ok := p.follow(object, append(paired, renamed...), entries); ok {
				remedies = append(remedies, p.patch(fix, object, edits...))
			}
		}
		remedies = append(remedies, Remedy{Fix: fix})
	}
	return remedies
}

// renameKeys returns the edits that name an object's keys, and those that keep the old keys in its values.
func (p *problem) renameKeys(object *hclsyntax.ObjectConsExpr) (renamed, paired []Edit, ok bool) {
	seen := map[string]bool{}
	for _, item := range object.Items {
		wrapper, isKey := item.KeyExpr.(*hclsyntax.ObjectConsKeyExpr)
		if !isKey {
			return nil, nil, false
		}
		old := p.text(config.Unwrap(wrapper.Wrapped))
		if word := hcl.ExprAsKeyword(wrapper); word != "" {
			old, seen[word] = `"`+word+`"`, true
		} else if p.valueAt(wrapper.Wrapped).IsKnown() {
			name, _ := config.StaticString(wrapper)
			seen[name] = true
		} else if name, ok := nameFor(wrapper.Wrapped, seen); ok {
			renamed = append(renamed, Edit{wrapper.Range(), name})
		} else {
			return nil, nil, false
		}
		paired = append(paired, asEntry(old, item.ValueExpr)...)
	}
	return renamed, paired, true
}

// ValueBefore takes from an each.value what rules add to it: the entry around it, and the keys beside its ids.
func ValueBefore(value cty.Value) cty.Value {
	if !value.IsKnown() || value.IsNull() || trace.ShapeOf(value.Type()) != trace.Mapping {
		return value
	}
	fields := value.AsValueMap()
	_, hasKey := fields["key"]
	if inner, ok := fields["value"]; ok && hasKey && len(fields) == 2 {
		return ValueBefore(inner)
	}
	maps.DeleteFunc(fields, func(name string, _ cty.Value) bool { return strings.HasSuffix(name, "_key") })
	return cty.ObjectVal(fields)
}
