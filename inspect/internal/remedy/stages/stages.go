// Package stages works out how to apply the origins first, in as many rounds as
// the failures are layered.
package stages

import (
	"math"
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/remedy/advice"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Schedule orders the failures of one analysis.
type Schedule struct {
	result *analysis.Result
	// targets has the failures that applying something first would cure.
	targets    map[analysis.ID][]addr.Instance
	blocking   map[addr.Object][]analysis.ID
	rounds     map[analysis.ID]int
	clearances map[refgraph.Node]int
	changes    map[addr.Instance]change
	// shared cures all that can be cured.
	shared []advice.Steps
}

const unreachable = math.MaxInt32

// New schedules the failures of an analysis.
func New(result *analysis.Result) *Schedule {
	s := &Schedule{
		result:     result,
		targets:    map[analysis.ID][]addr.Instance{},
		blocking:   map[addr.Object][]analysis.ID{},
		rounds:     map[analysis.ID]int{},
		clearances: map[refgraph.Node]int{},
		changes:    map[addr.Instance]change{},
	}
	var failures []analysis.UnknownValue
	routes := map[analysis.ID][]trace.Route{}
	othersRemain := false
	for _, finding := range result.Findings {
		f, isValue := analysis.Remedied(finding).(analysis.UnknownValue)
		switch {
		case !finding.Head().Stops():
		case isValue && f.Stops() && (f.Kind != analysis.PassedOn || f.Use.FailsPlan()):
			failures = append(failures, f)
			routes[f.ID()] = append(routes[f.ID()], f.Routes...)
			s.blocking[f.Subject.Object()] = append(s.blocking[f.Subject.Object()], f.ID())
		default:
			othersRemain = true
		}
	}
	for id, routes := range routes {
		s.targets[id] = s.targetsOf(routes)
	}

	incurable := func(f analysis.UnknownValue) bool { return s.round(f.ID()) == unreachable }
	curable := slices.DeleteFunc(slices.Clone(failures), incurable)
	s.shared = s.steps(curable, othersRemain || len(curable) < len(failures))
	return s
}

// For returns the ways to apply in steps that cure the findings at one block.
func (s *Schedule) For(group []analysis.Finding) []advice.Steps {
	first, ok := group[0].(analysis.UnknownValue)
	// Someone who is destroying must not be told to apply.
	if !ok || s.result.Input.Scope.Destroy {
		return nil
	}
	if first.Stops() {
		if s.round(first.ID()) == unreachable {
			return nil
		}
		return s.shared
	}
	var routes []trace.Route
	for _, f := range group {
		routes = append(routes, f.Head().Routes...)
	}
	// Applying first avoids a replacement only where the value merely waits to be read.
	onlyWaits := !slices.ContainsFunc(routes, func(r trace.Route) bool { return r.Origin.Kind != trace.DeferredRead })
	helps := first.Kind == analysis.UnknownProviderConfig || first.Kind == analysis.ForcedReplacement && onlyWaits
	targets := s.targetsOf(routes)
	if !helps || targets == nil {
		return nil
	}
	return []advice.Steps{{Rounds: [][]addr.Instance{s.minimal(targets)}}}
}

// targetsOf returns nil if applying cannot make every origin known for good.
func (s *Schedule) targetsOf(routes []trace.Route) []addr.Instance {
	var targets []addr.Instance
	for _, route := range s.result.RootCauses(routes) {
		origin := route.Origin
		applied := origin.Kind == trace.Attribute || origin.Kind == trace.PendingChange
		// -target has no wildcard for a resource in module instances that cannot be told yet.
		if !applied || origin.Instance.Module.HasAnyKey() || s.returns(origin) {
			return nil
		}
		targets = append(targets, origin.Instance)
	}
	return targets
}

// round is the apply, counting from 1, that cures a failure: the one after
// those that cure whatever its targets lie behind.
func (s *Schedule) round(failure analysis.ID) int {
	if _, ok := s.rounds[failure]; !ok {
		s.rounds[failure] = unreachable
		if s.targets[failure] != nil {
			latest := 0
			for _, target := range s.targets[failure] {
				latest = max(latest, s.cleared(refgraph.Node{Object: target.Object()}))
			}
			s.rounds[failure] = min(latest+1, unreachable)
		}
	}
	return s.rounds[failure]
}

// cleared is the round after which no failure stands at or before a node.
func (s *Schedule) cleared(node refgraph.Node) int {
	if _, ok := s.clearances[node]; !ok {
		s.clearances[node] = 0
		latest := 0
		for _, failure := range s.blocking[node.Object] {
			latest = max(latest, s.round(failure))
		}
		for _, edge := range s.result.Eval.Graph.From(node) {
			latest = max(latest, s.cleared(edge.To))
		}
		s.clearances[node] = latest
	}
	return s.clearances[node]
}

func (s *Schedule) steps(failures []analysis.UnknownValue, othersRemain bool) []advice.Steps {
	targeting := advice.Steps{OthersRemain: othersRemain}
	excluding := advice.Steps{Exclude: true}
	for round := 1; len(failures) > 0; round++ {
		var targets, left []addr.Instance
		for _, f := range failures {
			left = append(left, nameable(f.Subject))
			if s.round(f.ID()) == round {
				targets = append(targets, s.targets[f.ID()]...)
			}
		}
		targeting.Rounds = append(targeting.Rounds, s.minimal(targets))
		excluding.Rounds = append(excluding.Rounds, sorted(left))
		failures = slices.DeleteFunc(failures, func(f analysis.UnknownValue) bool { return s.round(f.ID()) == round })
	}
	if !othersRemain && targeting.Rounds != nil {
		targeting.MayFail = s.mayFailAfter(targeting.Rounds)
		excluding.MayFail = targeting.MayFail
	}
	// -exclude would have to name the other failures too.
	if othersRemain || !s.result.Input.Product.Can(terraform.Exclude) {
		return []advice.Steps{targeting}
	}
	return []advice.Steps{targeting, excluding}
}
