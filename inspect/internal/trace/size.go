package trace

import "github.com/zclconf/go-cty/cty"

// MaxSize bounds the Size of a value that is safe to walk.
const MaxSize = 2 << 20

// bytesPerUnit makes text weigh about as much as the elements that fit in its memory.
const bytesPerUnit = 16

// Size is the work that a walk over all of v takes, or any number above MaxSize.
// A part counts each time it is used, so this can be far more than v's memory.
func (v Value) Size() int {
	if v.size > 0 {
		return int(v.size)
	}
	var m meter
	m.value(v.Value)
	return int(m)
}

// Oversized reports whether v is known to be too large, without measuring it.
func (v Value) Oversized() bool { return v.size > MaxSize }

// Measured remembers v's Size, for a value that will be used many times.
func (v Value) Measured() Value { return v.sized(v.Size()) }

func (v Value) sized(size int) Value {
	v.size = int32(min(size, MaxSize+1))
	return v
}

type meter int

func (m *meter) value(v cty.Value) {
	v, _ = v.Unmark()
	ty := v.Type()
	switch {
	case !v.IsKnown() || v.IsNull() || ty.IsCollectionType() && v.LengthInt() == 0:
		m.typ(ty)
	case ty == cty.String:
		*m += meter(1 + len(v.AsString())/bytesPerUnit)
	case ShapeOf(ty) == Shapeless:
		*m++
	case ty.IsObjectType():
		*m++
		// Elements would sort them.
		for name := range ty.AttributeTypes() {
			m.value(v.GetAttr(name))
			if *m > MaxSize {
				return
			}
		}
	default:
		*m++
		for _, element := range v.Elements() {
			m.value(element)
			if *m > MaxSize {
				return
			}
		}
	}
}

// typ measures a type, which can double although its value stays unknown.
func (m *meter) typ(ty cty.Type) {
	*m++
	switch {
	case *m > MaxSize:
	case ty.IsCollectionType():
		m.typ(ty.ElementType())
	case ty.IsTupleType():
		for _, element := range ty.TupleElementTypes() {
			m.typ(element)
		}
	case ty.IsObjectType():
		for _, attribute := range ty.AttributeTypes() {
			m.typ(attribute)
		}
	}
}
