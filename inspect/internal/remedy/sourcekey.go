package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// keyFromSources replaces each id in a loop's key with the key that picked the id.
// In a key such as "${r.service}/${r.node}", that is passed along from where r.node was set.
func (p *problem) keyFromSources(loop *hclsyntax.ForExpr) (keyChoice, bool) {
	choice := keyChoice{what: "the index or key that each id came from", cost: keysChange}
	for _, use := range p.hops {
		if use.Kind != trace.Reference || !loop.KeyExpr.Range().Overlaps(use.Range()) {
			continue
		}
		before := len(choice.edits)
		if steps := config.ChainPath(use.Expr); len(steps) == 2 && steps[0].Name() == loop.ValVar {
			field := steps[1].Name()
			for _, source := range p.hops {
				if edits, ok := p.addKeyBeside(source, field); ok {
					choice.edits = append(append(choice.edits, edits...), Edit{use.Range(), fmt.Sprintf("%s.%s_key", loop.ValVar, field)})
				}
			}
		}
		if key, declare, ok := p.sourceKey(use, loop); ok && len(choice.edits) == before {
			choice.edits = append(append(choice.edits, declare...), Edit{use.Range(), key})
		}
	}
	return choice, choice.edits != nil
}

// sourceKey gives the k of a.b[k].id, or the key of the loop whose element holds the id.
// The position in the loop own is no better than any other, so it is not offered.
func (p *problem) sourceKey(source *trace.Hop, own *hclsyntax.ForExpr) (key string, declare []Edit, ok bool) {
	for expr := source.Expr; expr != nil; expr = config.Operand(expr) {
		if index, ok := expr.(*hclsyntax.IndexExpr); ok {
			return p.operand(index.Key), nil, true
		}
	}
	steps := config.ChainPath(source.Expr)
	for _, outer := range p.ancestors(source.Expr) {
		loop, ok := outer.(*hclsyntax.ForExpr)
		if !ok || len(steps) == 0 || loop.ValVar != steps[0].Name() {
			continue
		}
		collection := p.valueOf(source, loop.CollExpr)
		if config.ChainPath(loop.CollExpr) == nil || collection.Type().IsSetType() || loop == own && !p.inLoop(own) {
			break
		}
		key, declare = p.keyVar(loop, collection.Shape())
		return key, declare, true
	}
	return "", nil, false
}

func (p *problem) inLoop(node hclsyntax.Node) bool {
	return slices.ContainsFunc(p.ancestors(node), func(outer hclsyntax.Node) bool {
		_, ok := outer.(*hclsyntax.ForExpr)
		return ok
	})
}

// addKeyBeside adds field_key after `field = element.id` in an object that a loop builds.
func (p *problem) addKeyBeside(source *trace.Hop, field string) ([]Edit, bool) {
	object, ok := p.parent(source.Expr).(*hclsyntax.ObjectConsExpr)
	if !ok || source.Kind != trace.Reference || !slices.ContainsFunc(object.Items, func(item hclsyntax.ObjectConsItem) bool {
		return hcl.ExprAsKeyword(item.KeyExpr) == field && item.ValueExpr == source.Expr
	}) {
		return nil, false
	}
	key, declare, ok := p.sourceKey(source, nil)
	at := endOf(source.Range())
	line := p.tree.File(at.Filename).Line(source.Range().Start.Line)
	separator := "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	if at.End.Line == object.Range().End.Line {
		separator = ", "
	} else {
		_, end, _ := p.tree.File(at.Filename).LineBounds(at.End.Line)
		at.Start.Byte, at.End.Byte = end, end
	}
	return append(declare, Edit{at, fmt.Sprintf("%s%s_key = %s", separator, field, key)}), ok
}
