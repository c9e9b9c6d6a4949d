package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

const (
	keysChange    = "Instances that exist get new keys, and need moved blocks; `tftrace fix` writes them."
	mayRepeat     = "Only safe if the elements never repeat."
	positionsMove = "Position keys move when the list is reordered or an element is removed, and Terraform then replaces what they name."
)

// staticKeys takes the unknown out of the key of a for expression.
func staticKeys(p *problem) []Remedy {
	var remedies []Remedy
	for _, hop := range p.hops {
		loop, ok := hop.Outer.(*hclsyntax.ForExpr)
		if hop.Kind != trace.Key || !ok || loop.Group {
			continue
		}
		for _, key := range p.keyChoices(hop, loop) {
			fix := p.keyAdvice(key, hop.Range())
			if edits, ok := p.follow(loop, key.edits, p.sameValues(loop, key)); ok {
				remedies = append(remedies, p.patch(fix, loop, edits...))
			}
			paired := slices.Concat(key.edits, asEntry(p.text(loop.KeyExpr), loop.ValExpr))
			if edits, ok := p.follow(loop, paired, entries); ok {
				remedies = append(remedies, p.patch(fix, loop, edits...))
			}
			remedies = append(remedies, Remedy{Fix: fix})
		}
	}
	return remedies
}

func (p *problem) keyAdvice(key keyChoice, at hcl.Range) report.Fix {
	return report.Fix{
		Title: "Key by " + key.what + ", and keep the unknown in the value",
		Detail: fmt.Sprintf("The key at %s holds %s. The values of a for_each map may be unknown, so the body can still read it.",
			place(at), p.origins()),
		Cost: key.cost,
	}
}

// keyChoice is one way to give a for expression known keys.
type keyChoice struct {
	what, cost string
	edits      []Edit
	// isKeyVar is set when the new key is the loop's own key symbol.
	isKeyVar bool
}

func (p *problem) keyChoices(hop *trace.Hop, loop *hclsyntax.ForExpr) []keyChoice {
	var choices []keyChoice
	if traced, ok := p.keyFromSources(loop); ok {
		choices = append(choices, traced)
	}
	collection := p.valueOf(hop, loop.CollExpr)
	if collection.Type().IsSetType() && collection.Type().ElementType().IsPrimitiveType() {
		return choices
	}
	name, declare := p.keyVar(loop, collection.Shape())
	own := keyChoice{what: "position", cost: positionsMove, edits: append(declare, Edit{loop.KeyExpr.Range(), name}), isKeyVar: true}
	if collection.Shape() == trace.Mapping {
		own.what, own.cost = "the source's own key", keysChange
		if p.inLoop(loop) {
			return append(choices, own)
		}
		return append([]keyChoice{own}, choices...)
	}
	if field := uniqueField(collection, p.text(loop.KeyExpr)); field != "" {
		text := loop.ValVar + "." + field
		named := keyChoice{what: text, cost: keysChange, edits: []Edit{{loop.KeyExpr.Range(), text}}}
		choices = slices.Insert(choices, 0, named)
	}
	if !collection.Type().IsSetType() {
		choices = append(choices, own)
	}
	return choices
}

// keyVar returns a loop's key symbol, and the edit that declares one if it has none.
func (p *problem) keyVar(loop *hclsyntax.ForExpr, shape trace.Shape) (string, []Edit) {
	if loop.KeyVar != "" && loop.KeyVar != "_" {
		return loop.KeyVar, nil
	}
	name := freshName(loop, "i", "j", "index")
	if shape == trace.Mapping {
		name = freshName(loop, "key", "k")
	}
	head := between(loop.OpenRange, loop.CollExpr.Range())
	lead, _, _ := strings.Cut(p.tree.Source(head), "for")
	return name, []Edit{{head, fmt.Sprintf("%sfor %s, %s in ", lead, name, loop.ValVar)}}
}

// uniqueField finds an attribute that tells the elements apart and reads like
// a name: one called so, or one that the old key already used.
func uniqueField(collection trace.Value, oldKey string) string {
	items := collection.Items()
	if len(items) == 0 {
		return ""
	}
	candidates := []string{"key", "name"}
	for _, field := range items[0].Value.Items() {
		if name := field.At.Name(); hclsyntax.ValidIdentifier(name) && strings.Contains(oldKey, "."+name) && len(items) > 1 {
			candidates = append(candidates, name)
		}
	}
	i := slices.IndexFunc(candidates, func(name string) bool {
		seen := map[addr.Key]bool{}
		for _, item := range items {
			field, ok := item.Value.Index(addr.StringKey(name))
			if key, known := addr.KeyOf(field.Value); ok && known && field.Type() == cty.String && !field.IsMarked() && item.At != addr.NoKey {
				seen[key] = true
			}
		}
		return len(seen) == len(items)
	})
	if i < 0 {
		return ""
	}
	return candidates[i]
}

// sameValues is the reshaping that changes only a loop's keys. It recomputes the old key from each.value where it can.
func (p *problem) sameValues(loop *hclsyntax.ForExpr, key keyChoice) reshaping {
	if p.text(loop.ValExpr) == p.text(loop.KeyExpr) {
		return reshaping{oldKey: "each.value"}
	}
	if object, ok := loop.ValExpr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			if field := hcl.ExprAsKeyword(item.KeyExpr); field != "" && p.text(item.ValueExpr) == p.text(loop.KeyExpr) {
				return reshaping{oldKey: "each.value." + field}
			}
		}
	}
	substitutions := replaceAll(uses(loop.KeyExpr, loop.ValVar), "each.value")
	if key.isKeyVar {
		substitutions = append(substitutions, replaceAll(uses(loop.KeyExpr, loop.KeyVar), "each.key")...)
	}
	if p.text(loop.ValExpr) != loop.ValVar || len(substitutions) != len(hclsyntax.Variables(loop.KeyExpr)) {
		return reshaping{}
	}
	old := p.rewritten(loop.KeyExpr, substitutions)
	if p.operand(loop.KeyExpr) != p.text(loop.KeyExpr) {
		old = "(" + old + ")"
	}
	return reshaping{oldKey: old}
}
