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
func (s *scope) run(at hclsyntax.Expression, op operation, operands ...trace.Value) (cty.Value, error) {
	values := make([]trace.Value, len(operands))
	for i, operand := range operands {
		values[i] = operand.Measured()
	}
	if err := s.e.afford(at, values...); err != nil {
		return cty.DynamicVal, err
	}
	prepared, err := s.e.prepare(at, values)
	if err != nil {
		return cty.DynamicVal, err
	}
	literals := make([]hclsyntax.Expression, len(prepared))
	for i, operand := range prepared {
		literals[i] = &hclsyntax.LiteralValueExpr{Val: operand}
	}
	result, diags := op(literals).Value(s.e.functions)
	for _, diag := range diags {
		call, ok := hcl.DiagnosticExtra[hclsyntax.FunctionCallDiagExtra](diag)
		if ok && errors.Is(call.FunctionCallError(), funcs.ErrLimit) {
			return result, s.e.exceed(LimitError{
				Kind:     CallTooLarge,
				At:       at.Range(),
				Function: call.CalledFunctionName(),
				Refusal:  call.FunctionCallError(),
			})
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
	if err != nil && !isLimit(err) && willFail(at, presumed) {
		return trace.Missing()
	}
	if err != nil {
		return trace.Value{}
	}
	if result.Type() == cty.String && trace.Plain(result).Size() > maxLikelySize {
		result = cty.UnknownVal(cty.String).RefineNotNull()
	}
	return trace.Plain(result)
}

// willFail reports whether an error on presumed operands foretells a real one:
// they are all known, and go to a function that reads them, not one with a rule.
func willFail(at hclsyntax.Expression, presumed []trace.Value) bool {
	call, isCall := at.(*hclsyntax.FunctionCallExpr)
	return isCall && rules[FunctionName(call)] == nil && cty.TupleVal(bare(presumed)).IsWhollyKnown()
}

func presume(values []trace.Value) []trace.Value {
	presumed := make([]trace.Value, len(values))
	for i, value := range values {
		presumed[i] = trace.Plain(value.Likely())
	}
	return presumed
}

// operate carries out an operation whose result needs all of every operand.
func (s *scope) operate(at hclsyntax.Expression, op operation, operands ...trace.Value) (trace.Value, error) {
	result, err := s.run(at, op, operands...)
	if err != nil {
		return trace.Value{}, err
	}
	return s.needingAll(result, at, op, operands), nil
}

// needingAll is explain for a result that needs all of every operand.
func (s *scope) needingAll(result cty.Value, at hclsyntax.Expression, op operation, of []trace.Value) trace.Value {
	if result.IsWhollyKnown() {
		return trace.Plain(result)
	}
	likely := func() trace.Value { return s.likely(at, op, of) }
	return trace.Reshape(result, trace.Computed(cty.DynamicVal, trace.Wholly(of...), likely), nil)
}

// explain gives every unknown part of result the same reasons.
func explain(result cty.Value, reasons func() ([]trace.Need, trace.Value)) trace.Value {
	if result.IsWhollyKnown() {
		return trace.Plain(result)
	}
	return trace.Reshape(result, trace.Veil(cty.DynamicVal, reasons), nil)
}

func isPresent(v trace.Value) bool { return v.IsKnown() && !v.IsNull() }

func partlyKnown(v trace.Value) bool { return v.Explained() && v.IsKnown() }
