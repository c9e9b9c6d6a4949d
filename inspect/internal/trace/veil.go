package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

type veil struct {
	resolve func() ([]Need, Value)
	causes  []Need
	behind  Value
	parts   map[addr.Key]Value
	member  Value
	// barren is set if no origin lies behind the veil, so that a search need not lift it.
	barren bool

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

// Computed is a Veil over a result that keeps no part of its causes, such as a string. When asked,
// likely gives what that will be: a value with nothing to explain, Missing or the zero Value.
func Computed(unknown cty.Value, causes []Need, likely func() Value) Value {
	resolve := func() ([]Need, Value) { return causes, likely() }
	return Value{Value: unknown, why: &veil{resolve: resolve, causes: causes, barren: true}}
}

// lift resolves the veil, once. While that runs, nothing seems to lie behind it.
func (v *veil) lift() *veil {
	resolve := v.resolve
	if resolve == nil {
		return v
	}
	v.resolve = nil
	v.behind = blameless()
	causes, behind := resolve()
	v.causes = causes
	if behind.Value != cty.NilVal {
		v.behind = behind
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
		n.core = n.lift().behind.core()
		if n.core.why == nil && n.core.Type() == cty.DynamicPseudoType && !n.core.IsKnown() {
			n.core = Plain(cty.UnknownVal(n.behind.Type()))
		}
	}
	return n.core
}

func (v *veil) needs(_ Value, demand Demand) []Need {
	if v.barren {
		return v.causes
	}
	v.lift()
	return append(slices.Clip(v.causes), v.behind.Need(demand))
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

func keep(cause Need, behind Value) func() ([]Need, Value) {
	return func() ([]Need, Value) { return []Need{cause}, behind }
}

func (v *veil) items() []Item {
	if behind := v.lift().behind; behind.why != nil || behind.IsKnown() {
		return behind.Items()
	}
	// What Terraform cannot know is presumed not to be empty; what we cannot know may be.
	element := v.anyElement()
	return []Item{Loose(element, element.Tainted())}
}

// anyElement stands for every element, where no more than a type lies behind the veil.
func (v *veil) anyElement() Value {
	if v.member.why == nil {
		ty := cty.DynamicPseudoType
		if v.behind.Type().IsCollectionType() {
			ty = v.behind.Type().ElementType()
		}
		v.member = Veil(cty.DynamicVal, func() ([]Need, Value) { return v.causes, Plain(cty.UnknownVal(ty)) })
	}
	return v.member
}
