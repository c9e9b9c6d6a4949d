package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/facts"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// planned explains the unknown parts of a value from the plan.
func (r *resource) planned(encoded plan.Encoded) trace.Value {
	value := encoded.DecodeWith(r.valueType(), r.restore)
	if !encoded.HasUnknown() || !value.IsKnown() || !value.Type().IsObjectType() {
		return trace.Plain(value)
	}
	return trace.Compose(value, r.plannedAttribute)
}

// restore gives an unknown attribute what Terraform knew of it and JSON has lost.
func (r *resource) restore(name string, planned cty.Value) cty.Value {
	switch {
	case planned.IsKnown():
		return planned
	case r.neverNull(name):
		return r.e.evidence.Dialect.result(planned.RefineNotNull())
	case r.schema == nil && planned.Type() == cty.DynamicPseudoType:
		return cty.UnknownVal(facts.GuessType(name)).WithSameMarks(planned)
	default:
		return planned
	}
}

func (r *resource) plannedAttribute(key addr.Key, planned cty.Value) trace.Value {
	if trace.IsWhollyKnown(planned) {
		return trace.Plain(planned)
	}
	name := key.Name()
	if derived, ok := r.derived(name, planned); ok {
		return derived
	}
	return reconcile(planned, r.given(name), func(unknown cty.Value, given trace.Value) trace.Value {
		if !given.IsNull() && r.neverComputes(name) {
			return disputed(r.at, name, unknown)
		}
		return r.computed(name, unknown, false)
	})
}

// neverComputes reports whether the schema leaves every part of an attribute to the configuration.
func (r *resource) neverComputes(name string) bool {
	if r.schema == nil {
		return false
	}
	attr := r.schema.Attributes[name]
	return attr != nil && !attr.Computed && attr.AttributeNestedType == nil
}

func disputed(at addr.Instance, name string, unknown cty.Value) trace.Value {
	return unavailable(at, name, trace.UnknownOnlyInPlan, cty.DynamicPseudoType).As(unknown)
}

// PlannedOutput explains the unknown parts of a root output as the plan has it.
func (m *Module) PlannedOutput(decl *config.Decl, encoded plan.Encoded) trace.Value {
	given := m.Value(decl)
	return reconcile(encoded.Decode(given.Type()), given, func(unknown cty.Value, _ trace.Value) trace.Value {
		return disputed(m.Addr.Instance(decl.Symbol, addr.NoKey), "", unknown)
	})
}

// unexplained explains a planned unknown whose configuration, given, is not unknown.
type unexplained func(unknown cty.Value, given trace.Value) trace.Value

// reconcile explains a planned value by the configuration that was given for it.
func reconcile(planned cty.Value, given trace.Value, otherwise unexplained) trace.Value {
	switch {
	case planned.IsKnown():
		return reconcileElements(planned, alignBlocks(trace.ShapeOf(planned.Type()), given), otherwise)
	case !given.Explained():
		return otherwise(planned, given)
	case given.IsKnown():
		// Many providers cannot hold a collection with an unknown part.
		return trace.Veil(planned, func() ([]trace.Need, trace.Value) { return trace.Wholly(given), given })
	default:
		return given.As(planned)
	}
}

func reconcileElements(planned cty.Value, given trace.Value, otherwise unexplained) trace.Value {
	var paired []trace.Value
	return trace.Compose(planned, func(key addr.Key, element cty.Value) trace.Value {
		if element.IsWhollyKnown() {
			return trace.Plain(element)
		}
		part, found := given.Index(key)
		if !key.IsName() && (!found || !planned.Type().IsListType()) {
			if paired == nil {
				paired = pair(planned, given)
			}
			position, _ := key.Int()
			part = paired[position]
			found = true
		}
		if !found || !part.Explained() && !part.IsKnown() {
			part = trace.Plain(cty.NullVal(cty.DynamicPseudoType))
		}
		return reconcile(element, part, otherwise)
	})
}

// alignBlocks bridges the two ways to write a single nested block: we evaluate
// one to a tuple, JSON syntax may give an object, and the schema may want either.
func alignBlocks(want trace.Shape, given trace.Value) trace.Value {
	if !given.IsKnown() || given.IsNull() || trace.ShapeOf(given.Type()) == want {
		return given
	}
	if items := given.Items(); want == trace.Mapping && len(items) == 1 {
		return items[0].Value
	}
	if want == trace.Sequence && given.Shape() == trace.Mapping {
		return trace.Tuple([]trace.Value{given})
	}
	return given
}
