package analysis

import (
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

// predict adds the failures that Terraform has not got as far as reporting.
func (r *Result) predict() {
	if r.Outcome == report.PlanSucceeded {
		return
	}
	if r.Destroying || r.Narrowed && len(r.Targets)+len(r.Excludes) == 0 {
		r.Notice("Under -destroy or -refresh-only nothing is created, so unknown count, for_each and imports are not predicted.")
		return
	}
	stopped := map[addr.Object]bool{}
	for _, f := range r.Findings {
		stopped[f.Subject.Object()] = true
	}
	// When Terraform walked the whole graph, it has cleared all that is not behind a failure.
	walked := r.AllErrors && len(r.Findings) > 0 && !slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Decl == nil })
	var predicted []*Finding
	selected := r.selection()
	for _, site := range sitesIn(r.Tree) {
		for _, m := range r.Eval.InstancesOf(site.module) {
			if m.Doubtful || !selected(site.object()) {
				continue
			}
			for _, f := range site.examine(m, r.Eval.Causes) {
				if !r.has(f) && (!walked || r.behind(site.object(), stopped)) {
					predicted = append(predicted, f)
				}
			}
		}
	}
	for _, f := range predicted {
		stopped[f.Subject.Object()] = true
	}
	for _, f := range predicted {
		// A saved plan has no diagnostics, but it shows that Terraform stopped at the foremost.
		r.add(f.Kind, f).Predicted = len(r.Errors) > 0 || r.Outcome != report.PlanFailed || r.behind(f.Subject.Object(), stopped)
	}
}

// selection tells which objects -target and -exclude keep in the plan.
func (r *Result) selection() func(addr.Object) bool {
	kept, excluded := map[addr.Object]bool{}, map[addr.Object]bool{}
	for _, at := range slices.Concat(r.Targets, r.Excludes) {
		if r.Tree.Decl(at.Object()) == nil {
			r.Notice("The configuration has no " + at.Object().String() + ", which -target or -exclude names.")
		}
	}
	for _, at := range r.Targets {
		start := refgraph.Node{Object: at.Object()}
		if at.Kind == addr.Call {
			start.Role = refgraph.Close
		}
		kept[start.Object] = true
		for node := range r.Eval.Graph.Upstream(start) {
			kept[node.Object] = true
		}
	}
	for _, at := range r.Excludes {
		excluded[at.Object()] = true
	}
	return func(object addr.Object) bool {
		return (len(r.Targets) == 0 || kept[object]) && (len(excluded) == 0 || !excluded[object] && !r.behind(object, excluded))
	}
}

// behind reports whether Terraform reaches object only after one of others.
func (r *Result) behind(object addr.Object, others map[addr.Object]bool) bool {
	for node := range r.Eval.Graph.Upstream(refgraph.Node{Object: object}) {
		if others[node.Object] {
			return true
		}
	}
	return false
}
