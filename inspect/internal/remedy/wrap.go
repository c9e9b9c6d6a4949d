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

// presenceTest is a comparison of an input with the value that means "not given".
type presenceTest struct {
	input
	sentinel string
}

// sentinelOf returns the source of null or "" if expr is compared with one.
func (p *problem) sentinelOf(expr hclsyntax.Expression) (*hclsyntax.BinaryOpExpr, string) {
	test, ok := p.parent(expr).(*hclsyntax.BinaryOpExpr)
	if !ok || test.Op != hclsyntax.OpEqual && test.Op != hclsyntax.OpNotEqual {
		return nil, ""
	}
	for _, side := range []hclsyntax.Expression{test.LHS, test.RHS} {
		if text := p.text(side); text == "null" || text == `""` {
			return test, text
		}
	}
	return nil, ""
}

func (p *problem) presenceTests() []presenceTest {
	var tests []presenceTest
	for _, in := range p.inputs() {
		if test, sentinel := p.sentinelOf(in.hop.Expr); test != nil && len(config.ChainPath(in.hop.Expr)) == 2 {
			tests = append(tests, presenceTest{in, sentinel})
		}
	}
	return tests
}

// wrapInput wraps an input in an object, which is known not to be null whatever it holds.
func wrapInput(p *problem) []Remedy {
	var remedies []Remedy
	for _, test := range p.presenceTests() {
		name, field := test.decl.Symbol.String(), "value"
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
	for _, m := range p.tree.Modules {
		if m.Content != test.module.Content {
			continue
		}
		if given := m.Call.Body.Attr(decl.Name); given != nil {
			edits = append(edits, Edit{given.Expr.Range(), p.wrapped(given.Expr, field, test.sentinel)})
		}
	}
	for _, user := range test.module.Decls {
		for _, attr := range attrsOf(user) {
			for _, ref := range config.References(attr.Expr) {
				if ref.Symbol == decl.Symbol {
					edits = append(edits, p.unwrapUse(config.ChainRoot(ref.Expr), test, field))
				}
			}
		}
	}
	return edits
}

// unwrapUse gives one use of the wrapped variable its old meaning.
func (p *problem) unwrapUse(use hclsyntax.Expression, test presenceTest, field string) Edit {
	name, at := test.decl.Symbol.String(), uses(use, "var", test.decl.Name)[0]
	if comparison, sentinel := p.sentinelOf(use); sentinel == test.sentinel && at == use.Range() {
		operator := map[bool]string{true: " == null", false: " != null"}[comparison.Op == hclsyntax.OpEqual]
		return Edit{comparison.Range(), name + operator}
	}
	for _, outer := range p.ancestors(use) {
		if choice, ok := outer.(*hclsyntax.ConditionalExpr); ok {
			guard := p.quote(config.Unwrap(choice.Condition))
			if guard == name+" != "+test.sentinel && choice.TrueResult.Range().Overlaps(at) ||
				guard == name+" == "+test.sentinel && choice.FalseResult.Range().Overlaps(at) {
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
	_, isLiteral := config.StaticString(expr)
	if refs := config.References(expr); isLiteral || len(refs) > 0 && refs[0].Expr == expr && p.isComputed(expr) {
		return object
	}
	return fmt.Sprintf("%s == %s ? null : %s", p.operand(expr), sentinel, object)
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
