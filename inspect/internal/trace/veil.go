package trace

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

type veil struct {
	resolve func() ([]Need, Value)
	causes  []Need
	behind  Value
	parts   map[addr.Key]Value

	// What lies behind all the veils is remembered, or a long chain would take quadratic time.
	taint        [Whole + 1]verdict
	likely, core Value
}

// Veil is an unknown value. When asked, resolve gives the causes that hide it,
// and the value that lies behind them, or the zero Value if that adds nothing.
func Veil(unknown cty.Value, resolve func() (causes []Need, behind Value)) Value {
	return Value{Value: unknown, why: &veil{resolve: resolve}}
}

// Because is a Veil with nothing behind it.
func Because(unknown cty.Value, causes ...Need) Value {
	return Veil(unknown, func() ([]Need, Value) { return causes, Value{} })
}

func (v *veil) lift() *veil {
	if resolve := v.resolve; resolve != nil {
		v.resolve, v.behind = nil, blameless()
		causes, behind := resolve()
		if v.causes = causes; behind.Value != cty.NilVal {
			v.behind = behind
		}
	}
	return v
}

// Unveil splits an unknown value into the causes that hide it and what lies
// behind them. It fails for any other value, such as an origin.
func (v Value) Unveil() (causes []Need, behind Value, ok bool) {
	n, ok := v.why.(*veil)
	if !ok || v.IsKnown() {
		return nil, v, false
	}
	for _, cause := range n.lift().causes {
		causes = append(causes, cause.Value.within(v).Need(cause.Demand))
	}
	return causes, n.behind.within(v), true
}

// core is the first value behind v that is not a veil, without the way there.
func (v Value) core() Value {
	n, ok := v.why.(*veil)
	if !ok {
		return v
	}
	if n.core.Value == cty.NilVal {
		if n.core = n.lift().behind.core(); n.core.why == nil && n.core.Type() == cty.DynamicPseudoType && !n.core.IsKnown() {
			n.core = Plain(cty.UnknownVal(n.behind.Type()))
		}
	}
	return n.core
}

func (v *veil) needs(_ Value, demand Demand) []Need {
	v.lift()
	return append(v.causes[:len(v.causes):len(v.causes)], v.behind.Need(demand))
}

func (v *veil) element(_ Value, key addr.Key) Value {
	part, ok := v.parts[key]
	if !ok {
		if v.parts == nil {
			v.parts = map[addr.Key]Value{}
		}
		part = Veil(cty.DynamicVal, func() ([]Need, Value) { return v.lift().causes, v.behind.part(key) })
		v.parts[key] = part
	}
	return part
}

// choice is one of its options. An origin is certain only if every option has it.
type choice struct {
	options []Value

	shape Shape
	items []Item
	taint [Whole + 1]verdict
}

// OneOf is a value that is one of options, where nothing tells which.
func OneOf(options ...Value) Value {
	if len(options) == 1 {
		return options[0]
	}
	for _, option := range options {
		if option.why != nil {
			c := &choice{options: options}
			for i := 0; i < len(options) && c.shape == Shapeless; i++ {
				c.shape = options[i].Shape()
			}
			return Value{Value: cty.DynamicVal, why: c}
		}
	}
	return blameless()
}

// Undecided reports whether v is one of several values.
func (v Value) Undecided() bool {
	_, ok := v.why.(*choice)
	return ok
}

// list has the items of every option, but once only: options often share them,
// and a chain of choices would double them at each link.
func (c *choice) list() []Item {
	if c.items != nil {
		return c.items
	}
	type identity struct {
		key, value node
		name, text addr.Key
	}
	seen := map[identity]bool{}
	for _, option := range c.options {
		for _, item := range option.Items() {
			id := identity{key: item.Key.why, value: item.Value.why}
			id.name, _ = addr.KeyOf(item.Key.Value)
			if id.text, _ = addr.KeyOf(item.Value.Value); !seen[id] {
				seen[id], c.items = true, append(c.items, Item{Key: item.Key, Value: item.Value, Doubtful: true})
			}
		}
	}
	return c.items
}

func (c *choice) needs(_ Value, demand Demand) []Need {
	needs := make([]Need, len(c.options))
	for i, option := range c.options {
		needs[i] = option.Need(demand)
	}
	return needs
}

func (c *choice) element(_ Value, key addr.Key) Value {
	parts := make([]Value, len(c.options))
	for i, option := range c.options {
		parts[i] = option.part(key)
	}
	return OneOf(parts...)
}

// absent is an element that the value behind a veil does not have.
type absent struct{}

// Missing is what lies behind an unknown that will turn out to be an error.
func Missing() Value { return Value{Value: cty.DynamicVal, why: absent{}} }

func (absent) needs(Value, Demand) []Need { return nil }

func (absent) element(v Value, _ addr.Key) Value { return Value{Value: v.Value, why: absent{}} }

// Absent reports whether reading v will fail once its causes are known.
func (v Value) Absent() bool {
	return v.core().why == absent{}
}

func keep(cause Need, behind Value) func() ([]Need, Value) {
	return func() ([]Need, Value) { return []Need{cause}, behind }
}
