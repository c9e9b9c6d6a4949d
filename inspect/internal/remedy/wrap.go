package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// wrapInput wraps an input in an object, which is known not to be null whatever it holds.
func wrapInput(p *problem) []Remedy {
	var remedies []Remedy
	for _, test := range p.presenceTests() {
		name, field := test.decl.String(), "value"
		if i := strings.LastIndex(name, "_"); slices.Contains([]string{"arn", "id", "name", "url"}, name[i+1:]) {
			field = name[i+1:]
		}
		inner := "any"
		if attr := test.decl.Constraint.Attr; attr != nil {
			inner = p.quote(attr.Expr)
		}
		objectType := fmt.Sprintf("object({ %s = %s })", field, inner)
		remedies = append(remedies, Remedy{Fix: report.Fix{
			Title:  fmt.Sprintf("Wrap %s in an object, and test that for null", name),
			Detail: "An object is known not to be null even when what it holds is unknown. A null default alone is not enough: an unknown string may itself turn out null.",
			Code: fmt.Sprintf("variable %q {\n  type    = %s\n  default = null\n}\n\n# in the caller, %s\n%s = { %s = %s }",
				test.decl.Name, objectType, place(test.given.SrcRange), test.decl.Name, field, p.quote(test.given.Expr)),
			Cost: "Every caller of the module must change, those in other root modules too.",
		}, Edits: p.wrapEdits(test, field, objectType)})
	}
	return remedies
}

func (p *problem) wrapEdits(test presenceTest, field, objectType string) []Edit {
	decl := test.decl
	if decl.Constraint.NotNullable || decl.Overridden || decl.Value != nil && p.text(decl.Value.Expr) != test.sentinel {
		return nil
	}
	var edits []Edit
	if decl.Constraint.Attr != nil {
		edits = append(edits, Edit{decl.Constraint.Attr.Expr.Range(), objectType})
	}
	if decl.Value != nil {
		edits = append(edits, Edit{decl.Value.Expr.Range(), "null"})
	}
	for _, m := range p.callsOf(test.module) {
		if given := m.Call.Body.Attr(decl.Name); given != nil {
			if isWrapped(given.Expr) {
				return nil
			}
			// An object cannot tell null from "", so no caller may be able to pass the other one.
			if test.either && !p.isPresent(given.Expr) && p.text(given.Expr) != test.sentinel {
				return nil
			}
			edits = append(edits, Edit{given.Expr.Range(), p.wrapped(given.Expr, field, test.sentinel)})
		}
	}
	for _, ref := range referencesTo(test.module, decl.Symbol) {
		edits = append(edits, p.unwrapUse(config.ChainRoot(ref.Expr), test, field))
	}
	return edits
}

// unwrapUse gives one use of the wrapped variable its old meaning.
func (p *problem) unwrapUse(use hclsyntax.Expression, test presenceTest, field string) Edit {
	name, at := test.decl.String(), uses(use, "var", test.decl.Name)[0]
	if c, ok := p.comparisonOf(use, test.decl); ok && slices.Contains(c.sentinels, test.sentinel) && (len(c.sentinels) == 1 || test.either) {
		return Edit{c.at, name + map[bool]string{true: " != null", false: " == null"}[c.given]}
	}
	for _, outer := range p.ancestors(use) {
		if choice, ok := outer.(*hclsyntax.ConditionalExpr); ok {
			guard, ok := p.compares(config.Unwrap(choice.Condition), test.decl)
			if ok && guard.sentinels[0] == test.sentinel && (guard.given && choice.TrueResult.Range().Overlaps(at) || !guard.given && choice.FalseResult.Range().Overlaps(at)) {
				return Edit{at, name + "." + field}
			}
		}
	}
	text := fmt.Sprintf("%[1]s == null ? %[2]s : %[1]s.%[3]s", name, test.sentinel, field)
	if at == use.Range() {
		return p.inPlaceOf(use, text)
	}
	return Edit{at, "(" + text + ")"}
}

// wrapped rewrites a caller's argument, deciding as much as its syntax shows.
func (p *problem) wrapped(expr hclsyntax.Expression, field, sentinel string) string {
	object := fmt.Sprintf("{ %s = %s }", field, p.text(expr))
	if p.text(expr) == sentinel {
		return "null"
	}
	if choice, ok := expr.(*hclsyntax.ConditionalExpr); ok {
		yes, no := p.wrapped(choice.TrueResult, field, sentinel), p.wrapped(choice.FalseResult, field, sentinel)
		return fmt.Sprintf("%s ? %s : %s", p.text(choice.Condition), yes, no)
	}
	if block, ok := p.firstOr(expr, sentinel); ok {
		return fmt.Sprintf("length(%s) > 0 ? %s : null", block, object)
	}
	if p.isPresent(expr) {
		return object
	}
	return fmt.Sprintf("%s == %s ? null : %s", p.operand(expr), sentinel, object)
}

// isWrapped reports whether an argument is an object already, so that the unknown is in what chooses it.
func isWrapped(expr hclsyntax.Expression) bool {
	if choice, ok := expr.(*hclsyntax.ConditionalExpr); ok {
		return isWrapped(choice.TrueResult) || isWrapped(choice.FalseResult)
	}
	_, ok := expr.(*hclsyntax.ObjectConsExpr)
	return ok
}

// isPresent reports whether an argument is neither null nor empty, in any environment.
func (p *problem) isPresent(expr hclsyntax.Expression) bool {
	text, isLiteral := config.StaticString(expr)
	refs := config.References(expr)
	return isLiteral && text != "" || p.isIdentifier(expr) || len(refs) > 0 && refs[0].Expr == expr && p.isComputed(expr)
}

// isComputed reports whether a reference is on a route straight to a computed
// attribute, which a provider does not leave empty.
func (p *problem) isComputed(expr hclsyntax.Expression) bool {
	return slices.ContainsFunc(p.routes, func(route trace.Route) bool {
		i := slices.IndexFunc(route.Hops, func(hop *trace.Hop) bool { return hop.Expr == expr })
		return i >= 0 && route.Origin.Kind != trace.Unavailable && !slices.ContainsFunc(route.Hops[i:], func(hop *trace.Hop) bool {
			// A variable, or any operation on the way, may give something else in another environment.
			_, whole := p.parent(hop.Expr).(*hclsyntax.Attribute)
			_, decl := p.referenceAt(hop)
			return hop.Expr != expr && !whole || decl == nil || decl.Kind == addr.Variable
		})
	})
}

// firstOr recognises the idioms for "this attribute of the block's one instance, or else the sentinel".
func (p *problem) firstOr(expr hclsyntax.Expression, sentinel string) (addr.Symbol, bool) {
	refs := config.References(expr)
	if len(refs) != 1 || !refs[0].Symbol.IsResource() {
		return addr.Symbol{}, false
	}
	idiom := strings.ReplaceAll(strings.Replace(p.quote(expr), p.quote(refs[0].Expr), "X", 1), " ", "")
	return refs[0].Symbol, len(refs[0].Path) > 1 && slices.Contains([]string{
		"try(X," + sentinel + ")", "element(concat(X,[" + sentinel + "]),0)", "concat(X,[" + sentinel + "])[0]",
		map[string]string{"null": "one(X)", `""`: `join("",X)`}[sentinel],
	}, idiom)
}
