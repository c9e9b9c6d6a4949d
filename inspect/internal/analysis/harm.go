package analysis

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// declared finds the source of an instance that the plan names.
func (r *Result) declared(at addr.Instance) (*eval.Module, *config.Decl) {
	m, ok := r.modules[at.Module]
	if !ok {
		m = r.Eval.Module(at.Module)
		r.modules[at.Module] = m
	}
	if m == nil || m.Config.Decl(at.Symbol) == nil {
		return nil, nil
	}
	return m, m.Config.Decl(at.Symbol)
}

func (r *Result) findUnknownProviders() {
	for _, module := range r.Tree.Modules {
		for _, decl := range module.Decls {
			if decl.Kind != addr.Provider || !r.providerUsed(module.Addr.Object(decl.Symbol)) {
				continue
			}
			for _, m := range r.Eval.InstancesOf(module) {
				var needs []trace.Need
				for _, key := range m.Expansion(decl).Keys {
					needs = append(needs, m.Arguments(decl, key).Need(trace.Whole))
				}
				if routes := r.Eval.Causes(needs...); len(routes) > 0 {
					f := &Finding{Subject: m.Addr.Instance(decl.Symbol, addr.NoKey), Module: m, Decl: decl, Attr: firstAttr(decl, routes), Routes: routes}
					r.add(report.UnknownProviderConfig, f).Predicted = r.Outcome == report.NotPlanned && r.Evidence.Plan == nil
				}
			}
		}
	}
}

// providerUsed reports whether Terraform configures a provider at all.
func (r *Result) providerUsed(provider addr.Object) bool {
	for _, m := range r.Tree.Modules {
		for _, decl := range m.Decls {
			if used, ok := refgraph.ProviderOf(m, decl); decl.IsResource() && ok && used == provider {
				return true
			}
		}
	}
	return len(r.Tree.Uninstalled) > 0
}

// firstAttr returns the argument of decl in which the first route starts, or nil.
func firstAttr(decl *config.Decl, routes []trace.Route) *config.Attr {
	if len(routes) == 0 || len(routes[0].Hops) == 0 {
		return nil
	}
	start := routes[0].Hops[0].Range()
	holds := func(attr *config.Attr) bool { return attr != nil && attr.SrcRange.Overlaps(start) }
	for attr := range decl.Body.All() {
		if holds(attr) {
			return attr
		}
	}
	if holds(decl.DependsOn) {
		return decl.DependsOn
	}
	return nil
}

// findDeferredReads reports the reads that the plan puts off, and those at
// which another finding's trace ends.
func (r *Result) findDeferredReads() {
	if p := r.Evidence.Plan; p != nil {
		for _, change := range p.Changes {
			// A check block's data source is read again after apply by design.
			if change.Addr.Kind == addr.Data && change.Actions.Read() && change.Reason != tfjson.ActionReasonReadBecauseCheckNested {
				r.addDeferredRead(change.Addr)
			}
		}
	}
	for i := 0; i < len(r.Findings); i++ {
		for _, route := range r.Findings[i].Routes {
			if route.Origin.Kind == trace.DeferredRead {
				r.addDeferredRead(route.Origin.Instance)
			}
		}
	}
}

func (r *Result) addDeferredRead(at addr.Instance) {
	if r.deferred[at] != nil {
		return
	}
	f := &Finding{Subject: at}
	r.guard(at.String(), func() {
		if f.Module, f.Decl = r.declared(at); f.Decl != nil {
			f.Routes = f.Module.Deferral(f.Decl, at.Key).Routes
			f.Attr = firstAttr(f.Decl, f.Routes)
		}
	})
	if f.Decl != nil && f.Decl.InCheck {
		return
	}
	if len(f.Routes) == 0 {
		f.Routes = stopAt(at, "", "is put off for a reason that its source does not show")
	}
	r.deferred[at] = r.add(report.DeferredRead, f)
}

// DeferredRead returns the finding that continues a trace which ends at a data source, or nil.
func (r *Result) DeferredRead(at addr.Instance) *Finding { return r.deferred[at] }

func stopAt(at addr.Instance, name, reason string) []trace.Route {
	return []trace.Route{{Origin: trace.Origin{Kind: trace.Unavailable, Instance: at, Name: name, Reason: reason}}}
}

func withoutOwn(routes []trace.Route, at addr.Instance) []trace.Route {
	return slices.DeleteFunc(routes, func(r trace.Route) bool { return r.Origin.Kind == trace.Attribute && r.Origin.Instance == at })
}
