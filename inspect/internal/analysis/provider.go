package analysis

import (
	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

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
