package eval

import (
	"errors"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

func (s *scope) logical(expr *hclsyntax.BinaryOpExpr) (trace.Value, error) {
	decisive, shortCircuits := expr.Op == hclsyntax.OpLogicalOr, !s.e.evidence.Dialect.NoShortCircuit
	left, leftErr := s.evalAs(expr.LHS, cty.Bool)
	right, rightErr := s.evalAs(expr.RHS, cty.Bool)
	decides := func(v trace.Value, err error) bool {
		return shortCircuits && err == nil && v.IsKnown() && v.Bare().True() == decisive
	}
	switch {
	case isLimit(leftErr) || isLimit(rightErr):
		return trace.Value{}, s.e.limit
	case decides(left, leftErr):
		return left.MarkedLike(orBlameless(right, rightErr)), nil
	case decides(right, rightErr):
		return right.MarkedLike(orBlameless(left, leftErr)), nil
	case shortCircuits && leftErr == nil && !left.IsKnown() && rightErr != nil:
		return left, nil
	case leftErr != nil || rightErr != nil:
		return trace.Value{}, errors.Join(leftErr, rightErr)
	case left.IsKnown() && right.IsKnown() || !shortCircuits:
		plain := *expr.Op
		plain.ShortCircuit = nil
		return s.operate(expr, binaryOperation(&plain), left, right)
	}
	return explain(cty.UnknownVal(cty.Bool).RefineNotNull(), func() ([]trace.Need, trace.Value) {
		// An operand is off the hook if the other will settle the matter alone, or might.
		// An origin of both has no such excuse.
		blame := func(own, other trace.Value) trace.Value {
			value, decided := other.LikelyBool()
			return own.DoubtIf(other.Tainted()).ExcuseIf(decided && value == decisive)
		}
		return trace.Wholly(blame(left, right), blame(right, left), trace.OneOf(left, right)), s.likely(expr, binaryOperation(expr.Op), []trace.Value{left, right})
	}).MarkedLike(left, right), nil
}

func (s *scope) conditional(expr *hclsyntax.ConditionalExpr) (trace.Value, error) {
	condition, err := s.evalAs(expr.Condition, cty.Bool)
	if err != nil {
		return condition, err
	}
	// The branch not taken still decides the type, but its errors do not count.
	branches := map[bool]trace.Value{}
	for when, branch := range [...]hclsyntax.Expression{expr.FalseResult, expr.TrueResult} {
		value, err := s.eval(branch)
		if isLimit(err) || err != nil && condition.IsKnown() && condition.Bare().True() == (when == 1) {
			return value, err
		} else if err != nil {
			value = trace.Plain(cty.DynamicVal)
		}
		branches[when == 1] = value
	}
	yes, no := branches[true], branches[false]
	if condition.IsKnown() && yes.Type().Equals(no.Type()) {
		return branches[condition.Bare().True()].MarkedLike(condition, yes, no), nil
	}
	result, err := s.choose(expr, condition, yes, no)
	if isLimit(err) {
		return trace.Value{}, err
	}
	if condition.IsKnown() {
		taken := branches[condition.Bare().True()]
		if err != nil || taken.Type().Equals(result.Type()) {
			// Without a schema, two instances of one resource type can seem to differ.
			return taken.MarkedLike(condition, yes, no), nil
		}
		branch := expr.FalseResult
		if condition.Bare().True() {
			branch = expr.TrueResult
		}
		return trace.Reshape(result, taken, s.turn(trace.Conversion, branch, expr)), nil
	}
	if s.e.evidence.Dialect.NoRefinements {
		result = cty.UnknownVal(result.Type())
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		behind := trace.OneOf(yes, no)
		if value, decided := condition.LikelyBool(); decided {
			behind = branches[value]
		}
		cause := s.via(condition, trace.Condition, expr.Condition, expr, yes.IsKnown() || no.IsKnown())
		causes := trace.Wholly(cause.DoubtIf(mayAgree(yes, no) || mayAgree(no, yes)))
		for _, branch := range []trace.Value{yes, no} {
			// Terraform takes what both branches have in common, so it may know more of the result than we do.
			if need := branch.Need(trace.Surface); need.Tainted() {
				causes = append(causes, branch.Doubt().Need(trace.Surface))
			}
		}
		return causes, behind
	}).MarkedLike(condition, yes, no), nil
}

func (s *scope) choose(expr *hclsyntax.ConditionalExpr, condition, yes, no trace.Value) (cty.Value, error) {
	ty := yes.Type()
	if (ty.IsTupleType() || ty.IsObjectType()) && yes.IsKnown() && no.IsKnown() && !yes.IsNull() && !no.IsNull() && !condition.IsKnown() && ty.Equals(no.Type()) {
		// HCL would unify the types at every depth, which takes quadratic time.
		return cty.UnknownVal(ty).RefineNotNull(), s.e.afford(expr, yes, no)
	}
	return s.run(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.ConditionalExpr{Condition: operands[0], TrueResult: operands[1], FalseResult: operands[2]}
	}, condition.Value, yes.Value, no.Value)
}

// mayAgree reports whether a branch that is unavailable could be so like the
// other that Terraform needs no condition: the same number or length, or null.
func mayAgree(branch, other trace.Value) bool {
	ty := other.Type()
	return branch.Need(trace.Surface).Tainted() &&
		(other.Need(trace.Surface).Tainted() || other.IsKnown() && (other.IsNull() || ty == cty.Number || ty.IsCollectionType()))
}
