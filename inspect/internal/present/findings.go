package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

func (p *Presenter) findings(advised []remedy.Advised, proofs []Proof) []report.Finding {
	type message struct {
		analysis.Place
		address, summary, detail string
	}
	findings := []report.Finding{}
	said := map[message]bool{}
	proven := p.proofs(proofs)
	worded := map[analysis.ID][]report.Fix{}
	for _, a := range advised {
		f := p.Finding(cutAsEdited(a))
		// Errors that differ only in a value are the same once it is masked.
		key := message{a.Finding.Head().Place, f.Address, f.Summary, f.Detail}
		if f.Kind == report.OtherError && said[key] {
			continue
		}
		said[key] = true
		p.base.judge(&f, a.Finding)

		block := analysis.Remedied(a.Finding).ID().Block()
		if f.Kind == report.OtherError || worded[block] == nil {
			worded[block] = p.fixes(a)
		}
		f.Fixes = p.afford(after(proven[block], worded[block]))
		f.Fixes = append(f.Fixes, p.undoing(a.Finding)...)
		findings = append(findings, f)
	}
	return findings
}

// Finding shows one finding, without its fixes.
func (p *Presenter) Finding(finding analysis.Finding) report.Finding {
	h := finding.Head()
	kind := report.Kind(h.Kind)
	f := report.Finding{
		Kind: kind, Severity: kind.Severity(), Predicted: h.Predicted, Ignored: h.Ignored,
		Phase:    p.phase(finding),
		Location: p.locatePlace(h.Place),
		Traces:   p.traces(h.Routes, h.Kind == analysis.UnknownCount || h.Kind == analysis.UnknownForEach),
	}
	switch {
	case h.Kind == analysis.LatentDeferral:
		awaiting(f.Traces)
	case h.Kind != analysis.ForcedReplacement && p.result.Outcome == analysis.Failed:
		f.Traces = p.withOwnCauses(f.Traces, h.Routes)
	default:
		f.Traces = p.withCauses(f.Traces, h.Routes)
	}
	switch finding := finding.(type) {
	case analysis.UnknownValue:
		f.Address = finding.Subject.String()
		f.Summary = p.summary(finding, f.Address)
		f.Detail = strings.TrimSpace(p.switches(p.switched[finding.ID()]) + " " + editedData(p.edited[finding.ID()]))
	case analysis.Untraced:
		f.Address = finding.Subject.String()
		f.Summary = p.summary(analysis.UnknownValue{Header: h, Attr: finding.Attr}, cmp.Or(f.Address, "a block"))
	case analysis.Mismatch:
		f.Address = finding.Subject.String()
		f.Summary = mismatchSummary(finding)
	case analysis.Cycle:
		f.Cycle = p.cycle(finding.Component)
		f.Summary = cycleSummary(finding.Component)
		f.Detail = cycleDetail(finding.Component)
	case analysis.OtherError:
		f.Address = finding.Error.Address
		f.Summary, f.Detail = p.otherError(finding)
		if finding.Behind != nil {
			f.Summary = strings.TrimSuffix(f.Summary, ".") + p.behind(*finding.Behind)
			f = amendLate(f, finding)
			f.CausedBy = warningBehind(*finding.Behind)
		}
	}
	return f
}

func (p *Presenter) otherError(f analysis.OtherError) (summary, detail string) {
	if !f.IsUnrecorded() {
		return p.gate.Diagnostic(f.Error, config.Mask+" (the message is computed, and may hold values)")
	}
	return "The plan failed, for a reason that it does not record",
		"Its count and for_each arguments can all be determined. " +
			"Give the job's output too, with --log, to see Terraform's error."
}

func (p *Presenter) unknowns(leaves []analysis.Leaf) []report.Unknown {
	return analysis.Share(p.result, leaves, func(r *analysis.Result) func(analysis.Leaf) report.Unknown {
		return New(r, p.run).unknown
	})
}

func (p *Presenter) unknown(leaf analysis.Leaf) report.Unknown {
	return report.Unknown{
		Address: leaf.At.String(), Attribute: leaf.Path.String(), Traces: p.traces(leaf.Routes, leaf.KeysWanted),
	}
}

func (p *Presenter) answer(a analysis.Answer) *report.Answer {
	asked := a.Question.Text
	answer := &report.Answer{Address: asked, Location: p.locate(a.Place), State: report.StateKnown}
	switch {
	case a.Absent:
		answer.Summary = a.Question.At.Block().String() + " has no instances"
	case len(a.Routes) == 0:
		answer.Summary = asked + " is known while planning"
	case a.Routes[0].Unavailable():
		why := "depends on " + p.origins(a.Routes)
		if origin := a.Routes[0].Origin; origin.Ref() == asked {
			why = p.reason(origin)
		}
		answer.State = report.StateUnavailable
		answer.Summary = "tftrace cannot tell whether " + asked + " is known: it " + why
	default:
		answer.State = report.StateUnknown
		answer.Summary = p.whyUnknown(asked, a.Routes)
	}
	return answer
}

// whyUnknown names the value itself if it is its own origin throughout, and otherwise the others.
func (p *Presenter) whyUnknown(asked string, routes []trace.Route) string {
	others := slices.DeleteFunc(slices.Clone(routes), func(route trace.Route) bool { return len(route.Hops) == 0 })
	if len(others) > 0 {
		return asked + " " + p.needs(others)
	}
	names, reason := p.originsAndReason(routes)
	return names + " " + reason
}
