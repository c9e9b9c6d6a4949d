package prove

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

// checkFindings requires that the target is gone from the real plan, and that no error is new.
func (s *search) checkFindings(planned *analysis.Result) error {
	if s.matching(planned.Findings) != nil {
		return errors.New("the plan still has the finding")
	}
	had := map[string]bool{}
	for _, f := range s.base.Findings {
		had[Identity(f)] = true
	}
	for _, f := range planned.Findings {
		// The target may have hidden an unknown count that the patch did not cause: the rehearsal vouches for that.
		uncovered := s.target.Severity == report.Error && f.Routes != nil
		if f.Severity == report.Error && !had[Identity(f)] && !uncovered {
			return errors.New("the plan gains an error: " + f.Summary)
		}
	}
	if planned.Evidence.Plan == nil && planned.Outcome != report.PlanFailed {
		return errors.New("the patched plan could not be read")
	}
	return nil
}

func exists(result *analysis.Result, at addr.Instance) bool {
	_, inState := result.Evidence.Plan.Prior(at)
	if change := result.Evidence.Plan.Change(at); change != nil {
		return !change.Actions.Create()
	}
	fate, listed := result.Evidence.History.Fates[at]
	return inState || listed && fate != eval.Created
}

// checkChanges holds the real plan of the patched configuration to the rehearsal.
func checkChanges(base, planned *analysis.Result, r *rehearsal) error {
	p := planned.Evidence.Plan
	if p == nil {
		return nil
	}
	counts := map[addr.Object]int{}
	for _, change := range p.Changes {
		if change.Addr.Kind != addr.Managed {
			continue
		}
		if err := checkLoss(base.Evidence.Plan.Change(change.Addr), change, r); err != nil {
			return err
		}
		if !change.Gone() {
			counts[change.Addr.Object()]++
			if !change.Actions.Create() && r.reorders(change.Addr) {
				return fmt.Errorf("%s would get a list in another order", change.Addr)
			}
			if err := checkArguments(change, r.after.arguments(change.Addr)); err != nil {
				return err
			}
		}
	}
	// A plan that was cut short, by a failure or by -target, lacks whole blocks.
	partial := p.Errored || planned.Narrowed
	for _, object := range r.before.order {
		want, got := len(r.before.instances[object]), counts[object]
		if object.Kind == addr.Managed && r.before.complete(object) && got != want && !partial {
			return fmt.Errorf("the plan gives %s %d instances instead of %d", object, got, want)
		}
	}
	return nil
}

// checkLoss refuses a destroy or a replacement that the original would not have had.
func checkLoss(was, now *plan.Change, r *rehearsal) error {
	lost := func(c *plan.Change) bool { return c != nil && (c.Gone() || c.Actions.Replace()) }
	if !lost(now) || lost(was) {
		return nil
	}
	// The original plan never got this far. With the same keys and arguments, it would have done the same.
	if wanted := r.before.arguments(now.Addr) != cty.NilVal; was == nil && !r.rekeyed[now.Addr.Object()] && wanted != now.Gone() {
		return nil
	}
	return fmt.Errorf("the plan would destroy or replace %s", now.Addr)
}

// checkArguments compares the plain arguments of a new instance. Providers may
// rewrite the rest, JSON documents above all.
func checkArguments(change *plan.Change, rehearsed cty.Value) error {
	if rehearsed == cty.NilVal || !change.Actions.Create() {
		return nil
	}
	after, _ := change.After.Decode(cty.DynamicPseudoType).UnmarkDeep()
	for path, want := range cty.DeepValues(rehearsed) {
		got, err := path.Apply(after)
		inBlock := slices.ContainsFunc(path, func(step cty.PathStep) bool { _, ok := step.(cty.IndexStep); return ok })
		if err != nil || inBlock || !want.Type().IsPrimitiveType() || !want.IsKnown() || want.IsNull() || !got.IsKnown() || got.IsNull() {
			continue
		}
		text, _ := convert.Convert(want, cty.String)
		planned, err := convert.Convert(got, cty.String)
		if err == nil && isPlain(text.AsString()) && !strings.EqualFold(planned.AsString(), text.AsString()) {
			return fmt.Errorf("the plan gives %s a different %s", change.Addr, path[0].(cty.GetAttrStep).Name)
		}
	}
	return nil
}

func isPlain(text string) bool {
	return !strings.Contains(text, standInPrefix) && !strings.ContainsAny(text, "{\n")
}

// keepsOrder requires that every resource still waits for all that it did,
// except where it cannot: for what in turn waits for it. Even then a reference
// must cover some of the order, or there is nothing to show the rest is not needed.
func keepsOrder(before, after *analysis.Result) error {
	for _, node := range before.Eval.Graph.Nodes() {
		if node.Kind != addr.Managed {
			continue
		}
		still := after.Eval.Graph.Upstream(node)
		var dropped []refgraph.Node
		for was := range before.Eval.Graph.Upstream(node) {
			if was.Kind == addr.Managed && was != node && !still[was] {
				dropped = append(dropped, was)
			}
		}
		slices.SortFunc(dropped, func(a, b refgraph.Node) int { return strings.Compare(a.String(), b.String()) })
		for _, was := range dropped {
			if !after.Eval.Graph.Upstream(was)[node] || !waitsForModuleOf(was, node, still) {
				return fmt.Errorf("%s would no longer wait for %s", node, was)
			}
		}
	}
	return nil
}

func waitsForModuleOf(other, node refgraph.Node, upstream map[refgraph.Node]bool) bool {
	for waited := range upstream {
		if waited.Kind == addr.Managed && waited.Module == other.Module && other.Module != node.Module {
			return true
		}
	}
	return false
}
