package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

func (s *scope) splat(expr *hclsyntax.SplatExpr, source trace.Value) (trace.Value, error) {
	isSequence := trace.ShapeOf(source.Type()) == trace.Sequence
	switch {
	case source.IsNull() && isSequence:
		return source, invalid{expr.Range()}
	case source.IsNull():
		return trace.Plain(cty.EmptyTupleVal), nil
	case !source.IsKnown():
		return s.unknownSplat(expr, source), nil
	case !isSequence:
		source = trace.Tuple([]trace.Value{source})
	}
	elements := trace.ValuesOf(source.Items())
	if err := s.e.spend(len(elements)*stepsPerItem, expr); err != nil {
		return source, err
	}
	for i := range elements {
		element, err := s.link(expr.Each, elements[i])
		if err != nil {
			return source, err
		}
		elements[i] = element
	}
	tuple := trace.Tuple(elements)
	if values := bare(elements); !source.Type().IsTupleType() && len(values) > 0 && cty.CanListVal(values) {
		return trace.Reshape(cty.ListVal(values), tuple, nil), nil
	}
	return tuple, nil
}

func (s *scope) unknownSplat(expr *hclsyntax.SplatExpr, source trace.Value) trace.Value {
	// HCL works out the type. It fails only on an index that needs our scope.
	result, err := s.run(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.SplatExpr{Source: operands[0], Each: expr.Each, Item: expr.Item}
	}, source)
	if err != nil {
		result = cty.DynamicVal
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		items := splatItems(source)
		cause := source
		if source.Shape() != trace.Sequence && source.Need(trace.Surface).Tainted() {
			// Terraform may know that it is not null, which is all that it takes to wrap it.
			cause = source.Doubt()
		}
		for i := range items {
			items[i].Value = orBlameless(s.link(expr.Each, items[i].Value))
		}
		return []trace.Need{cause.Need(trace.Surface)}, trace.Collect(trace.Sequence, items)
	})
}

// splatItems lists what a splat will run over, once its unknown source is known.
func splatItems(source trace.Value) []trace.Item {
	shape := source.Shape()
	likely := source.Likely()
	untyped := shape == trace.Shapeless && source.Type() == cty.DynamicPseudoType
	switch {
	case likely.IsNull():
		return nil
	case shape == trace.Sequence, untyped && !likely.Type().IsPrimitiveType():
		return source.Items()
	default:
		return []trace.Item{placed(source, false)}
	}
}
