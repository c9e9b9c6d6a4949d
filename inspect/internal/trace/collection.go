package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Item is one element of a collection.
type Item struct {
	// At is the element's key or position; NoKey means that it cannot be told,
	// and the item may then stand for any number of elements.
	At addr.Key
	// Key is what a for expression binds as the key.
	Key, Value Value
	// Doubtful marks an element that may not be there at all.
	Doubtful bool
}

// IsUnsure reports whether the item's place cannot be told, or it may not be there.
func (item Item) IsUnsure() bool { return item.At == addr.NoKey || item.Doubtful }

// Loose is an item whose place in its collection cannot be told.
func Loose(v Value, doubtful bool) Item {
	return Item{Key: blameless(), Value: v, Doubtful: doubtful}
}

// Shape tells objects and maps from tuples, lists and sets.
type Shape uint8

// The shapes.
const (
	// Shapeless is a primitive, or an unknown value that shows no shape.
	Shapeless Shape = iota
	Sequence
	Mapping
)

// ShapeOf returns the shape of a type.
func ShapeOf(ty cty.Type) Shape {
	switch {
	case ty.IsObjectType() || ty.IsMapType():
		return Mapping
	case ty.IsTupleType() || ty.IsListType() || ty.IsSetType():
		return Sequence
	default:
		return Shapeless
	}
}

// Shape is the shape of v, or of what lies behind it.
func (v Value) Shape() Shape {
	if shape := ShapeOf(v.Type()); shape != Shapeless || v.Type() != cty.DynamicPseudoType {
		return shape
	}
	switch n := v.why.(type) {
	case *veil:
		return v.core().Shape()
	case *heap:
		return n.shape
	case *source:
		if n.likely() != cty.NilVal {
			return ShapeOf(n.likely().Type())
		}
	case *choice:
		return n.shape
	}
	return Shapeless
}

// Items lists the elements of v. For an unknown collection they are the ones it
// would have if its Surface were known.
func (v Value) Items() []Item {
	items := slices.Clone(v.sharedItems())
	for i := range items {
		item := &items[i]
		if v.Type().IsSetType() {
			item.Key = item.Value
		}
		item.Key = item.Key.within(v)
		item.Value = item.Value.within(v)
	}
	return items
}

// sharedItems is Items without the way through v. They must not be changed.
func (v Value) sharedItems() []Item {
	switch n := v.why.(type) {
	case *composite:
		return n.list()
	case *heap:
		return n.items
	case *veil:
		return n.items()
	case *source:
		return n.items(v)
	case absent:
		return nil
	case *choice:
		return n.list()
	}
	if !v.IsKnown() {
		return []Item{Loose(blameless(), false)}
	}
	if v.IsNull() || ShapeOf(v.Type()) == Shapeless {
		return nil
	}
	return listItems(v.Bare(), func(_ addr.Key, element cty.Value) Value { return Plain(element) })
}

// ValuesOf lists the values of items, doubting those that may not be there.
func ValuesOf(items []Item) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = item.Value.DoubtIf(item.Doubtful)
	}
	return values
}
