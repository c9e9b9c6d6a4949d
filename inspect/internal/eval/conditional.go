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
	case decides(left, leftErr):
		return left, nil
	case decides(right, rightErr):
		return right, nil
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
		excused := func(own, other trace.Value) bool {
			ownValue, ownDecided := own.LikelyBool()
			otherValue, otherDecided := other.LikelyBool()
			return other.Tainted() && !own.Tainted() || otherDecided && otherValue == decisive && (!ownDecided || ownValue != decisive)
		}
		causes := trace.Wholly(left.DoubtIf(excused(left, right)), right.DoubtIf(excused(right, left)))
		return causes, s.likely(expr, binaryOperation(expr.Op), []trace.Value{left, right})
	}), nil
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
		if err != nil && condition.IsKnown() && condition.Bare().True() == (when == 1) {
			return value, err
		} else if err != nil {
			value = trace.Plain(cty.DynamicVal)
		}
		branches[when == 1] = value
	}
	yes, no := branches[true], branches[false]
	if condition.IsKnown() && yes.Type().Equals(no.Type()) && !condition.IsMarked() {
		return branches[condition.True()], nil
	}
	result, err := s.run(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.ConditionalExpr{Condition: operands[0], TrueResult: operands[1], FalseResult: operands[2]}
	}, condition.Value, yes.Value, no.Value)
	if condition.IsKnown() {
		taken := branches[condition.Bare().True()]
		if err != nil || taken.Type().Equals(result.Type()) {
			// Without a schema, two instances of one resource type can seem to differ.
			return taken.As(taken.WithSameMarks(condition.Value)), nil
		}
		return trace.Reshape(result, taken, s.turn(trace.Conversion, expr, nil)), nil
	}
	if s.e.evidence.Dialect.NoRefinements {
		result = cty.UnknownVal(result.Type())
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		behind := trace.OneOf(yes, no)
		if value, decided := condition.LikelyBool(); decided {
			behind = branches[value]
		}
		return trace.Wholly(s.via(condition, trace.Condition, expr.Condition, expr, yes.IsKnown() || no.IsKnown())), behind
	}), nil
}
