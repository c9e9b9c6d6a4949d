package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// text is a node's source, for edits. Advice uses quote, which masks secrets.
func (p *problem) text(node hclsyntax.Node) string { return p.tree.Source(node.Range()) }

func (p *problem) quote(node hclsyntax.Node) string {
	return strings.Join(strings.Fields(p.tree.Quote(node.Range())), " ")
}

// operand is text that can stand beside any operator.
func (p *problem) operand(expr hclsyntax.Expression) string {
	switch expr.(type) {
	case *hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
		return "(" + p.text(expr) + ")"
	}
	return p.text(expr)
}

func place(r hcl.Range) string { return fmt.Sprintf("%s:%d", r.Filename, r.Start.Line) }

func (p *problem) origins() string { return analysis.List(analysis.OriginNames(p.routes), 3) }

// calls returns the hops that call one of the named functions.
func (p *problem) calls(names ...string) []*hclsyntax.FunctionCallExpr {
	var calls []*hclsyntax.FunctionCallExpr
	for _, hop := range p.hops {
		if call := callTo(hop.Expr, names...); call != nil && hop.Kind == trace.Call {
			calls = append(calls, call)
		}
	}
	return calls
}

func callTo(node hclsyntax.Node, names ...string) *hclsyntax.FunctionCallExpr {
	if expr, ok := node.(hclsyntax.Expression); ok {
		if call, ok := config.Unwrap(expr).(*hclsyntax.FunctionCallExpr); ok && !call.ExpandFinal && slices.Contains(names, eval.FunctionName(call)) {
			return call
		}
	}
	return nil
}

// uses finds the references within node that start with the given names, as in each.key.
func uses(node hclsyntax.Node, names ...string) []hcl.Range {
	var found []hcl.Range
	config.Visit(node, func(node hclsyntax.Node) {
		if expr, ok := node.(*hclsyntax.ScopeTraversalExpr); ok {
			steps := addr.PathOf(expr.Traversal)
			if len(steps) >= len(names) && slices.EqualFunc(steps[:len(names)], names, func(k addr.Key, name string) bool { return k.Name() == name }) {
				found = append(found, hcl.RangeBetween(expr.SrcRange, expr.Traversal[len(names)-1].SourceRange()))
			}
		}
	})
	return found
}

// freshName returns the first of names that node does not use.
func freshName(node hclsyntax.Node, names ...string) string {
	name := names[0]
	for i := 1; len(uses(node, name)) > 0; i++ {
		if name += "_"; i < len(names) {
			name = names[i]
		}
	}
	return name
}

// valueOf evaluates an expression near a hop, outside any loop or instance.
func (p *problem) valueOf(hop *trace.Hop, expr hclsyntax.Expression) trace.Value {
	return p.result.Eval.Module(hop.In.Module).Eval(&config.Decl{Symbol: hop.In.Symbol}, expr)
}

// referenceAt returns the declared symbol that a hop reads, if any.
func (p *problem) referenceAt(hop *trace.Hop) (config.Reference, *config.Decl) {
	if refs := config.References(hop.Expr); hop.Kind == trace.Reference && len(refs) > 0 && refs[0].Expr == hop.Expr {
		return refs[0], p.moduleAt(hop.Range()).Decl(refs[0].Symbol)
	}
	return config.Reference{}, nil
}

// attrsOf lists the arguments of a declaration that are evaluated as expressions.
func attrsOf(decl *config.Decl) []*config.Attr {
	attrs := slices.Concat([]*config.Attr{decl.Value, decl.Count, decl.ForEach}, decl.Conditions, decl.Provisioning)
	for attr := range decl.Body.All() {
		attrs = append(attrs, attr)
	}
	return slices.DeleteFunc(attrs, func(attr *config.Attr) bool { return attr == nil })
}

// bodyUses finds references such as each.key in the arguments of a block.
func bodyUses(decl *config.Decl, names ...string) []hcl.Range {
	var found []hcl.Range
	for _, attr := range attrsOf(decl) {
		found = append(found, uses(attr.Expr, names...)...)
	}
	return found
}

func (p *problem) hasHop(kind trace.HopKind) bool {
	for _, hop := range p.hops {
		if hop.Kind == kind {
			return true
		}
	}
	return false
}

// valueAt evaluates an expression in the first instance of its module that this problem passes through, or else in any.
func (p *problem) valueAt(expr hclsyntax.Expression) trace.Value {
	module := p.moduleAt(expr.Range())
	for _, hop := range p.hops {
		if p.moduleAt(hop.Range()) == module {
			return p.valueOf(hop, expr)
		}
	}
	for _, m := range p.result.Eval.InstancesOf(module) {
		return m.Eval(&config.Decl{}, expr)
	}
	return trace.Plain(cty.DynamicVal)
}

// indexable is text, the source of expr, in a form that an index can follow.
func (p *problem) indexable(expr hclsyntax.Expression, text string) string {
	if _, splat := expr.(*hclsyntax.SplatExpr); splat || p.operand(expr) != p.text(expr) {
		return "(" + text + ")"
	}
	return text
}

func referencesTo(module *config.Module, symbol addr.Symbol) []config.Reference {
	var found []config.Reference
	for _, user := range module.Decls {
		for _, attr := range attrsOf(user) {
			found = append(found, slices.DeleteFunc(config.References(attr.Expr), func(ref config.Reference) bool { return ref.Symbol != symbol })...)
		}
	}
	return found
}
