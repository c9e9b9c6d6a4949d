package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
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
			edits, ok := p.keepEachKey(loop, key)
			remedy := p.patch(report.Fix{
				Title: "Key by " + key.what + ", and keep the unknown in the value",
				Detail: fmt.Sprintf("The key at %s holds %s. The values of a for_each map may be unknown, so the body can still read it.",
					place(hop.Range()), p.origins()),
				Cost: key.cost,
			}, loop, append(key.edits, edits...)...)
			if !ok {
				remedy.Edits = nil
			}
			remedies = append(remedies, remedy)
		}
	}
	return remedies
}

// keyChoice is one way to give a for expression known keys.
type keyChoice struct {
	what, cost string
	edits      []Edit
	// isKeyVar is set when the new key is the loop's own key symbol.
	isKeyVar bool
}

func (p *problem) keyChoices(hop *trace.Hop, loop *hclsyntax.ForExpr) []keyChoice {
	collection := p.valueOf(hop, loop.CollExpr)
	if collection.Type().IsSetType() && collection.Type().ElementType().IsPrimitiveType() {
		return nil
	}
	name, declare := p.keyVar(loop, collection.Shape())
	own := keyChoice{what: "position", cost: positionsMove, edits: append(declare, Edit{loop.KeyExpr.Range(), name}), isKeyVar: true}
	if collection.Shape() == trace.Mapping {
		own.what, own.cost = "the source's own key", keysChange
		return []keyChoice{own}
	}
	var choices []keyChoice
	if field := uniqueField(collection, p.text(loop.KeyExpr)); field != "" {
		text := loop.ValVar + "." + field
		choices = append(choices, keyChoice{what: text, cost: keysChange, edits: []Edit{{loop.KeyExpr.Range(), text}}})
	}
	if carried, ok := p.carrySourceKey(loop); ok {
		choices = append(choices, carried)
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
	text := p.tree.Source(head)
	lead := text[:strings.Index(text, "for")]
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

// carrySourceKey handles a key such as "${r.service}/${r.node}" whose r.node
// was set from an earlier loop's element: it passes that loop's key along.
func (p *problem) carrySourceKey(loop *hclsyntax.ForExpr) (keyChoice, bool) {
	choice := keyChoice{what: "the index or key that each id came from", cost: keysChange}
	for _, use := range p.hops {
		steps := config.ChainPath(use.Expr)
		if use.Kind != trace.Reference || !loop.KeyExpr.Range().Overlaps(use.Range()) || len(steps) != 2 || steps[0].Name() != loop.ValVar {
			continue
		}
		field := steps[1].Name()
		for _, source := range p.hops {
			if edits, ok := p.addKeyBeside(source, field); ok {
				choice.edits = append(append(choice.edits, edits...), Edit{use.Range(), fmt.Sprintf("%s.%s_key", loop.ValVar, field)})
			}
		}
	}
	return choice, choice.edits != nil
}

// addKeyBeside adds field_key after `field = element.id` in an object that a loop over a named collection builds.
func (p *problem) addKeyBeside(source *trace.Hop, field string) ([]Edit, bool) {
	object, ok := p.parent(source.Expr).(*hclsyntax.ObjectConsExpr)
	if !ok || source.Kind != trace.Reference || !slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool {
		return hcl.ExprAsKeyword(item.KeyExpr) == field && item.ValueExpr == source.Expr
	}) {
		return nil, false
	}
	for _, outer := range p.ancestors(object) {
		loop, ok := outer.(*hclsyntax.ForExpr)
		if !ok || loop.ValVar != config.ChainPath(source.Expr)[0].Name() {
			continue
		}
		collection := p.valueOf(source, loop.CollExpr)
		if config.ChainPath(loop.CollExpr) == nil || collection.Type().IsSetType() {
			break
		}
		name, declare := p.keyVar(loop, collection.Shape())
		separator, at := "\n", endOf(source.Range())
		if object.Range().Start.Line == object.Range().End.Line {
			separator = ", "
		} else {
			_, end, _ := p.tree.File(at.Filename).LineBounds(at.End.Line)
			at.Start.Byte, at.End.Byte = end, end
		}
		return append(declare, Edit{at, fmt.Sprintf("%s%s_key = %s", separator, field, name)}), true
	}
	return nil, false
}

// keepEachKey gives the block's uses of each.key the old key, computed from each.value.
func (p *problem) keepEachKey(loop *hclsyntax.ForExpr, key keyChoice) ([]Edit, bool) {
	keyUses := bodyUses(p.Decl, "each", "key")
	if len(keyUses) == 0 {
		return nil, true
	}
	if p.text(loop.ValExpr) == p.text(loop.KeyExpr) {
		return replaceAll(keyUses, "each.value"), true
	}
	substitutions := replaceAll(uses(loop.KeyExpr, loop.ValVar), "each.value")
	if ownKey := uses(loop.KeyExpr, loop.KeyVar); key.isKeyVar {
		substitutions = append(substitutions, replaceAll(ownKey, "each.key")...)
	} else if len(ownKey) > 0 {
		return nil, false
	}
	old := p.rewritten(loop.KeyExpr, substitutions)
	if p.operand(loop.KeyExpr) != p.text(loop.KeyExpr) {
		old = "(" + old + ")"
	}
	return replaceAll(keyUses, old), p.text(loop.ValExpr) == loop.ValVar
}
