package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

// liftValue breaks a false cycle: one where a reference reads a part of an
// object or resource that is itself outside the loop. That part gets a local of its own.
func liftValue(p *problem) []Remedy {
	var remedies []Remedy
	edges, tried := p.references(), map[addr.Object]bool{}
	for _, edge := range edges {
		if tried[edge.To.Object] {
			continue
		}
		tried[edge.To.Object] = true
		var edits []Edit
		var code, read []string
		for _, other := range edges {
			if other.To != edge.To {
				continue
			}
			if part, depth := p.independentPart(other); part != nil {
				name := p.localName(other, depth)
				reference := prefixRange(config.ChainRoot(other.Ref.Expr), len(other.Ref.Fixed)-depth)
				edits = append(edits, Edit{reference, "local." + name}, Edit{part.Range(), "local." + name}, p.declareLocal(other, name, part))
				if line := fmt.Sprintf("  %s = %s", name, p.quote(part)); !slices.Contains(code, line) {
					code, read = append(code, line), append(read, p.tree.Quote(reference))
				}
			}
		}
		if edits != nil {
			cost := ""
			if edge.To.IsResource() && edge.From != edge.To {
				cost = fmt.Sprintf("%s no longer waits for %s.", edge.From.Symbol, edge.To.Symbol)
			}
			// In a destroy cycle that order is possible and may be wanted, so dropping it is the user's call.
			if p.Component.Destroys {
				edits = nil
			}
			remedies = append(remedies, Remedy{Fix: report.Fix{
				Title:  fmt.Sprintf("Give %s a local of its own", read[0]),
				Detail: fmt.Sprintf("That value does not depend on the loop, but Terraform orders whole declarations, so reading it waits for all of %s.", edge.To.Symbol),
				Code:   "locals {\n" + strings.Join(code, "\n") + "\n}",
				Cost:   cost,
			}, Edits: edits})
		}
	}
	return remedies
}

// independentPart finds the largest expression that an edge reads and that is
// outside the loop, and how many steps of the reference lead to it.
func (p *problem) independentPart(edge *refgraph.Edge) (hclsyntax.Expression, int) {
	decl, path, depth := edge.Scope.Decl(edge.Ref.Symbol), edge.Ref.Fixed, 0
	attr := decl.Value
	if decl.Kind == addr.Managed && decl.Repetition() == nil && len(path) > 0 && !decl.Lifecycle.Ignores(path[:1]) {
		attr, depth = decl.Body.Attr(path[0].Name()), 1
	} else if decl.Kind != addr.Local {
		return nil, 0
	}
	if attr == nil || edge.Kind == refgraph.DependsOn || edge.Kind == refgraph.Triggers || decl.Overridden {
		return nil, 0
	}
	for expr := attr.Expr; expr != nil; depth++ {
		// Of a resource only the very value is lifted; of a local, as much as can be.
		if _, isObject := expr.(*hclsyntax.ObjectConsExpr); depth > 0 && !p.touchesLoop(edge.Scope, expr) && (decl.Kind == addr.Local || !isObject || depth == len(path)) {
			return expr, depth
		}
		if depth == len(path) {
			break
		}
		expr = member(expr, path[depth].Name())
	}
	return nil, 0
}

// member finds an attribute in an object constructor, or in the last argument of merge().
func member(expr hclsyntax.Expression, name string) hclsyntax.Expression {
	if call := callTo(expr, "merge"); call != nil && len(call.Args) > 0 {
		expr = call.Args[len(call.Args)-1]
	}
	var found hclsyntax.Expression
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			if key, static := config.StaticString(item.KeyExpr); !static {
				return nil
			} else if key == name {
				found = item.ValueExpr
			}
		}
	}
	return found
}

func (p *problem) touchesLoop(m *config.Module, expr hclsyntax.Expression) bool {
	return slices.ContainsFunc(config.References(expr), func(ref config.Reference) bool {
		return slices.ContainsFunc(refgraph.Targets(m, ref), func(to refgraph.Node) bool { return p.Component.Has(to.Object) })
	})
}

// prefixRange is a traversal without its last steps.
func prefixRange(root hclsyntax.Expression, dropped int) hcl.Range {
	steps := root.(*hclsyntax.ScopeTraversalExpr).Traversal
	return steps[:len(steps)-dropped].SourceRange()
}

func (p *problem) localName(edge *refgraph.Edge, depth int) string {
	name := edge.Ref.Symbol.Name + "_" + edge.Ref.Fixed[depth-1].Name()
	if !hclsyntax.ValidIdentifier(name) {
		name = edge.Ref.Symbol.Name + "_part"
	}
	for edge.Scope.Decl(addr.Symbol{Kind: addr.Local, Name: name}) != nil {
		name += "_value"
	}
	return name
}

// declareLocal adds the local just above the declaration it comes from, and above that one's comments.
func (p *problem) declareLocal(edge *refgraph.Edge, name string, value hclsyntax.Expression) Edit {
	decl := edge.Scope.Decl(edge.Ref.Symbol)
	file, line := p.tree.File(decl.Header.Filename), decl.Header.Start.Line
	for strings.HasPrefix(strings.TrimSpace(file.Line(line-1)), "#") || strings.HasPrefix(strings.TrimSpace(file.Line(line-1)), "//") {
		line--
	}
	at := startOf(decl.Header)
	at.Start.Byte, _, _ = file.LineBounds(line)
	at.End = at.Start
	text := fmt.Sprintf("  %s = %s\n", name, p.text(value))
	if decl.Kind != addr.Local {
		text = "locals {\n" + text + "}\n"
	}
	return Edit{at, text + "\n"}
}
