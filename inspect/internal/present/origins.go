package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/prose"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

var originKinds = [...]report.OriginKind{
	trace.Attribute:        report.OriginAttribute,
	trace.Function:         report.OriginFunction,
	trace.DeferredRead:     report.OriginDeferredRead,
	trace.PendingChange:    report.OriginPendingChange,
	trace.WrittenFile:      report.OriginWrittenFile,
	trace.WorkingDirectory: report.OriginDirectory,
	trace.Unavailable:      report.OriginUntraced,
}

// originOf does not remember an origin that is the unknown value itself, as a third of a plan's are.
func (p *Presenter) originOf(route trace.Route) report.Origin {
	o := route.Origin
	if len(route.Hops) == 0 {
		return p.wordOrigin(o)
	}
	shown, ok := p.shownOrigins[o]
	if !ok {
		shown = p.wordOrigin(o)
		p.shownOrigins[o] = shown
	}
	return shown
}

func (p *Presenter) wordOrigin(o trace.Origin) report.Origin {
	shown := report.Origin{Kind: originKinds[o.Kind], Ref: originRef(o), Reason: p.reason(o), Inferred: o.Inferred}
	if o.Instance.IsResource() {
		shown.Resource = o.Instance.String()
	}
	if decl := p.source.Tree.Decl(o.Instance.Object()); decl != nil {
		shown.Location = p.locate(decl.Header)
	}
	return shown
}

// originRef names an origin. One that belongs to nothing is the subject of an error that could not be traced.
func originRef(o trace.Origin) string { return cmp.Or(o.Ref(), "its expression") }

// origins names the origins and says why they are unknown.
func (p *Presenter) origins(routes []trace.Route) string {
	names, reason := p.originsAndReason(routes)
	return names + ", which " + reason
}

func (p *Presenter) originsAndReason(routes []trace.Route) (names, reason string) {
	all := originNames(routes)
	switch {
	case len(all) == 1 || routes[0].Unavailable():
		return all[0], p.reason(routes[0].Origin)
	case routes[0].Origin.Kind == trace.PendingChange:
		return prose.List(all, 3), "have changes pending"
	default:
		return prose.List(all, 3), "are not known until apply"
	}
}

// originNames names origins, folding the instances of one block.
func originNames(routes []trace.Route) []string {
	type attribute struct {
		addr.Object
		name string
	}
	var order []attribute
	groups := map[attribute][]trace.Origin{}
	for _, route := range routes {
		at := attribute{route.Origin.Instance.Object(), route.Origin.Name}
		if groups[at] == nil {
			order = append(order, at)
		}
		groups[at] = append(groups[at], route.Origin)
	}
	names := make([]string, len(order))
	for i, at := range order {
		names[i] = fold(groups[at])
	}
	return names
}

func fold(origins []trace.Origin) string {
	first := origins[0]
	if len(origins) == 1 {
		return originRef(first)
	}
	name := strings.TrimSuffix("."+first.Name, ".")
	if slices.ContainsFunc(origins, func(o trace.Origin) bool { return o.Instance.Module != first.Instance.Module }) {
		return first.Instance.Object().String() + name
	}
	byKey := func(a, b trace.Origin) int { return a.Instance.Key.Compare(b.Instance.Key) }
	low, _ := slices.MinFunc(origins, byKey).Instance.Key.Int()
	high, _ := slices.MaxFunc(origins, byKey).Instance.Key.Int()
	keys := addr.AnyKey.String()
	if !first.Instance.Key.IsName() && high-low+1 == len(origins) {
		keys = fmt.Sprintf("[%d..%d]", low, high)
	}
	return first.Instance.Block().String() + keys + name
}

// reason is the clause that follows an origin's name.
func (p *Presenter) reason(o trace.Origin) string {
	switch o.Kind {
	case trace.Function:
		return "is evaluated only during apply"
	case trace.WrittenFile:
		return "writes the file during apply, after the plan has read it"
	case trace.WorkingDirectory:
		return "differs if the plan is applied in another directory"
	case trace.DeferredRead:
		return "is not read until apply"
	case trace.PendingChange:
		return "will be " + p.verb(o.Instance)
	case trace.Attribute:
		return "is set when the resource is " + p.verb(o.Instance)
	default:
		return gapReason(o.Gap)
	}
}

var fateVerbs = [...]string{
	eval.Unsure: "created or changed", eval.Created: "created", eval.Updated: "updated", eval.Unchanged: "changed",
}

func (p *Presenter) verb(at addr.Instance) string {
	change := cmp.Or(p.result.Input.Evidence.Plan, p.result.Input.Sketch).Change(at)
	switch {
	case change != nil && change.Actions.Replace():
		return "replaced"
	case change != nil && change.Gone():
		return "destroyed"
	default:
		return fateVerbs[p.result.Eval.FateOf(at)]
	}
}

var gapReasons = map[trace.GapKind]string{
	trace.NotGiven:              "has a value that tftrace was not given",
	trace.NotRead:               "is read while planning, and tftrace does not have the result",
	trace.NotInstalled:          "is not installed, so tftrace cannot see into it",
	trace.InState:               "is in the state, which tftrace does not have",
	trace.FilledByProvider:      "is filled in by the provider while planning",
	trace.ForeignFunction:       "is a function that tftrace cannot run",
	trace.UndeterminedInstances: "has instances that cannot be determined",
	trace.UnexpectedInstance:    "has an instance in the plan that its source does not give",
	trace.UnknownOnlyInPlan:     "is unknown in the plan, although its expression evaluates as known",
	trace.NotRun:                "is worked out by Terragrunt, which tftrace did not run",
	trace.NotInEnvironment:      "reads a variable that is not set here",
	trace.OtherUnit:             "comes from another unit, whose outputs tftrace does not have",
	trace.Circular:              "depends on itself",
	trace.KnownHere:             "evaluates as known here, so that run had other variables, state or source",
	trace.NotInCheckout:         "is not in this checkout, or is in a module that is not installed",
	trace.UnexplainedDeferral:   "is put off for a reason that its source does not show",
	trace.UnexplainedValue:      "is unknown for a reason that its source does not show",
	trace.Fault:                 "could not be traced, through a fault in tftrace",

	trace.Unplaced: "cannot be found: the error does not say where it is, and no block in this checkout has the fault",
}

func gapReason(gap trace.Gap) string {
	switch gap.Kind {
	case trace.InvalidExpression:
		return fmt.Sprintf("cannot be evaluated by tftrace: the expression at %s:%d gives an error", gap.File, gap.Line)
	case trace.PastLimit:
		return "is past a limit: " + gap.Limit.Error()
	default:
		return gapReasons[gap.Kind]
	}
}
