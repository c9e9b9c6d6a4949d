package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// fork is a conditional expression with its three parts evaluated.
type fork struct {
	expr               *hclsyntax.ConditionalExpr
	condition, yes, no trace.Value
}

func (f fork) branch(when bool) trace.Value {
	if when {
		return f.yes
	}
	return f.no
}

func (f fork) marked(v trace.Value) trace.Value { return v.MarkedLike(f.condition, f.yes, f.no) }

func (s *scope) conditional(expr *hclsyntax.ConditionalExpr) (trace.Value, error) {
	condition, err := s.evalAs(expr.Condition, cty.Bool)
	if err != nil {
		return condition, err
	}
	condition = s.direct(expr, condition)
	no, err := s.evalBranch(expr, condition, false)
	if err != nil {
		return no, err
	}
	yes, err := s.evalBranch(expr, condition, true)
	if err != nil {
		return yes, err
	}
	f := fork{expr: expr, condition: condition, yes: yes, no: no}
	if condition.IsKnown() {
		return s.takeBranch(f)
	}
	return s.takeEither(f)
}

func branchExpr(expr *hclsyntax.ConditionalExpr, when bool) hclsyntax.Expression {
	if when {
		return expr.TrueResult
	}
	return expr.FalseResult
}

// evalBranch evaluates a branch even if it is not taken: it still decides the type, but its errors do not count.
func (s *scope) evalBranch(expr *hclsyntax.ConditionalExpr, condition trace.Value, when bool) (trace.Value, error) {
	taken := condition.IsKnown() && condition.Bare().True() == when
	value, err := s.inBranch(taken).eval(branchExpr(expr, when))
	if err != nil && !isLimit(err) && !taken {
		return trace.Plain(cty.DynamicVal), nil
	}
	return value, err
}

// takeBranch is the result under a known condition.
func (s *scope) takeBranch(f fork) (trace.Value, error) {
	when := f.condition.Bare().True()
	taken := f.branch(when)
	if f.yes.Type().Equals(f.no.Type()) {
		return f.marked(taken), nil
	}
	result, err := s.choose(f)
	if isLimit(err) {
		return trace.Value{}, err
	}
	if err != nil && s.e.evidence.Director != nil && f.yes.Shape() != f.no.Shape() {
		return trace.Value{}, invalid{f.expr.Range()}
	}
	if err != nil || taken.Type().Equals(result.Type()) {
		// Without a schema, two instances of one resource type can seem to differ.
		return f.marked(taken), nil
	}
	return trace.Reshape(result, taken, s.turn(trace.Conversion, branchExpr(f.expr, when), f.expr)), nil
}

// takeEither is the result under an unknown condition.
func (s *scope) takeEither(f fork) (trace.Value, error) {
	result, err := s.choose(f)
	if isLimit(err) {
		return trace.Value{}, err
	}
	if s.e.evidence.Dialect.NoRefinements {
		result = cty.UnknownVal(result.Type())
	}
	return f.marked(explain(result, func() ([]trace.Need, trace.Value) {
		behind := trace.OneOf(f.yes, f.no)
		if when, decided := f.condition.LikelyBool(); decided {
			behind = f.branch(when)
		}
		cause := s.via(f.condition, trace.Condition, f.expr.Condition, f.expr, f.yes.IsKnown() || f.no.IsKnown())
		causes := trace.Wholly(cause.DoubtIf(mayAgree(f.yes, f.no) || mayAgree(f.no, f.yes)))
		for _, branch := range []trace.Value{f.yes, f.no} {
			// Terraform takes what both branches have in common, so it may know more of the result than we do.
			if branch.Need(trace.Surface).Tainted() {
				causes = append(causes, branch.Doubt().Need(trace.Surface))
			}
		}
		return causes, behind
	})), nil
}

// choose returns what HCL makes of the conditional.
func (s *scope) choose(f fork) (cty.Value, error) {
	ty := f.yes.Type()
	structures := (ty.IsTupleType() || ty.IsObjectType()) && isPresent(f.yes) && isPresent(f.no)
	if structures && !f.condition.IsKnown() && ty.Equals(f.no.Type()) {
		// HCL would unify the types at every depth, which takes quadratic time.
		return cty.UnknownVal(ty).RefineNotNull(), s.e.afford(f.expr, f.yes, f.no)
	}
	return s.run(f.expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.ConditionalExpr{Condition: operands[0], TrueResult: operands[1], FalseResult: operands[2]}
	}, f.condition, f.yes, f.no)
}

// mayAgree reports whether a branch that is unavailable could be so like the
// other that Terraform needs no condition: the same number or length, or null.
func mayAgree(branch, other trace.Value) bool {
	if !branch.Need(trace.Surface).Tainted() {
		return false
	}
	if other.Need(trace.Surface).Tainted() {
		return true
	}
	return other.IsKnown() && (other.IsNull() || other.Type() == cty.Number || other.Type().IsCollectionType())
}
