package report

import (
	"net/url"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

// GitHub refuses a file that exceeds these.
const (
	maxRuns    = 20
	maxResults = 25_000
	// With maxFlowSteps, maxFlows keeps a result within 10,000 locations.
	maxFlows     = 10
	maxFlowSteps = 1_000
)

// renderSARIF writes one run for each root, so that each has its own category
// and a clean root closes its own alerts.
func renderSARIF(r *Report, o Options) (string, error) {
	repo := newRepository(r, o)
	category := func(root string) string {
		if dir := repo.path(root, ""); dir != "." && len(r.Roots) <= maxRuns {
			return "tftrace/" + dir + "/"
		}
		return "tftrace/"
	}
	alerts := map[string][]alert{}
	for _, a := range newAlerts(r, repo, detail(o.Verbose)) {
		alerts[category(a.Root)] = append(alerts[category(a.Root)], a)
	}
	log := sarif.NewReport()
	for _, id := range unique(mapped(r.Roots, func(root Root) string { return category(root.Dir) }), itself) {
		results, _ := capped(alerts[id], maxResults)
		log.AddRun(sarifRun(repo, id, results, o.Version))
	}
	return encodeJSON(log)
}

func sarifRun(repo repository, category string, alerts []alert, version string) *sarif.Run {
	driver := sarif.NewToolComponent().WithName("tftrace")
	if version != "" {
		driver.WithVersion(version)
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints").
		WithAutomationDetails(sarif.NewRunAutomationDetails().WithID(category))
	kinds := unique(mapped(alerts, func(a alert) Kind { return a.Kind }), itself)
	driver.Rules = mapped(kinds, sarifRule)
	run.Results = mapped(alerts, func(a alert) *sarif.Result {
		return sarifResult(repo, a).WithRuleIndex(slices.Index(kinds, a.Kind))
	})
	return run
}

func sarifRule(k Kind) *sarif.ReportingDescriptor {
	text := func(s string) *sarif.MultiformatMessageString {
		return sarif.NewMultiformatMessageString().WithText(s)
	}
	help := k.title() + "."
	if k.page() != "" {
		help += " See " + k.page() + " in tftrace's manual."
	}
	return sarif.NewReportingDescriptor().WithID(string(k)).
		WithShortDescription(text(k.title())).WithFullDescription(text(k.title() + ".")).WithHelp(text(help)).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(string(k.Severity())))
}

func sarifResult(repo repository, a alert) *sarif.Result {
	result := sarif.NewResult().WithRuleID(string(a.Kind)).WithLevel(string(a.Severity)).
		WithMessage(sarifMessage(strings.Join(append([]string{a.headline()}, a.advice()...), "\n")))
	result.PartialFingerprints = map[string]string{"primaryLocationLineHash": a.fingerprint + ":1"}
	result.Locations = []*sarif.Location{sarifLocation(repo, a.Root, a.at)}
	if a.Ignored {
		result.AddSuppression(sarif.NewSuppression().WithKind("inSource").WithJustification("tftrace:ignore"))
	}
	for _, stops := range a.flows() {
		stops, _ = capped(stops, maxFlowSteps)
		thread := sarif.NewThreadFlow()
		thread.Locations = mapped(stops, func(s stop) *sarif.ThreadFlowLocation {
			at := sarifLocation(repo, a.Root, s.at).WithMessage(sarifMessage(s.caption))
			return sarif.NewThreadFlowLocation().WithLocation(at)
		})
		result.AddCodeFlow(sarif.NewCodeFlow().AddThreadFlow(thread))
	}
	return result
}

// stop is one location of a code flow.
type stop struct {
	at      *Location
	caption string
}

// flows are the loop of a cycle, or a route to each origin.
func (a alert) flows() [][]stop {
	if a.Cycle != nil && len(a.Cycle.Loop) > 0 {
		return [][]stop{mapped(newLoop(a.Cycle, full).edges, func(e loopEdge) stop { return stop{e.Location, e.caption()} })}
	}
	routes, _ := capped(grouped(a.traces(), routeKey), maxFlows)
	return mapped(routes, func(route []Trace) []stop {
		hops, _ := splitAsides(route[0].Hops)
		stops := mapped(hops, func(h Hop) stop { return stop{&h.Location, h.caption()} })
		b := foldOrigins(route)
		end := stop{b.origin.Location, b.sentence()}
		if end.at == nil {
			if end.at = a.at; len(stops) > 0 {
				end.at = stops[len(stops)-1].at
			}
		}
		return append(stops, end)
	})
}

// sarifLocation falls back to the root's directory, since GitHub needs a location.
func sarifLocation(repo repository, root string, at *Location) *sarif.Location {
	if at == nil {
		at = &Location{}
	}
	region := sarif.NewRegion().WithStartLine(max(at.Line, 1))
	if at.EndColumn > 0 {
		region.WithStartColumn(at.Column).WithEndColumn(at.EndColumn)
	}
	uri := url.URL{Path: repo.path(root, at.File)}
	return sarif.NewLocation().WithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewArtifactLocation().WithURI(uri.String())).WithRegion(region))
}

// sarifMessage keeps text from being read as a {0} placeholder or a [link](target).
func sarifMessage(text string) *sarif.Message {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
	return sarif.NewMessage().WithText(strings.ReplaceAll(text, "](", "] ("))
}
