package remedy

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

const (
	nullText  = "null"
	emptyText = `""`
)

// comparison asks whether a value was given: whether it differs from null, from "", or from both.
type comparison struct {
	at        hcl.Range
	sentinels []string
	// given is its result when the value is none of the sentinels.
	given bool
}

// presenceTest is a comparison of an input with the value that means "not given".
type presenceTest struct {
	input
	sentinel string
	// either is set when null and "" both mean that.
	either bool
}

func (p *problem) presenceTests() []presenceTest {
	var tests []presenceTest
	for _, in := range p.inputs() {
		if c, ok := p.comparisonOf(in.hop.Expr, in.decl); ok && len(config.ChainPath(in.hop.Expr)) == 2 {
			test := presenceTest{in, c.sentinels[0], len(c.sentinels) > 1}
			if in.decl.Value != nil && slices.Contains(c.sentinels, p.text(in.decl.Value.Expr)) {
				test.sentinel = p.text(in.decl.Value.Expr)
			}
			tests = append(tests, test)
		}
	}
	return tests
}

// comparisonOf finds the comparison around a use of a variable. `v != null && v != ""` is one.
func (p *problem) comparisonOf(use hclsyntax.Expression, variable *config.Decl) (comparison, bool) {
	test := p.parent(use)
	if call := callTo(test, "length"); call != nil {
		test = p.parent(call)
	}
	c, ok := p.compares(test, variable)
	if !ok {
		return c, false
	}
	if both, ok := p.parent(test).(*hclsyntax.BinaryOpExpr); ok {
		// In `a && v != null && v != ""` the first of the pair is the right side of another operation.
		pairs := []*hclsyntax.BinaryOpExpr{both}
		if outer, ok := p.parent(both).(*hclsyntax.BinaryOpExpr); ok && both.RHS.Range().Overlaps(c.at) && outer.Op == both.Op && outer.LHS == both {
			pairs = append(pairs, outer)
		}
		for _, pair := range pairs {
			if joined, ok := p.comparesBoth(pair, variable); ok && joined.at.Overlaps(c.at) {
				return joined, true
			}
		}
	}
	return c, true
}

func (p *problem) comparesBoth(pair *hclsyntax.BinaryOpExpr, variable *config.Decl) (comparison, bool) {
	left := pair.LHS
	if inner, ok := left.(*hclsyntax.BinaryOpExpr); ok && inner.Op == pair.Op {
		left = inner.RHS
	}
	a, okA := p.compares(config.Unwrap(left), variable)
	b, okB := p.compares(config.Unwrap(pair.RHS), variable)
	joins := map[bool]*hclsyntax.Operation{true: hclsyntax.OpLogicalAnd, false: hclsyntax.OpLogicalOr}[a.given]
	if !okA || !okB || a.given != b.given || pair.Op != joins || a.sentinels[0] == b.sentinels[0] {
		return comparison{}, false
	}
	return comparison{hcl.RangeBetween(left.Range(), pair.RHS.Range()), slices.Concat(a.sentinels, b.sentinels), a.given}, true
}

// compares recognises v != null, v == "", and length(v) > 0 where v is a string.
func (p *problem) compares(node hclsyntax.Node, variable *config.Decl) (comparison, bool) {
	test, ok := node.(*hclsyntax.BinaryOpExpr)
	if !ok {
		return comparison{}, false
	}
	name, equality := variable.String(), test.Op == hclsyntax.OpEqual || test.Op == hclsyntax.OpNotEqual
	left, right := p.text(test.LHS), p.text(test.RHS)
	if equality && right == name {
		left, right = right, left
	}
	isString := variable.Constraint.Type == cty.String || variable.Value != nil && p.text(variable.Value.Expr) == emptyText
	switch {
	case equality && left == name && (right == nullText || right == emptyText):
		return comparison{test.Range(), []string{right}, test.Op == hclsyntax.OpNotEqual}, true
	case isString && left == "length("+name+")" && right == "0" && (equality || test.Op == hclsyntax.OpGreaterThan):
		return comparison{test.Range(), []string{emptyText}, test.Op != hclsyntax.OpEqual}, true
	}
	return comparison{}, false
}
