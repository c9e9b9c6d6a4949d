package remedy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tftrace/tftrace/report"
)

// Edit replaces a range of a file.
type Edit struct {
	Range hcl.Range
	Text  string
}

// surround puts text on both sides of node, and so keeps the comments within it.
func surround(node hclsyntax.Node, before, after string) []Edit {
	return []Edit{{startOf(node.Range()), before}, {endOf(node.Range()), after}}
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
