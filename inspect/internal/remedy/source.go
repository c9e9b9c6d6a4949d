package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// This file holds what rules share for reading and rewriting source.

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

// inPlaceOf parenthesises an expression with operators, unless node is a whole argument or element.
func (p *problem) inPlaceOf(node hclsyntax.Node, text string) Edit {
	if outer := p.ancestors(node); len(outer) > 0 {
		switch outer[0].(type) {
		case *hclsyntax.Attribute, *hclsyntax.ParenthesesExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
			return Edit{node.Range(), text}
		}
	}
	return Edit{node.Range(), "(" + text + ")"}
}

// unwrap removes a call with one argument, and keeps the argument.
func (p *problem) unwrap(call *hclsyntax.FunctionCallExpr) []Edit {
	arg := call.Args[0]
	if p.operand(arg) != p.text(arg) || call.OpenParenRange.Start.Line != arg.Range().Start.Line {
		// The parentheses keep its precedence, its line breaks and any comments.
		return []Edit{{call.NameRange, ""}}
	}
	return []Edit{{between(startOf(call.Range()), arg.Range()), ""}, {between(arg.Range(), endOf(call.Range())), ""}}
}

func startOf(r hcl.Range) hcl.Range {
	return hcl.Range{Filename: r.Filename, Start: r.Start, End: r.Start}
}

func endOf(r hcl.Range) hcl.Range { return hcl.Range{Filename: r.Filename, Start: r.End, End: r.End} }

func between(a, b hcl.Range) hcl.Range {
	return hcl.Range{Filename: a.Filename, Start: a.End, End: b.Start}
}

// wholeLines widens r to its lines and one blank line before them, if nothing else is on them.
func (p *problem) wholeLines(r hcl.Range) hcl.Range {
	file := p.tree.File(r.Filename)
	start, _, _ := file.LineBounds(r.Start.Line)
	next, _, more := file.LineBounds(r.End.Line + 1)
	if !more || strings.TrimSpace(string(file.Text[start:r.Start.Byte])+string(file.Text[r.End.Byte:next])) != "" {
		return r
	}
	if above, _, ok := file.LineBounds(r.Start.Line - 1); ok && strings.TrimSpace(file.Line(r.Start.Line-1)) == "" {
		start = above
	}
	r.Start.Byte, r.End.Byte = start, next
	return r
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

func replaceAll(ranges []hcl.Range, text string) []Edit {
	edits := make([]Edit, len(ranges))
	for i, r := range ranges {
		edits[i] = Edit{r, text}
	}
	return edits
}

// Apply makes edits to the text that starts at a byte offset of their file.
// It reports false if they overlap or fall outside it.
func Apply(text string, offset int, edits []Edit) (string, bool) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(a.Range.Start.Byte-b.Range.Start.Byte, a.Range.End.Byte-b.Range.End.Byte)
	})
	var b strings.Builder
	done := 0
	for _, edit := range slices.Compact(edits) {
		start, end := edit.Range.Start.Byte-offset, edit.Range.End.Byte-offset
		if start < done || end < start || end > len(text) {
			return "", false
		}
		b.WriteString(text[done:start] + edit.Text)
		done = end
	}
	return b.String() + text[done:], true
}

// rewritten is node's text after those of the edits that lie within it.
func (p *problem) rewritten(node hclsyntax.Node, edits []Edit) string {
	r := node.Range()
	inside := slices.DeleteFunc(slices.Clone(edits), func(e Edit) bool {
		return e.Range.Filename != r.Filename || e.Range.Start.Byte < r.Start.Byte || e.Range.End.Byte > r.End.Byte
	})
	text, _ := Apply(p.text(node), r.Start.Byte, inside)
	return text
}

const maxCodeLines = 8

// patch is a remedy whose Code shows the argument around node, as edited.
func (p *problem) patch(fix report.Fix, node hclsyntax.Node, edits ...Edit) Remedy {
	for _, outer := range p.ancestors(node) {
		attr, ok := outer.(*hclsyntax.Attribute)
		if !ok || fix.Code != "" || p.tree.File(attr.SrcRange.Filename).IsJSON() || p.tree.Quote(attr.SrcRange) != p.text(attr) {
			continue
		}
		code := strings.ReplaceAll(string(hclwrite.Format([]byte(p.rewritten(attr, edits)))), "\r", "")
		if strings.Count(code, "\n") < maxCodeLines {
			fix.Code = code
		}
	}
	return Remedy{Fix: fix, Edits: edits}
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
