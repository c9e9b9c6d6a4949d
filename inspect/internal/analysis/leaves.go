package analysis

import (
	"maps"
	"slices"
	"sync"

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
	a := newAnalyser(r.Input, r.Eval)
	found, isDone := a.leavesInHalves(p.Changes)
	if !isDone {
		found = a.leavesOf(p.Changes)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Outputs)) {
		output := addr.Instance{Symbol: addr.Symbol{Kind: addr.Output, Name: name}}
		found = append(found, a.plannedLeaves(output, p.Outputs[name]))
	}
	return slices.Concat(found...), a.notices
}

// manyChanges are worth a second core, though what both halves need is then evaluated twice.
const manyChanges = 400

// leavesInHalves is leavesOf on two cores, where that pays and can be done.
func (a *analyser) leavesInHalves(changes []*plan.Change) (leaves [][]Leaf, isDone bool) {
	if len(changes) < manyChanges {
		return nil, false
	}
	var halves [2]*analyser
	for i := range halves {
		fork, ok := a.evaluator.Fork()
		if !ok {
			return nil, false
		}
		halves[i] = newAnalyser(a.Input, fork)
		halves[i].Tree = fork.Tree
	}
	var found [2][][]Leaf
	var running sync.WaitGroup
	for i, part := range [2][]*plan.Change{changes[:len(changes)/2], changes[len(changes)/2:]} {
		fault := Notice{Kind: FaultInInstance, Instance: part[0].Addr}
		running.Go(func() { halves[i].guard(fault, func() { found[i] = halves[i].leavesOf(part) }) })
	}
	running.Wait()
	for _, half := range halves {
		a.evaluator.Join(half.evaluator)
		a.notices = append(a.notices, half.notices...)
	}
	return slices.Concat(found[:]...), true
}

// leavesOf lists those of each change.
func (a *analyser) leavesOf(changes []*plan.Change) [][]Leaf {
	found := make([][]Leaf, len(changes))
	for i, change := range changes {
		found[i] = a.plannedLeaves(change.Addr, change.After)
	}
	return found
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
