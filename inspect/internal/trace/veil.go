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
	taint   [Whole + 1]verdict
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
}

// OneOf is a value that is one of options, where nothing tells which.
func OneOf(options ...Value) Value {
	for _, option := range options {
		if option.why != nil {
			if len(options) == 1 {
				return option
			}
			return Value{Value: cty.DynamicVal, why: &choice{options}}
		}
	}
	return blameless()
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

func (absent) needs(Value, Demand) []Need { return nil }

func (absent) element(v Value, _ addr.Key) Value { return Value{Value: v.Value, why: absent{}} }

// Absent reports whether reading v will fail once its causes are known.
func (v Value) Absent() bool {
	if n, ok := v.why.(*veil); ok {
		return n.lift().behind.Absent()
	}
	return v.why == absent{}
}
