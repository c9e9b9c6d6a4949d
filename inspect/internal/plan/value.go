package plan

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"strconv"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/funcs"
)

// jsonValue is what encoding/json, and so terraform-json, decodes into.
type jsonValue = any

// Encoded is a value as a plan writes it: three parallel trees.
type Encoded struct {
	known, unknown, sensitive jsonValue
}

func after(change *tfjson.Change) Encoded {
	return Encoded{change.After, change.AfterUnknown, change.AfterSensitive}
}

// HasUnknown reports whether any part is unknown, without decoding.
func (e Encoded) HasUnknown() bool { return holdsTrue(e.unknown) }

func holdsTrue(tree jsonValue) bool {
	switch tree := tree.(type) {
	case map[string]jsonValue:
		for _, child := range tree {
			if holdsTrue(child) {
				return true
			}
		}
	case []jsonValue:
		for _, child := range tree {
			if holdsTrue(child) {
				return true
			}
		}
	}
	return tree == true
}

// Decode builds the value. JSON does not tell sets from lists, nor the type of
// an unknown or a null, so ty is used wherever it fits.
func (e Encoded) Decode(ty cty.Type) cty.Value {
	return e.DecodeWith(ty, func(_ string, attribute cty.Value) cty.Value { return attribute })
}

// Amendment gives what to put in the place of an attribute.
type Amendment func(name string, attribute cty.Value) cty.Value

// DecodeWith is Decode, with each of an object's own attributes amended.
func (e Encoded) DecodeWith(ty cty.Type, amend Amendment) cty.Value {
	if raw, ok := e.sensitive.(json.RawMessage); ok {
		var marks jsonValue
		_ = json.Unmarshal(raw, &marks) // State without the field has no marks.
		e.sensitive = marks
	}
	value := e.decodeUnmarked(ty, amend)
	if e.sensitive == true {
		return value.Mark(funcs.Sensitive)
	}
	return value
}

func (e Encoded) decodeUnmarked(ty cty.Type, amend Amendment) cty.Value {
	if e.unknown == true {
		return cty.UnknownVal(ty)
	}
	switch known := e.known.(type) {
	case string:
		return cty.StringVal(known)
	case bool:
		return cty.BoolVal(known)
	case float64:
		return cty.NumberFloatVal(known)
	case json.Number:
		number, _ := cty.ParseNumberVal(known.String())
		return number
	case []jsonValue:
		return e.decodeSequence(known, ty)
	case map[string]jsonValue:
		return e.decodeMapping(known, ty, amend)
	}
	if e.HasUnknown() {
		return e.decodeMapping(nil, ty, amend)
	}
	return cty.NullVal(ty)
}

func (e Encoded) decodeSequence(known []jsonValue, ty cty.Type) cty.Value {
	at := func(tree jsonValue, i int) jsonValue {
		if elements, _ := tree.([]jsonValue); i < len(elements) {
			return elements[i]
		}
		return nil
	}
	elements := make([]cty.Value, len(known))
	for i := range known {
		elementType := cty.DynamicPseudoType
		if ty.IsCollectionType() {
			elementType = ty.ElementType()
		} else if ty.IsTupleType() && i < ty.Length() {
			elementType = ty.TupleElementType(i)
		}
		elements[i] = Encoded{known[i], at(e.unknown, i), at(e.sensitive, i)}.Decode(elementType)
	}
	switch {
	case ty.IsListType() && len(elements) == 0:
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsSetType() && len(elements) == 0:
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsListType() && cty.CanListVal(elements):
		return cty.ListVal(elements)
	case ty.IsSetType() && cty.CanSetVal(elements):
		return cty.SetVal(elements)
	default:
		return cty.TupleVal(elements)
	}
}

func (e Encoded) decodeMapping(known map[string]jsonValue, ty cty.Type, amend Amendment) cty.Value {
	unknown, _ := e.unknown.(map[string]jsonValue)
	sensitive, _ := e.sensitive.(map[string]jsonValue)
	fields := make(map[string]cty.Value, len(known)+len(unknown))
	for _, names := range []map[string]jsonValue{known, unknown} {
		for name := range names {
			if _, done := fields[name]; done {
				continue
			}
			fieldType := cty.DynamicPseudoType
			if ty.IsMapType() {
				fieldType = ty.ElementType()
			} else if ty.IsObjectType() && ty.HasAttribute(name) {
				fieldType = ty.AttributeType(name)
			}
			fields[name] = amend(name, Encoded{known[name], unknown[name], sensitive[name]}.Decode(fieldType))
		}
	}
	switch {
	case ty.IsMapType() && len(fields) == 0:
		return cty.MapValEmpty(ty.ElementType())
	case ty.IsMapType() && cty.CanMapVal(fields):
		return cty.MapVal(fields)
	default:
		return cty.ObjectVal(fields)
	}
}

// Values yields every variable and resource value in the plan.
func (p *Plan) Values() iter.Seq[cty.Value] {
	return func(yield func(cty.Value) bool) {
		if p == nil {
			return
		}
		all := slices.Collect(maps.Values(p.prior))
		for _, change := range p.Changes {
			all = append(all, change.After)
		}
		for _, value := range p.Variables {
			if !yield(value) {
				return
			}
		}
		for _, encoded := range all {
			if !yield(encoded.Decode(cty.DynamicPseudoType)) {
				return
			}
		}
	}
}

// ConstantText returns a primitive constant of the plan's configuration as a string.
func ConstantText(expression *tfjson.Expression) (string, bool) {
	// terraform-json rounds these numbers, so only strings and booleans are comparable.
	switch constant := expression.ConstantValue.(type) {
	case string:
		return constant, true
	case bool:
		return strconv.FormatBool(constant), true
	default:
		return "", false
	}
}
