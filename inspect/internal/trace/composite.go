package trace

import (
	"github.com/hashicorp/hcl/v2"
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

	children map[addr.Key]Value
	items    []Item
	unknowns []Need
	taint    [Whole + 1]verdict
	likely   Value
}

// Compose explains a known collection element by element, when asked.
func Compose(collection cty.Value, explain Explainer) Value {
	if collection.IsWhollyKnown() {
		return Plain(collection)
	}
	return compose(collection, explain)
}

func compose(collection cty.Value, explain Explainer) Value {
	bare, _ := collection.Unmark()
	return Value{Value: collection, why: &composite{value: bare, explain: explain}}
}

// Tuple is a tuple of values.
func Tuple(elements []Value) Value {
	values, explained, size := make([]cty.Value, len(elements)), false, 1
	for i, element := range elements {
		values[i], explained, size = element.Value, explained || element.why != nil, size+element.Size()
	}
	if !explained {
		return Plain(cty.TupleVal(values)).sized(size)
	}
	return compose(cty.TupleVal(values), func(key addr.Key, _ cty.Value) Value {
		i, _ := key.Int()
		return elements[i]
	}).sized(size)
}

// Object is an object of values.
func Object(fields map[string]Value) Value {
	values, explained, size := make(map[string]cty.Value, len(fields)), false, 1
	for name, field := range fields {
		values[name], explained, size = field.Value, explained || field.why != nil, size+field.Size()
	}
	if !explained {
		return Plain(cty.ObjectVal(values)).sized(size)
	}
	return compose(cty.ObjectVal(values), func(key addr.Key, _ cty.Value) Value { return fields[key.Name()] }).sized(size)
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

func (c *composite) child(key addr.Key, element cty.Value) Value {
	child, ok := c.children[key]
	if !ok {
		if c.children == nil {
			c.children = map[addr.Key]Value{}
		}
		child = c.explain(key, element)
		child.Value = element
		c.children[key] = child
	}
	return child
}

func (c *composite) list() []Item {
	if c.items == nil {
		c.items = listItems(c.value, c.child)
	}
	return c.items
}

func listItems(collection cty.Value, explain Explainer) []Item {
	items := make([]Item, 0, collection.LengthInt())
	isSet := collection.Type().IsSetType()
	for key, element := range collection.Elements() {
		item := Item{At: addr.IntKey(len(items)), Key: Plain(key)}
		if !isSet && key.Type() == cty.String {
			item.At = addr.StringKey(key.AsString())
		}
		if item.Value = explain(item.At, element); isSet {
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

// index applies key as HCL does, and returns it in the collection's own form.
func index(collection cty.Value, key addr.Key) (cty.Value, addr.Key, bool) {
	ty := collection.Type()
	if ty.IsObjectType() || ty.IsMapType() {
		key = addr.StringKey(key.Name())
	} else if i, ok := key.Int(); ok {
		key = addr.IntKey(i)
	}
	if ty.IsObjectType() && !collection.IsNull() {
		if !ty.HasAttribute(key.Name()) {
			return cty.DynamicVal, key, false
		}
		return collection.GetAttr(key.Name()), key, true
	}
	element, diags := hcl.Index(collection, key.Value(), nil)
	return element, key, !diags.HasErrors()
}

// Index returns the attribute or element at key, if the language allows it.
func (v Value) Index(key addr.Key) (Value, bool) {
	if c, ok := v.why.(*composite); ok {
		element, ok := c.lookup(key)
		return element.within(v), ok
	}
	element, _, ok := index(v.Bare(), key)
	if !ok || v.why == nil {
		return Plain(element).within(v), ok
	}
	return v.why.element(v, key).unknownAs(element).within(v), true
}

// part is Index for a value behind a veil, where a miss is not an error.
func (v Value) part(key addr.Key) Value {
	if _, solid := v.why.(*composite); solid || v.why == nil {
		if v.IsKnown() && v.Type().IsSetType() && !v.IsNull() {
			// Only a conversion that we did not see can have let a set be indexed.
			return inSetOrder(v.Items()).part(key)
		}
		if element, ok := v.Index(key); ok {
			return element
		}
		return Missing()
	}
	return v.why.element(v, key).within(v)
}

// unknownAs makes v, which may be known in part, explain an unknown value.
func (v Value) unknownAs(unknown cty.Value) Value {
	if _, solid := v.why.(*composite); solid || v.why == nil {
		return Veil(unknown, func() ([]Need, Value) { return nil, v })
	}
	return v.As(unknown)
}
