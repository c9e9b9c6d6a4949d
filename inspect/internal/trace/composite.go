package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Explainer explains the element of a collection at key. A set's elements are
// numbered in cty's order.
type Explainer func(key addr.Key, element cty.Value) Value

type composite struct {
	value   cty.Value
	explain Explainer
	named   func(name string) (Value, bool)
	// stored is set if explain only looks its answers up, so that they need no remembering.
	stored bool

	// children are the elements that were asked for before all were listed in items.
	children map[addr.Key]Value
	items    []Item
	unknowns []Need
	taint    [Whole + 1]verdict
	likely   Value
}

// Compose explains a known collection element by element, when asked.
func Compose(collection cty.Value, explain Explainer) Value {
	if IsWhollyKnown(collection) {
		return Plain(collection)
	}
	return compose(collection, explain)
}

// IsWhollyKnown is cty's, without the sorting of each object's attributes.
func IsWhollyKnown(v cty.Value) bool {
	if !v.Type().IsObjectType() || !v.IsKnown() || v.IsNull() {
		return v.IsWhollyKnown()
	}
	for name := range v.Type().AttributeTypes() {
		if !IsWhollyKnown(v.GetAttr(name)) {
			return false
		}
	}
	return true
}

func compose(collection cty.Value, explain Explainer) Value {
	bare, _ := collection.Unmark()
	return Value{Value: collection, why: &composite{value: bare, explain: explain}}
}

// gather is compose for a collection that is made of its elements' values.
func gather(collection cty.Value, element Explainer) Value {
	return Value{Value: collection, why: &composite{value: collection, explain: element, stored: true}}
}

// Tuple is a tuple of values. It keeps the slice.
func Tuple(elements []Value) Value {
	values := make([]cty.Value, len(elements))
	explained := false
	size := 1
	for i, element := range elements {
		elements[i] = element.Measured()
		values[i] = element.Value
		explained = explained || element.Explained()
		size += elements[i].Size()
	}
	if !explained {
		return Plain(cty.TupleVal(values)).sized(size)
	}
	return gather(cty.TupleVal(values), func(key addr.Key, _ cty.Value) Value {
		i, _ := key.Int()
		return elements[i]
	}).sized(size)
}

// Object is an object of values.
func Object(fields map[string]Value) Value {
	values := make(map[string]cty.Value, len(fields))
	explained := false
	size := 1
	for name, field := range fields {
		values[name] = field.Value
		explained = explained || field.Explained()
		size += field.Size()
	}
	if !explained {
		return Plain(cty.ObjectVal(values)).sized(size)
	}
	explain := func(key addr.Key, _ cty.Value) Value { return fields[key.Name()] }
	return gather(cty.ObjectVal(values), explain).sized(size)
}

// OpenObject is an Object whose attributes cannot all be listed. Reading an
// attribute by name asks named first.
func OpenObject(fields map[string]Value, named func(name string) (Value, bool)) Value {
	object := Object(fields)
	if object.why == nil {
		object = compose(object.Value, func(_ addr.Key, field cty.Value) Value { return Plain(field) })
	}
	object.why.(*composite).named = named
	return object
}

// child explains an element once, so that a search knows it again.
func (c *composite) child(key addr.Key, element cty.Value) Value {
	if i, listed := slices.BinarySearchFunc(c.items, key, Item.compareKey); listed {
		return c.items[i].Value
	}
	child := c.explained(key, element)
	if !c.stored {
		if c.children == nil {
			c.children = map[addr.Key]Value{}
		}
		c.children[key] = child
	}
	return child
}

func (item Item) compareKey(key addr.Key) int { return item.At.Compare(key) }

func (c *composite) explained(key addr.Key, element cty.Value) Value {
	child, ok := c.children[key]
	if !ok {
		child = c.explain(key, element)
		child.Value = element
	}
	return child
}

func (c *composite) list() []Item {
	if c.items == nil {
		c.items = listItems(c.value, c.explained)
	}
	return c.items
}

// listItems lists them in the order of their keys.
func listItems(collection cty.Value, explain Explainer) []Item {
	items := make([]Item, 0, collection.LengthInt())
	isSet := collection.Type().IsSetType()
	for key, element := range collection.Elements() {
		item := Item{At: addr.IntKey(len(items)), Key: Plain(key)}
		if !isSet && key.Type() == cty.String {
			item.At = addr.StringKey(key.AsString())
		}
		item.Value = explain(item.At, element)
		if isSet {
			item.Key = item.Value
		}
		items = append(items, item)
	}
	return items
}

func (c *composite) needs(_ Value, demand Demand) []Need {
	if demand != Whole {
		return nil
	}
	if c.unknowns == nil {
		for _, item := range c.list() {
			c.unknowns = append(c.unknowns, Wholly(item.Value)...)
		}
	}
	return c.unknowns
}

func (c *composite) element(_ Value, key addr.Key) Value {
	element, _ := c.lookup(key)
	return element
}

func (c *composite) lookup(key addr.Key) (Value, bool) {
	if c.named != nil && key.IsName() {
		if value, ok := c.named(key.Name()); ok {
			return value, true
		}
	}
	element, key, ok := index(c.value, key)
	if !ok {
		return blameless(), false
	}
	return c.child(key, element), true
}
