package remedy

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

// addTwins gives the same new keys to blocks that repeat a for_each word for word, since they may index each other.
func (f *flow) addTwins(own []Edit) {
	for _, block := range slices.Clone(f.blocks) {
		expr := block.ForEach.Expr
		text := f.rewritten(expr, own)
		if text == f.text(expr) || len(f.joined) > 0 {
			continue
		}
		for _, twin := range f.moduleAt(expr.Range()).Decls {
			if twin.ForEach != nil && !slices.Contains(f.blocks, twin) && f.text(twin.ForEach.Expr) == f.text(expr) {
				f.blocks, f.edits = append(f.blocks, twin), append(f.edits, Edit{twin.ForEach.Expr.Range(), text})
			}
		}
	}
}

// rewriteBodies gives each.key and each.value their old meaning, in the blocks with new keys and in those that iterate over them.
func (f *flow) rewriteBodies() {
	leaders := map[*config.Decl]*config.Decl{}
	rekeyed := slices.Clone(f.blocks)
	for i := 0; i < len(rekeyed); i++ {
		for _, follower := range f.followers(rekeyed[i]) {
			if !slices.Contains(rekeyed, follower) {
				if leaders[follower] = leaders[rekeyed[i]]; leaders[follower] == nil {
					leaders[follower] = rekeyed[i]
				}
				rekeyed = append(rekeyed, follower)
			}
		}
	}
	var edits []Edit
	for _, block := range rekeyed {
		oldKey, oldValue := f.oldKey, f.oldValue
		if leader := leaders[block]; leader != nil {
			oldKey, oldValue = strings.ReplaceAll(oldKey, "each.value", f.elementOf(leader)), ""
		}
		lookups := f.lookups(block, rekeyed, leaders[block] == nil)
		outside := func(uses []hcl.Range) []hcl.Range {
			return slices.DeleteFunc(uses, func(use hcl.Range) bool { return slices.ContainsFunc(lookups, use.Overlaps) })
		}
		keys := outside(bodyUses(block, "each", "key"))
		f.failed = f.failed || len(keys) > 0 && oldKey == ""
		edits = slices.Concat(edits, replaceAll(lookups, "each.key"), replaceAll(keys, oldKey))
		if oldValue != "" {
			edits = append(edits, replaceAll(outside(bodyUses(block, "each", "value")), oldValue)...)
		}
	}
	f.edits = append(f.edits, edits...)
}

// followers finds the blocks whose for_each is block itself, perhaps in one branch or filtered.
func (f *flow) followers(block *config.Decl) []*config.Decl {
	var found []*config.Decl
	for _, decl := range f.moduleAt(block.Header).Decls {
		if decl.ForEach != nil && f.hasKeysOf(decl.ForEach.Expr, block) {
			found = append(found, decl)
		}
	}
	return found
}

func (f *flow) hasKeysOf(expr hclsyntax.Expression, block *config.Decl) bool {
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.ConditionalExpr:
		return f.hasKeysOf(expr.TrueResult, block) && isEmpty(expr.FalseResult) || f.hasKeysOf(expr.FalseResult, block) && isEmpty(expr.TrueResult)
	case *hclsyntax.ForExpr:
		return expr.KeyExpr != nil && f.text(expr.KeyExpr) == expr.KeyVar && f.hasKeysOf(expr.CollExpr, block)
	default:
		return f.text(expr) == block.String()
	}
}

// elementOf is what each.value is in leader, written for a block with the same keys.
func (f *flow) elementOf(leader *config.Decl) string {
	expr := config.Unwrap(leader.ForEach.Expr)
	text := f.rewritten(expr, f.edits)
	if call := callTo(expr, "toset"); call != nil && text == f.rewritten(expr, byPosition(call, hcl.RangeBetween(call.NameRange, call.OpenParenRange), call.CloseParenRange)) {
		expr, text = call.Args[0], f.text(call.Args[0])
	}
	return f.indexable(expr, text) + "[each.key]"
}

// lookups finds the each.key in a.b[each.key], where a.b has new keys too. A set's each.value is as good.
func (f *flow) lookups(block *config.Decl, rekeyed []*config.Decl, overCollection bool) []hcl.Range {
	var found []hcl.Range
	for _, attr := range attrsOf(block) {
		config.Visit(attr.Expr, func(node hclsyntax.Node) {
			index, ok := node.(*hclsyntax.IndexExpr)
			if !ok || !slices.ContainsFunc(rekeyed, func(d *config.Decl) bool { return d.String() == f.text(index.Collection) }) {
				return
			}
			if key := f.text(index.Key); key == "each.key" || overCollection && key == f.oldKey {
				found = append(found, index.Key.Range())
			}
		})
	}
	return found
}
