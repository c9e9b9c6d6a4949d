package eval

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/facts"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// derived explains a planned attribute that the provider would have filled in,
// had the arguments it is made from been known.
func (r *resource) derived(name string, planned cty.Value) (trace.Value, bool) {
	field := r.untyped().field(name)
	if field == nil || planned.IsKnown() {
		return trace.Value{}, false
	}
	var causes []trace.Need
	for _, argument := range field.From {
		if !r.decl.Lifecycle.Ignores(addr.Path{addr.StringKey(argument)}) || r.e.FateOf(r.at) == Created {
			causes = append(causes, trace.Wholly(r.given(argument))...)
		}
	}
	if len(r.e.Causes(causes...)) == 0 {
		return trace.Value{}, false
	}
	behind := r.given(name)
	if field.Elements != nil {
		behind = r.elements(field.Elements, r.computed(name, cty.UnknownVal(cty.String), false))
	} else if behind.IsNull() {
		behind = trace.Value{}
	}
	return trace.Veil(planned, func() ([]trace.Need, trace.Value) { return causes, behind }), true
}

// told predicts an attribute of in that is not given, from the facts.
func (p prediction) told(name string, field *facts.Field, in layout) trace.Value {
	top := cmp.Or(in.top, name)
	ty := in.typeOf(name)
	if field.Elements != nil && p.fate == Created {
		return p.partlyFilled(name, field.Elements, ty)
	}
	switch p.unsetIn(field) {
	case facts.Unknown:
		return p.unset(top, ty)
	case facts.Untold:
		return p.presumed(name, ty, in)
	case facts.Null, facts.Constant:
		// The state may hold another value, and a schema of another version another type.
		if constant, err := convert.Convert(field.DefaultValue(), ty); err == nil && p.fate == Created {
			return trace.Plain(constant)
		}
	case facts.Filled:
		if p.fate != Unchanged && in.top == "" {
			if derived, ok := p.derived(name, cty.UnknownVal(ty)); ok {
				return derived
			}
		}
	}
	return p.unseen(top, ty)
}

func (p prediction) partlyFilled(name string, elements *facts.Elements, ty cty.Type) trace.Value {
	for argument, wanted := range elements.When {
		if given := p.given(argument).Bare(); given.IsKnown() && !given.RawEquals(cty.StringVal(wanted)) {
			return p.unset(name, ty)
		}
	}
	return p.elements(elements, p.unset(name, cty.String))
}

// unsetIn says what becomes of a field, given the resource's arguments.
func (p prediction) unsetIn(field *facts.Field) facts.Unset {
	isGiven := func(argument string) bool {
		value := p.given(argument).Bare()
		return !likeNull(value) && !value.RawEquals(cty.False)
	}
	switch {
	case field.Elements != nil, slices.ContainsFunc(field.FilledBy, isGiven):
		return facts.Filled
	case slices.ContainsFunc(field.UntoldBy, isGiven):
		return facts.Untold
	default:
		return field.Unset
	}
}

func (r *resource) elements(elements *facts.Elements, computed trace.Value) trace.Value {
	b := builder{shape: trace.Sequence}
	seen := map[addr.Key]bool{}
	for _, argument := range elements.Arguments {
		given := r.given(argument)
		items := []trace.Item{placed(given, false)}
		if given.IsNull() || given.Shape() == trace.Sequence {
			items = given.Items()
			b.depend(given)
		}
		for _, item := range items {
			b.depend(item.Value.DoubtIf(item.Doubtful))
			key, known := addr.KeyOf(item.Value.Value)
			if known && seen[key] {
				continue
			}
			seen[key] = true
			fields := map[string]trace.Value{elements.Known: item.Value}
			for _, field := range elements.Computed {
				fields[field] = computed
			}
			item.Value = trace.Object(fields)
			b.items = append(b.items, item)
		}
	}
	return convertTo(b.build(), cty.Set(cty.DynamicPseudoType), nil, nil)
}
