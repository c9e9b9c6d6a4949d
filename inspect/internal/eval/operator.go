package eval

import (
	"errors"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/funcs"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// operation builds one HCL expression over literal operands.
type operation func(operands []hclsyntax.Expression) hclsyntax.Expression

// run has HCL carry out op.
func (s *scope) run(at hclsyntax.Expression, op operation, operands ...cty.Value) (cty.Value, error) {
	literals := make([]hclsyntax.Expression, len(operands))
	for i, operand := range operands {
		literals[i] = &hclsyntax.LiteralValueExpr{Val: operand}
	}
	result, diags := op(literals).Value(s.e.functions)
	for _, diag := range diags {
		if call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag); ok && errors.Is(call.FunctionCallError(), funcs.ErrLimit) {
			return result, s.e.exceed(at.Range(), call.CalledFunctionName()+"(): "+call.FunctionCallError().Error())
		}
	}
	if diags.HasErrors() {
		return result, invalid{at.Range()}
	}
	return s.e.evidence.Dialect.result(result), nil
}

func bare(values []trace.Value) []cty.Value {
	plain := make([]cty.Value, len(values))
	for i, value := range values {
		plain[i] = value.Value
	}
	return plain
}

// likely is the result of op on what the operands are likely to be.
func (s *scope) likely(at hclsyntax.Expression, op operation, operands []trace.Value) trace.Value {
	presumed := make([]cty.Value, len(operands))
	for i, operand := range operands {
		presumed[i] = operand.Likely()
	}
	result, err := s.run(at, op, presumed...)
	if err != nil {
		return trace.Value{}
	}
	return trace.Plain(result)
}

// operate carries out an operation whose result needs all of every operand.
func (s *scope) operate(at hclsyntax.Expression, op operation, operands ...trace.Value) (trace.Value, error) {
	result, err := s.run(at, op, bare(operands)...)
	if err != nil {
		return trace.Value{}, err
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		return trace.Wholly(operands...), s.likely(at, op, operands)
	}), nil
}

// explain gives every unknown part of result the same reasons.
func explain(result cty.Value, reasons func() ([]trace.Need, trace.Value)) trace.Value {
	if result.IsWhollyKnown() {
		return trace.Plain(result)
	}
	return trace.Reshape(result, trace.Veil(cty.DynamicVal, reasons), nil)
}

func (s *scope) concatenate(at hclsyntax.Expression, parts []trace.Value) (trace.Value, error) {
	result, err := s.operate(at, func(parts []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.TemplateExpr{Parts: parts}
	}, parts...)
	if err == nil && result.IsKnown() {
		// Strings can double at every step, so their length counts as work.
		err = s.e.spend(len(result.Bare().AsString())/64, at)
	}
	return result, err
}

func (s *scope) templateJoin(expr *hclsyntax.TemplateJoinExpr) (trace.Value, error) {
	parts, err := s.eval(expr.Tuple)
	if err != nil {
		return parts, err
	}
	return s.operate(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.TemplateJoinExpr{Tuple: operands[0]}
	}, parts)
}

func (s *scope) unary(expr *hclsyntax.UnaryOpExpr) (trace.Value, error) {
	operand, err := s.eval(expr.Val)
	if err != nil {
		return operand, err
	}
	return s.operate(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.UnaryOpExpr{Op: expr.Op, Val: operands[0]}
	}, operand)
}

func binaryOperation(op *hclsyntax.Operation) operation {
	return func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.BinaryOpExpr{LHS: operands[0], Op: op, RHS: operands[1]}
	}
}

func (s *scope) binary(expr *hclsyntax.BinaryOpExpr) (trace.Value, error) {
	if expr.Op == hclsyntax.OpLogicalAnd || expr.Op == hclsyntax.OpLogicalOr {
		return s.logical(expr)
	}
	operands, err := s.evalAll(expr.LHS, expr.RHS)
	if err != nil {
		return trace.Value{}, err
	}
	op := binaryOperation(expr.Op)
	if expr.Op != hclsyntax.OpEqual && expr.Op != hclsyntax.OpNotEqual {
		return s.operate(expr, op, operands...)
	}
	result, err := s.run(expr, op, bare(operands)...)
	if err != nil {
		return trace.Value{}, err
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		likely := s.likely(expr, op, operands)
		if s.surelyDiffer(operands[0], operands[1]) || s.surelyDiffer(operands[1], operands[0]) {
			likely = trace.Plain(cty.BoolVal(expr.Op == hclsyntax.OpNotEqual))
		}
		return comparisonCauses(operands), likely
	}), nil
}

// comparisonCauses doubts a comparison of a string that is partly unavailable:
// Terraform may know enough of its start to decide.
func comparisonCauses(operands []trace.Value) []trace.Need {
	decidable := slices.ContainsFunc(operands, func(v trace.Value) bool { return v.Type() == cty.String && v.Tainted() }) &&
		!slices.ContainsFunc(operands, trace.Value.IsNull)
	causes := trace.Wholly(operands...)
	for i := range causes {
		causes[i].Value = causes[i].Value.DoubtIf(decidable)
	}
	return causes
}

var generatedName = regexp.MustCompile(`(^|_)(id|arn|hex|uuid|url|self_link)$`)

// surelyDiffer reports whether an unknown string will not equal a constant: a
// computed string is not empty, and nobody can spell a new id in advance.
func (s *scope) surelyDiffer(unknown, constant trace.Value) bool {
	likely, text := unknown.Likely(), constant.Likely()
	if likely.IsKnown() || likely.Type() != cty.String || !likely.Range().DefinitelyNotNull() ||
		!text.IsKnown() || text.IsNull() || text.Type() != cty.String {
		return false
	}
	return text.AsString() == "" || !slices.ContainsFunc(s.e.Causes(unknown.Need(trace.Whole)), func(r trace.Route) bool {
		random := r.Origin.Instance.Type == "random_uuid" || r.Origin.Instance.Type == "random_string" || r.Origin.Instance.Type == "random_password"
		return r.Origin.Kind != trace.Attribute || !random && !generatedName.MatchString(r.Origin.Name)
	})
}
