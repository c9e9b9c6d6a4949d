package eval

import (
	"math"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

func interpolation(parts []hclsyntax.Expression) hclsyntax.Expression {
	for _, part := range parts {
		if literal, ok := part.(*hclsyntax.LiteralValueExpr); ok {
			literal.Val = spelledIfSmall(literal.Val)
		}
	}
	return &hclsyntax.TemplateExpr{Parts: parts}
}

// spelledIfSmall makes text of a number such as count.index, for which cty's general way is very slow.
func spelledIfSmall(v cty.Value) cty.Value {
	if v.Type() != cty.Number || v.IsMarked() {
		return v
	}
	key, _ := addr.KeyOf(v)
	if n, _ := key.Int(); 0 < n && n < math.MaxInt32 {
		return cty.StringVal(key.Name())
	}
	return v
}

func (s *scope) concatenate(at hclsyntax.Expression, parts []trace.Value) (trace.Value, error) {
	whole, err := s.operate(at, interpolation, parts...)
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
		started := slices.Clone(parts)
		started[first] = trace.Plain(start)
		rest, err := s.operate(at, interpolation, started...)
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
