package prove

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/cycle"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
)

// rehearsal is the original and the patched configuration, both evaluated to the end.
type rehearsal struct {
	before, after *world
	// rekeyed holds the blocks whose instances have other addresses after the patch.
	rekeyed map[addr.Object]bool
}

// rehearse returns an error if the patch changes what the configuration means.
func rehearse(original, patched *analysis.Result) (*rehearsal, error) {
	for _, node := range original.Eval.Graph.Nodes() {
		if node.IsResource() && patched.Tree.Decl(node.Object) == nil {
			return nil, fmt.Errorf("it removes %s", node)
		}
	}
	// In a loop the original cannot be evaluated everywhere, and those rules only move expressions about.
	looped := len(cycle.Find(original.Eval.Graph)) > 0
	r := newRehearsal(original, patched, distinct)
	if err := r.compare(looped); err != nil {
		return nil, err
	}
	if err := r.checkDormant(patched); err != nil {
		return nil, err
	}
	if err := newRehearsal(original, patched, reversed).compare(looped); err != nil {
		return nil, fmt.Errorf("if the ids sorted differently, %w", err)
	}
	// Computed values other than ids may coincide, and then a set would have merged them.
	if err := newRehearsal(original, patched, coinciding).compare(true); err != nil {
		return nil, fmt.Errorf("if two computed values were equal, %w", err)
	}
	return r, nil
}

func newRehearsal(original, patched *analysis.Result, cast casting) *rehearsal {
	r := &rehearsal{rekeyed: map[addr.Object]bool{}}
	// Stand-ins depend on which blocks are rekeyed, and keys on stand-ins, so repeat until both settle.
	for settled := false; !settled; {
		r.before = newWorld(original, original.Evidence, cast, maps.Clone(r.rekeyed))
		r.after = newWorld(patched, original.Evidence, cast, maps.Clone(r.rekeyed))
		var changed []addr.Object
		for _, object := range r.before.order {
			if !r.rekeyed[object] && !slices.Equal(r.before.instances[object], r.after.instances[object]) {
				changed = append(changed, object)
			}
		}
		// A block behind a rekeyed one may only seem rekeyed, until that one's stand-ins agree.
		for _, object := range changed {
			upstream := original.Eval.Graph.Upstream(refgraph.Node{Object: object})
			if !slices.ContainsFunc(changed, func(o addr.Object) bool { return o != object && upstream[refgraph.Node{Object: o}] }) {
				r.rekeyed[object] = true
			}
		}
		settled = len(r.rekeyed) == len(r.before.rekeyed)
	}
	return r
}

func (r *rehearsal) compare(mayBeIncomplete bool) error {
	for _, object := range r.before.order {
		before, after := r.before.fingerprints(object), r.after.fingerprints(object)
		switch complete := r.before.complete(object); {
		case !complete && mayBeIncomplete:
			// With equal keys the original itself is an error, which the user would have seen.
		case len(before) != len(after):
			return fmt.Errorf("%s would have %d instances instead of %d", object, len(after), len(before))
		case !slices.Equal(before, after):
			return fmt.Errorf("%s would get other values", object)
		case !complete && r.rekeyed[object]:
			return fmt.Errorf("the values of %s cannot be compared", object)
		}
	}
	return nil
}

// Move renames an instance that exists.
type Move struct{ From, To addr.Instance }

// moves pairs the instances of rekeyed blocks by their arguments.
func (r *rehearsal) moves(exists func(addr.Instance) bool) []Move {
	var moves []Move
	for _, object := range r.before.order {
		if !r.rekeyed[object] || object.Kind != addr.Managed {
			continue
		}
		free := map[string][]addr.Instance{}
		for _, at := range r.after.instances[object] {
			free[r.after.fingerprint(at)] = append(free[r.after.fingerprint(at)], at)
		}
		for _, from := range r.before.instances[object] {
			same := r.before.fingerprint(from)
			if !exists(from) || len(free[same]) == 0 {
				continue
			}
			// Among instances with equal arguments, the one made for the same element is the same one.
			i := slices.IndexFunc(free[same], func(to addr.Instance) bool { return r.after.elements[to] == r.before.elements[from] })
			if kept := slices.Index(free[same], from); i < 0 || kept >= 0 && r.after.elements[from] == r.before.elements[from] {
				i = max(kept, 0)
			}
			if to := free[same][i]; to != from {
				moves = append(moves, Move{from, to})
			}
			free[same] = slices.Delete(free[same], i, i+1)
		}
	}
	return moves
}

func (w *world) fingerprints(object addr.Object) []string {
	var all []string
	for _, at := range w.instances[object] {
		all = append(all, w.fingerprint(at))
	}
	// A block that keeps its keys must keep its values under each one.
	if w.rekeyed[object] {
		slices.Sort(all)
	}
	return all
}

// complete reports whether every instance of a block could be told and evaluated.
func (w *world) complete(object addr.Object) bool { return !w.incomplete[object] }

// arguments returns what an instance is given, or NilVal if there is no such instance.
func (w *world) arguments(at addr.Instance) cty.Value { return w.given[at] }

func (w *world) fingerprint(at addr.Instance) string {
	return canonical(w.given[at]) + w.provisioned[at]
}

// reorders reports whether an instance that keeps its address is given some list in another order.
func (r *rehearsal) reorders(at addr.Instance) bool {
	before, after := r.before.arguments(at), r.after.arguments(at)
	return canonical(before) == canonical(after) && ordered(before) != ordered(after)
}
