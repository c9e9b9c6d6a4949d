package analysis

import (
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/cause"
	"github.com/tftrace/tftrace/inspect/internal/repository"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// FirstCause is why an instance is created or replaced, where no finding says so.
type FirstCause struct {
	*cause.Cause
	Cascade *Cascade
}

// FirstCauses are those of one plan.
type FirstCauses struct {
	Of map[addr.Instance]FirstCause
	// Cascades are those that replace something, the widest first.
	Cascades []*Cascade
	// isFinding marks the replacements that only unknown values force.
	isFinding map[addr.Instance]bool
}

// Explains reports whether it is known why an instance is replaced.
func (c FirstCauses) Explains(at addr.Instance) bool {
	found, ok := c.Of[at]
	return c.isFinding[at] || ok && found.Edit.Kind != cause.Argument && found.Edit.Kind != cause.Untold
}

// FindCauses explains every replacement, and the origins of the findings and of some more routes.
func FindCauses(r *Result, more []trace.Route, history *repository.History) (FirstCauses, []Notice) {
	in := r.Input
	if in.changes() == nil {
		return FirstCauses{}, nil
	}
	given := cause.Input{
		Plan: in.changes(), Inputs: in.Evidence.Inputs, Assignments: in.Assignments,
		Live: in.Basis == LiveRun, FromLog: in.Evidence.Plan == nil, History: history,
	}
	s := causeSearch{
		FirstCauses: FirstCauses{Of: map[addr.Instance]FirstCause{}, isFinding: map[addr.Instance]bool{}},
		analyser:    newAnalyser(in, r.Eval), result: r, finder: cause.New(given, r.Eval),
		forced: map[addr.Instance][]trace.Route{}, cascades: map[cause.Edit]*Cascade{},
	}
	s.guard(Notice{Kind: FaultInCauses}, func() { s.run(more) })
	return s.FirstCauses, s.notices
}

type causeSearch struct {
	*analyser
	FirstCauses
	result   *Result
	finder   *cause.Finder
	forced   map[addr.Instance][]trace.Route
	cascades map[cause.Edit]*Cascade
}

func (s *causeSearch) run(more []trace.Route) {
	for _, f := range s.result.Findings {
		if f, ok := f.(UnknownValue); ok && f.Kind == ForcedReplacement {
			s.isFinding[f.Subject] = true
			s.forced[f.Subject] = s.result.RootCauses(f.Routes)
		}
	}
	for _, f := range s.result.Findings {
		// A deferred read is too common to be worth a search of its own.
		if f.Head().Kind != DeferredRead {
			s.explainOrigins(s.result.RootCauses(f.Head().Routes))
		}
	}
	s.explainOrigins(s.result.RootCauses(more))
	var replaced []addr.Instance
	for _, change := range s.changes().Changes {
		if change.Actions.Replace() {
			replaced = append(replaced, change.Addr)
			s.explain(change.Addr)
		}
	}
	for _, at := range replaced {
		s.count(at, s.behind(at))
	}
	s.settleCascades()
}

func (s *causeSearch) explainOrigins(routes []trace.Route) {
	for _, route := range routes {
		if route.Origin.Kind == trace.Attribute || route.Origin.Kind == trace.PendingChange {
			s.explain(route.Origin.Instance)
		}
	}
}

func (s *causeSearch) explain(at addr.Instance) (FirstCause, bool) {
	if found, ok := s.Of[at]; ok || s.isFinding[at] {
		return found, ok
	}
	c := s.finder.Of(at)
	if c == nil && !slices.ContainsFunc(s.forcing(at), s.endsAtAddition) {
		c = s.finder.Untold(at)
	}
	if c == nil {
		return FirstCause{}, false
	}
	s.Of[at] = FirstCause{c, s.join(at, c)}
	return s.Of[at], true
}

// endsAtAddition reports whether an origin is new. What gathers its value then differs by that alone.
func (s *causeSearch) endsAtAddition(route trace.Route) bool {
	c := s.finder.Of(route.Origin.Instance)
	return c != nil && c.Reason == cause.Added
}
