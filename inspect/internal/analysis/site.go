package analysis

import (
	"cmp"
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// site is a block where an unknown value stops the plan: one with count or
// for_each, or an import.
type site struct {
	module   *config.Module
	decl     *config.Decl
	imported *config.Import
}

func sitesIn(tree *config.Tree) []site {
	var sites []site
	for _, m := range tree.Modules {
		for _, decl := range m.Decls {
			if decl.Repetition() != nil && decl.Kind != addr.Provider {
				sites = append(sites, site{module: m, decl: decl})
			}
		}
	}
	for _, block := range tree.Root.Imports {
		sites = append(sites, site{module: tree.Root, imported: block})
	}
	return sites
}

func (s site) kind() report.Kind {
	switch {
	case s.imported != nil:
		return report.UnknownImport
	case s.decl.Count != nil:
		return report.UnknownCount
	default:
		return report.UnknownForEach
	}
}

func (s site) object() addr.Object {
	if s.imported != nil {
		return s.imported.Target.Object()
	}
	return s.module.Addr.Object(s.decl.Symbol)
}

func (s site) attr() *config.Attr {
	if s.imported != nil {
		return cmp.Or(s.imported.ID, s.imported.To)
	}
	return s.decl.Repetition()
}

func (s site) covers(file string, line int) bool {
	extent := s.attr().SrcRange
	if s.imported != nil {
		extent = s.imported.Extent
	}
	return extent.Filename == file && extent.Start.Line <= line && line <= extent.End.Line
}

// examine returns the site's failures in one module instance, as find explains them.
func (s site) examine(m *eval.Module, find func(...trace.Need) []trace.Route) []*Finding {
	var findings []*Finding
	consider := func(subject addr.Instance, attr *config.Attr, needs ...trace.Need) {
		if routes := find(needs...); len(routes) > 0 {
			findings = append(findings, &Finding{Finding: report.Finding{Kind: s.kind()}, Subject: subject, Module: m, Decl: s.decl, Attr: attr, Routes: routes})
		}
	}
	if s.imported != nil {
		needs := m.ImportNeeds(s.imported)
		for _, attr := range []*config.Attr{s.imported.ForEach, s.imported.ID, s.imported.To} {
			consider(s.imported.Target, attr, needs[attr]...)
		}
	} else if x := m.Expansion(s.decl); x.Unknown && !x.Planned {
		consider(m.Addr.Instance(s.decl.Symbol, addr.NoKey), s.attr(), x.Need)
	}
	return findings
}

// predict adds the failures that Terraform has not got as far as reporting.
func (r *Result) predict() {
	if r.Outcome == report.PlanSucceeded || r.Destroying || r.Narrowed && len(r.Targets) == 0 {
		return
	}
	stopped := map[addr.Object]bool{}
	for _, f := range r.Findings {
		stopped[f.Subject.Object()] = true
	}
	// When Terraform walked the whole graph, it has cleared all that is not behind a failure.
	walked := r.AllErrors && len(r.Findings) > 0 && !slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Decl == nil })
	var predicted []*Finding
	targeted := r.targeted()
	for _, site := range sitesIn(r.Tree) {
		for _, m := range r.Eval.InstancesOf(site.module) {
			if m.Doubtful || r.Narrowed && !targeted[site.object()] {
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

// targeted returns the objects that -target keeps in the plan.
func (r *Result) targeted() map[addr.Object]bool {
	kept := map[addr.Object]bool{}
	for _, target := range r.Targets {
		at, err := addr.ParseInstance(target)
		if err != nil {
			continue
		}
		start := refgraph.Node{Object: at.Object()}
		if at.Kind == addr.Call {
			start.Role = refgraph.Close
		}
		kept[start.Object] = true
		for node := range r.Eval.Graph.Upstream(start) {
			kept[node.Object] = true
		}
	}
	return kept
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
