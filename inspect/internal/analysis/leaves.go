package analysis

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Leaf is one part of a value that is not known until apply.
type Leaf struct {
	At     addr.Instance
	Path   addr.Path
	Routes []trace.Route
	// KeysWanted is set for a count or for_each, of which only the keys matter.
	KeysWanted bool
}

// Leaves traces every unknown leaf of the plan.
func Leaves(r *Result) ([]Leaf, []Notice) {
	p := r.Input.Evidence.Plan
	if p == nil {
		return nil, nil
	}
	values := Share(r, p.Changes, changeTracer)
	a := newAnalyser(r.Input, r.Eval)
	for _, name := range slices.Sorted(maps.Keys(p.Outputs)) {
		output := addr.Instance{Symbol: addr.Symbol{Kind: addr.Output, Name: name}}
		values = append(values, a.traceValue(output, p.Outputs[name]))
	}
	leaves := make([][]Leaf, len(values))
	var notices []Notice
	for i, value := range values {
		leaves[i] = value.leaves
		notices = append(notices, value.notices...)
	}
	return slices.Concat(leaves...), notices
}

// tracedValue is what comes of one resource or output of a plan.
type tracedValue struct {
	leaves  []Leaf
	notices []Notice
}

func changeTracer(r *Result) func(*plan.Change) tracedValue {
	a := newAnalyser(r.Input, r.Eval)
	return func(change *plan.Change) tracedValue { return a.traceValue(change.Addr, change.After) }
}

func (a *analyser) traceValue(at addr.Instance, encoded plan.Encoded) tracedValue {
	a.notices = nil
	leaves := a.plannedLeaves(at, encoded)
	return tracedValue{leaves, a.notices}
}

func (a *analyser) plannedLeaves(at addr.Instance, encoded plan.Encoded) []Leaf {
	if !encoded.HasUnknown() {
		return nil
	}
	var traced []Leaf
	sound := a.guard(Notice{Kind: FaultInInstance, Instance: at}, func() {
		m, decl := a.declared(at)
		switch {
		case decl == nil:
		case at.Kind == addr.Output:
			traced = a.leaves(at, nil, m.PlannedOutput(decl, encoded))
		default:
			traced = a.leaves(at, nil, m.Instance(decl, at.Key))
		}
	})
	if traced != nil {
		return traced
	}

	gap := trace.NotInCheckout
	if !sound {
		gap = trace.Fault
	}
	stop := trace.From(stopAt(at, gap)[0].Origin, cty.DynamicVal)
	return a.leaves(at, nil, trace.Reshape(encoded.Decode(cty.DynamicPseudoType), stop, nil))
}

// leaves traces each unknown part of a value that lies at path within an instance.
func (a *analyser) leaves(at addr.Instance, path addr.Path, value trace.Value) []Leaf {
	// Most have so few, and these stay off the heap.
	leaves := make([]Leaf, 0, 32)
	value.Leaves(a.isSecretKey, func(leaf addr.Path, part trace.Value) {
		routes := a.evaluator.Explain(part.Need(trace.Whole))
		if len(routes) == 0 {
			routes = stopAt(at, trace.UnexplainedValue)
		}
		leaves = append(leaves, Leaf{At: at, Path: slices.Concat(path, leaf), Routes: routes})
	})
	return append([]Leaf(nil), leaves...)
}

// isSecretKey holds for the keys of a sensitive map, unless a schema or the source shows them.
func (a *analyser) isSecretKey(collection trace.Value, key addr.Key) bool {
	if !collection.IsMarked() || !key.IsName() {
		return false
	}
	return !a.Evidence.Plan.HasAttribute(key.Name()) && !a.Tree.Shows(key.Name())
}
