package remedy

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/report"
)

// avoidTry asks whether something exists in a way that does not read its value.
func avoidTry(p *problem) []Remedy {
	var remedies []Remedy
	for _, call := range p.calls("try", "can") {
		if len(call.Args) < map[string]int{"try": 2, "can": 1}[call.Name] {
			continue
		}
		edit, instead, ok := p.instanceTest(call)
		if !ok {
			edit, instead, ok = p.keyTest(call)
		}
		edits := []Edit{edit}
		if len(call.Args) > 2 && edit.Range != call.Range() {
			// The later arguments keep a try() of their own, which a further step may replace.
			edits = append(edits, Edit{startOf(call.Args[1].Range()), "try("}, Edit{endOf(call.Range()), ")"})
		}
		if ok {
			remedies = append(remedies, p.patch(report.Fix{
				Title:  fmt.Sprintf("Use %s instead of %s()", instead, call.Name),
				Detail: fmt.Sprintf("%s() at %s gives up if any part of the value is unknown; %s looks only at keys.", call.Name, place(call.Range()), instead),
				Cost:   "Any other error in that expression is no longer hidden.",
			}, call, edits...))
		}
	}
	return remedies
}

// instanceTest rewrites try(a.b[0].c, d), where a.b has count.
func (p *problem) instanceTest(call *hclsyntax.FunctionCallExpr) (Edit, string, bool) {
	refs := config.References(call.Args[0])
	if len(refs) != 1 || refs[0].Expr != call.Args[0] || len(refs[0].Fixed) == 0 || refs[0].Fixed[0] != addr.IntKey(0) {
		return Edit{}, "", false
	}
	if decl := p.moduleAt(call.Range()).Decl(refs[0].Symbol); decl == nil || decl.Count == nil || !decl.IsResource() {
		return Edit{}, "", false
	}
	length := "length(" + refs[0].Symbol.String() + ")"
	if call.Name == "can" {
		return p.inPlaceOf(call, length+" > 0"), "length()", true
	}
	otherwise := p.operand(call.Args[1])
	if len(call.Args) > 2 {
		otherwise = "try(" + p.tree.Source(hcl.RangeBetween(call.Args[1].Range(), call.CloseParenRange))
	}
	if test, ok := p.parent(call).(*hclsyntax.BinaryOpExpr); ok && len(refs[0].Fixed) == 1 && otherwise == "null" && (isNull(test.LHS) || isNull(test.RHS)) {
		comparison := map[*hclsyntax.Operation]string{hclsyntax.OpEqual: " == 0", hclsyntax.OpNotEqual: " != 0"}[test.Op]
		return Edit{test.Range(), length + comparison}, "length()", comparison != ""
	}
	return p.inPlaceOf(call, fmt.Sprintf("%s > 0 ? %s : %s", length, p.text(call.Args[0]), otherwise)), "length()", true
}

// keyTest rewrites try(a.b, d) and can(a.b).
func (p *problem) keyTest(call *hclsyntax.FunctionCallExpr) (Edit, string, bool) {
	var container, key string
	var steps hcl.Traversal
	switch arg := call.Args[0].(type) {
	case *hclsyntax.IndexExpr:
		container, key = p.text(arg.Collection), p.text(arg.Key)
	case *hclsyntax.RelativeTraversalExpr:
		steps = arg.Traversal
	case *hclsyntax.ScopeTraversalExpr:
		if refs := config.References(arg); len(refs) == 0 || len(refs[0].Fixed) > 0 || p.moduleAt(call.Range()).Decl(refs[0].Symbol) == nil {
			steps = arg.Traversal[1:]
		}
	}
	if path := addr.PathOf(steps); len(path) > 0 && len(path) == len(steps) && path[len(path)-1].IsName() {
		container = p.tree.Source(between(startOf(call.Args[0].Range()), steps[len(steps)-1].SourceRange()))
		key = literal(path[len(path)-1])
	}
	if call.Name == "can" {
		return Edit{call.Range(), fmt.Sprintf("contains(keys(%s), %s)", container, key)}, "contains(keys())", key != ""
	}
	head := hcl.RangeBetween(call.NameRange, call.Args[0].Range())
	return Edit{head, fmt.Sprintf("lookup(%s, %s", container, key)}, "lookup()", key != ""
}

// literal writes a key as an expression.
func literal(key addr.Key) string {
	text := key.String()
	return text[1 : len(text)-1]
}

func isNull(expr hclsyntax.Expression) bool {
	value, ok := expr.(*hclsyntax.LiteralValueExpr)
	return ok && value.Val.IsNull()
}
