package eval

import (
	"errors"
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
	literals, values := make([]hclsyntax.Expression, len(operands)), make([]trace.Value, len(operands))
	for i, operand := range operands {
		literals[i], values[i] = &hclsyntax.LiteralValueExpr{Val: operand}, trace.Plain(operand)
	}
	if err := s.e.afford(at, values...); err != nil {
		return cty.DynamicVal, err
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
	if slices.ContainsFunc(operands, trace.Value.Absent) {
		return trace.Missing()
	}
	presumed := presume(operands)
	result, err := s.run(at, op, presumed...)
	if call, isCall := at.(*hclsyntax.FunctionCallExpr); err != nil && isCall && !isLimit(err) && rules[FunctionName(call)] == nil && cty.TupleVal(presumed).IsWhollyKnown() {
		return trace.Missing()
	} else if err != nil {
		return trace.Value{}
	}
	if result.Type() == cty.String && trace.Plain(result).Size() > maxLikelySize {
		result = cty.UnknownVal(cty.String).RefineNotNull()
	}
	return trace.Plain(result)
}

func presume(values []trace.Value) []cty.Value {
	presumed := make([]cty.Value, len(values))
	for i, value := range values {
		presumed[i] = value.Likely()
	}
	return presumed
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

func template(parts []hclsyntax.Expression) hclsyntax.Expression {
	return &hclsyntax.TemplateExpr{Parts: parts}
}

func (s *scope) concatenate(at hclsyntax.Expression, parts []trace.Value) (trace.Value, error) {
	whole, err := s.operate(at, template, parts...)
	if err != nil {
		return whole, err
	}
	if whole.IsKnown() {
		return s.e.keep(at, whole)
	}
	first := slices.IndexFunc(parts, func(part trace.Value) bool { return !part.IsKnown() })
	if !slices.ContainsFunc(parts[first+1:], trace.Value.Explained) {
		return whole, nil
	}
	// Only the first unknown part hides the start, which may be all that a comparison needs.
	return trace.Veil(whole.Value, func() ([]trace.Need, trace.Value) {
		start := parts[first].Likely()
		if !start.IsKnown() {
			return nil, whole
		}
		rest, err := s.operate(at, template, slices.Replace(slices.Clone(parts), first, first+1, trace.Plain(start))...)
		if err != nil {
			return nil, whole
		}
		return trace.Wholly(parts[first]), rest
	}), nil
}

func (s *scope) templateJoin(expr *hclsyntax.TemplateJoinExpr) (trace.Value, error) {
	parts, err := s.eval(expr.Tuple)
	if err != nil {
		return parts, err
	}
	joined, err := s.operate(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.TemplateJoinExpr{Tuple: operands[0]}
	}, parts.As(parts.Bare()))
	if err != nil {
		return joined, err
	}
	return s.e.keep(expr, joined.MarkedLike(parts))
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
	switch {
	case err != nil:
		return trace.Value{}, err
	case expr.Op.Type == cty.Bool:
		return s.comparison(expr).ask(operands)
	default:
		return s.operate(expr, binaryOperation(expr.Op), operands...)
	}
}
