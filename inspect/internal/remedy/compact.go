package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

// compacted returns the list in compact([...]) if it holds ids, which are never empty, or else nil.
func (p *problem) compacted(expr hclsyntax.Expression) *hclsyntax.TupleConsExpr {
	if call := callTo(expr, "compact"); call != nil && len(call.Args) == 1 {
		if list, ok := call.Args[0].(*hclsyntax.TupleConsExpr); ok && slices.ContainsFunc(list.Exprs, p.isIdentifier) {
			return list
		}
	}
	return nil
}

// isIdentifier reports whether expr is a resource's id or ARN.
func (p *problem) isIdentifier(expr hclsyntax.Expression) bool {
	refs := config.References(expr)
	return len(refs) == 1 && refs[0].Expr == expr && refs[0].Symbol.IsResource() && len(refs[0].Path) > 0 &&
		slices.Contains([]string{"id", "arn"}, refs[0].Path[len(refs[0].Path)-1].Name())
}

// withoutCompact keys the ids in list by name, and leaves compact() the other elements, which keep their keys.
func (p *problem) withoutCompact(whole hclsyntax.Expression, list *hclsyntax.TupleConsExpr) []keyChoice {
	var named, others []string
	seen := map[string]bool{}
	for _, element := range list.Exprs {
		if !p.isIdentifier(element) {
			others = append(others, p.text(element))
		} else if name, ok := nameFor(element, seen); ok {
			named = append(named, name+" = "+p.text(element))
		} else {
			return nil
		}
	}
	text := "{ " + strings.Join(named, ", ") + " }"
	if others != nil {
		text = fmt.Sprintf("merge(%s, { for %[2]s in toset(compact([%[3]s])) : %[2]s => %[2]s })", text, freshName(list, "value", "element"), strings.Join(others, ", "))
	}
	return []keyChoice{{what: "name", cost: keysChange, edits: []Edit{{whole.Range(), text}}}}
}
