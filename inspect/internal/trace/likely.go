package trace

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Likely is what v may be presumed to be after apply: enough to tell that a
// new id is not empty, and so which branch is taken. It is unknown, and never
// a guess, where that depends on something unavailable.
func (v Value) Likely() cty.Value {
	if v.why != nil && v.Tainted() {
		return cty.DynamicVal
	}
	likely, _ := v.likely().UnmarkDeep()
	return likely
}

// LikelyBool is Likely for a condition.
func (v Value) LikelyBool() (value, decided bool) {
	likely := v.Likely()
	if !likely.IsKnown() || likely.IsNull() || likely.Type() != cty.Bool {
		return false, false
	}
	return likely.True(), true
}

func (v Value) likely() cty.Value {
	switch n := v.why.(type) {
	case nil:
		return v.Value
	case *source:
		if n.likely != cty.NilVal {
			return n.likely
		}
		if v.Type() == cty.DynamicPseudoType {
			return cty.UnknownVal(cty.String).RefineNotNull()
		}
		return v.Bare().RefineNotNull()
	case *veil:
		return n.lift().behind.likely()
	case *composite:
		return n.likely()
	default:
		return cty.DynamicVal
	}
}

func (c *composite) likely() cty.Value {
	fields, elements := map[string]cty.Value{}, []cty.Value{}
	for _, item := range c.list() {
		if item.At.IsName() {
			fields[item.At.Name()] = item.Value.likely()
		} else {
			elements = append(elements, item.Value.likely())
		}
	}
	switch ty := c.value.Type(); {
	case ShapeOf(ty) == Mapping:
		return cty.ObjectVal(fields)
	case ty.IsSetType() && len(elements) > 0 && cty.CanSetVal(elements):
		return cty.SetVal(elements)
	default:
		return cty.TupleVal(elements)
	}
}

type verdict uint8

const (
	undecided verdict = iota
	clean
	tainted
)

// Tainted reports whether v depends on something that Terraform may know and
// we do not.
func (v Value) Tainted() bool { return v.Need(Whole).Tainted() }

// Tainted reports whether the demanded part depends on something that
// Terraform may know and we do not.
func (n Need) Tainted() bool {
	v := n.Value
	if v.why == nil {
		return false
	}
	memo := new(verdict)
	switch node := v.why.(type) {
	case *source:
		return v.doubtful || node.origin.Kind == Unavailable
	case *veil:
		memo = &node.taint[n.demand()]
	case *composite:
		memo = &node.taint[n.demand()]
	}
	if *memo == undecided {
		*memo = clean
		for _, next := range v.why.needs(v, n.demand()) {
			if next.Tainted() {
				*memo = tainted
				break
			}
		}
	}
	return *memo == tainted || v.doubtful && (n.demand() == Whole || !v.IsKnown())
}

// demand accounts for a set's keys being its elements.
func (n Need) demand() Demand {
	if n.Demand == Keys && n.Value.Type().IsSetType() {
		return Whole
	}
	return n.Demand
}

// Leaves calls f for each unknown part of v that has no known part itself.
// It treats a collection as one leaf where whole says so.
func (v Value) Leaves(whole func(collection Value, key addr.Key) bool, f func(addr.Path, Value)) {
	v.leaves(nil, whole, f)
}

func (v Value) leaves(path addr.Path, whole func(Value, addr.Key) bool, f func(addr.Path, Value)) {
	if !v.IsKnown() {
		f(path, v)
		return
	}
	if v.why == nil {
		return
	}
	items := v.Items()
	for _, item := range items {
		if item.Value.why != nil && whole(v, item.At) {
			f(path, v)
			return
		}
	}
	for _, item := range items {
		if item.Value.why != nil || !item.Value.IsKnown() {
			item.Value.leaves(path.With(item.At), whole, f)
		}
	}
}
