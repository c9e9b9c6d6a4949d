package trace

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Reshape explains result, which a conversion or function made from the parts
// of model. The two may differ in types, in the order of sets, and in defaults.
// Where the change itself loses knowledge, turn is the hop to blame, if any.
func Reshape(result cty.Value, model Value, turn *Hop) Value {
	return reshape(result, model, turn, MaxUnveil)
}

// MaxUnveil bounds the veils that one operation looks behind in turn, which
// would take quadratic time along a chain of values that each add one.
const MaxUnveil = 8

func reshape(result cty.Value, model Value, turn *Hop, depth int) Value {
	if model.why == nil || result.IsWhollyKnown() {
		return Plain(result)
	}
	if !result.IsKnown() {
		return reshapeUnknown(result, model, turn, depth)
	}
	var matched []Value
	isSet := result.Type().IsSetType()
	reshaped := compose(result, func(key addr.Key, element cty.Value) Value {
		if position, _ := key.Int(); isSet || model.Type().IsSetType() {
			if matched == nil {
				matched = Match(result, model)
			}
			return reshape(element, matched[position], turn, depth)
		}
		return reshape(element, model.part(key), turn, depth)
	})
	if isSet && !model.Type().IsSetType() {
		return reshaped.turned(turn)
	}
	return reshaped
}

func (v Value) turned(turn *Hop) Value {
	if turn == nil {
		return v
	}
	return v.Via(*turn)
}

func reshapeUnknown(result cty.Value, model Value, turn *Hop, depth int) Value {
	to, from := result.Type(), model.Type()
	unset := from.IsSetType() && !to.IsSetType()
	_, veiled := model.why.(*veil)
	switch s, isSource := model.why.(*source); {
	case model.IsKnown() || unset && (!veiled || depth == 0):
		// Typically a set with an unknown element, which has no order or length to give a list.
		return Veil(result, func() ([]Need, Value) {
			if unset {
				return Wholly(model), inSetOrder(model.Items())
			}
			return Wholly(model), model
		}).turned(turn)
	case ShapeOf(to) == Shapeless || to.Equals(from):
	case isSource && s.likely() != cty.NilVal:
		if likely, err := convert.Convert(s.likely(), to); err == nil {
			model.why = &source{origin: s.origin, foreseen: likely}
		}
	case veiled && depth > 0:
		// Once the causes are known, the conversion applies to what they hide.
		return Veil(result, func() ([]Need, Value) {
			causes, behind, _ := model.Unveil()
			if !hasSet(to) && !hasSet(behind.Type()) && behind.Type() != cty.DynamicPseudoType {
				return causes, behind
			}
			if converted, err := convert.Convert(behind.Value, to); err == nil {
				behind = reshape(converted, behind, turn, depth-1)
			}
			return causes, behind
		})
	}
	return model.As(result)
}

func hasSet(ty cty.Type) bool {
	switch {
	case ty.IsCollectionType():
		return ty.IsSetType() || hasSet(ty.ElementType())
	case ty.IsTupleType():
		return slices.ContainsFunc(ty.TupleElementTypes(), hasSet)
	case ty.IsObjectType():
		return slices.ContainsFunc(slices.Collect(maps.Values(ty.AttributeTypes())), hasSet)
	default:
		return false
	}
}
