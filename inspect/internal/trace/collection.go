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
	var items []Item
	switch n := v.why.(type) {
	case *composite:
		items = slices.Clone(n.list())
	case *heap:
		items = slices.Clone(n.items)
	case *veil:
		items = n.items()
	case *source:
		items = n.items(v)
	case absent:
	case *choice:
		items = slices.Clone(n.list())
	default:
		if !v.IsKnown() {
			return []Item{Loose(blameless(), false)}
		}
		if v.IsNull() || ShapeOf(v.Type()) == Shapeless {
			return nil
		}
		items = listItems(v.Bare(), func(_ addr.Key, element cty.Value) Value { return Plain(element) })
	}
	for i := range items {
		item := &items[i]
		if v.Type().IsSetType() {
			item.Key = item.Value
		}
		item.Key, item.Value = item.Key.within(v), item.Value.within(v)
	}
	return items
}

func (v *veil) items() []Item {
	if behind := v.lift().behind; behind.why != nil || behind.IsKnown() {
		return behind.Items()
	}
	// What Terraform cannot know is presumed not to be empty; what we cannot know may be.
	element := Value{Value: cty.DynamicVal, why: v}
	return []Item{Loose(element, element.Tainted())}
}

func (s *source) items(v Value) []Item {
	if s.likely() == cty.NilVal || !s.likely().IsKnown() || s.likely().IsNull() || ShapeOf(s.likely().Type()) == Shapeless {
		return []Item{Loose(From(s.origin, cty.DynamicVal), s.origin.Kind == Unavailable || v.Doubted())}
	}
	likely, _ := s.likely().Unmark()
	return listItems(likely, func(_ addr.Key, element cty.Value) Value {
		return Foreseen(s.origin, cty.UnknownVal(element.Type()), element)
	})
}

type heap struct {
	shape Shape
	items []Item
	at    map[addr.Key]int
	taint [Whole + 1]verdict
}

// Collect builds a collection to put behind a Veil. A sequence is renumbered
// as far as its first loose item. In a mapping, a later item replaces an
// earlier one with the same key.
func Collect(shape Shape, items []Item) Value {
	h := &heap{shape: shape, at: map[addr.Key]int{}}
	// Nobody can tell where a generated key sorts.
	exact := shape != Sequence || len(items) == 1 || !slices.ContainsFunc(items, func(item Item) bool { return isToken(item.At) })
	replaceable := 0
	for position, item := range items {
		exact = exact && item.At != addr.NoKey && !item.Doubtful
		switch {
		case shape == Sequence && exact:
			item.At = addr.IntKey(len(h.items))
			item.Key = Plain(item.At.Value())
		case shape == Sequence:
			item.At, item.Key = addr.NoKey, blameless()
		case item.At != addr.NoKey:
			item.At = addr.StringKey(item.At.Name())
		}
		if shape == Mapping && item.At == addr.NoKey && (item.Doubtful || item.Key.Tainted()) {
			// For all we know, it has the key of any other item.
			item.Value = item.Value.DoubtIf(position < len(items)-1)
			for ; replaceable < len(h.items); replaceable++ {
				h.items[replaceable].Value = h.items[replaceable].Value.Doubt()
			}
		}
		if i, ok := h.at[item.At]; ok && item.At != addr.NoKey {
			if item.Doubtful {
				item.Value, item.Doubtful = OneOf(h.items[i].Value, item.Value), h.items[i].Doubtful
			}
			h.items[i], replaceable = item, min(replaceable, i)
			continue
		}
		h.at[item.At] = len(h.items)
		h.items = append(h.items, item)
	}
	if !exact {
		return Value{Value: cty.DynamicVal, why: h}
	}
	if shape == Sequence {
		return Tuple(ValuesOf(h.items))
	}
	fields := make(map[string]Value, len(h.items))
	for _, item := range h.items {
		fields[item.At.Name()] = item.Value
	}
	return Object(fields)
}

// ValuesOf lists the values of items, doubting those that may not be there.
func ValuesOf(items []Item) []Value {
	values := make([]Value, len(items))
	for i, item := range items {
		values[i] = item.Value.DoubtIf(item.Doubtful)
	}
	return values
}

func (h *heap) needs(_ Value, demand Demand) []Need {
	if demand != Whole {
		return nil
	}
	return Wholly(ValuesOf(h.items)...)
}

func (h *heap) element(_ Value, key addr.Key) Value {
	if h.shape == Mapping {
		key = addr.StringKey(key.Name())
	}
	// Whoever reads an element by its key presumes that it is there.
	if i, ok := h.at[key]; ok {
		return h.items[i].Value
	}
	var candidates []Value
	for _, item := range h.items {
		if item.At == addr.NoKey {
			candidates = append(candidates, item.Value.DoubtIf(item.Doubtful))
		}
	}
	if candidates == nil {
		return Missing()
	}
	return OneOf(candidates...)
}

// Pick is the element of v at a key that is not known.
func (v Value) Pick(key Value) Value {
	if at, ok := addr.KeyOf(key.Likely()); ok {
		return v.part(at)
	}
	return OneOf(ValuesOf(v.Items())...)
}
