package analysis

import (
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/plan"
)

func (a *analyser) noticeUntargeted() {
	if left := a.untargeted(); len(left) > 0 {
		a.notice(Notice{Kind: Untargeted, Objects: left})
	}
}

// untargeted lists the resources that -target or -exclude keeps out of the plan, which may fail unseen.
func (a *analyser) untargeted() []addr.Object {
	p := a.Evidence.Plan
	if a.Outcome == Failed || a.Scope.Destroy || a.Scope.RefreshOnly {
		return nil
	}
	switch {
	case p == nil && a.Scope.selects():
		selected := a.selection()
		return a.resourcesWith(func(at addr.Instance) bool { return !selected(at.Object()) })
	case p == nil:
		return nil
	case a.Scope.selects(), p.Narrowed:
		return a.resourcesWith(a.unplanned)
	case a.Basis == SavedRun && mayBeTargeted(p):
		// Instances that we cannot tell may be none.
		return a.resourcesWith(func(at addr.Instance) bool { return !at.HasAnyKey() && a.unplanned(at) })
	default:
		return nil
	}
}

// unplanned relies on a plan's listing even the instances that it leaves as they are.
func (a *analyser) unplanned(at addr.Instance) bool {
	return at.Kind == addr.Managed && a.Evidence.Plan.Change(at) == nil
}

// mayBeTargeted is for a plan that may not record whether it is narrowed. One that only
// destroys or refreshes leaves resources out for another reason.
func mayBeTargeted(p *plan.Plan) bool {
	return slices.ContainsFunc(p.Changes, func(c *plan.Change) bool { return !c.Gone() })
}

// resourcesWith lists the resources that have an instance of which holds is true.
func (a *analyser) resourcesWith(holds func(addr.Instance) bool) []addr.Object {
	var found []addr.Object
	for _, module := range a.Tree.Modules {
		instances := a.evaluator.InstancesOf(module)
		for _, decl := range module.Decls {
			if decl.IsResource() && hasInstance(instances, decl, holds) {
				found = append(found, module.Addr.Object(decl.Symbol))
			}
		}
	}
	return found
}

func hasInstance(modules []*eval.Module, decl *config.Decl, holds func(addr.Instance) bool) bool {
	for _, m := range modules {
		for _, key := range m.Keys(decl) {
			if holds(m.Addr.Instance(decl.Symbol, key)) {
				return true
			}
		}
	}
	return false
}
