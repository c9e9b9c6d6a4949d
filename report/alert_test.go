package report_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/tftrace/tftrace/report"
)

func sarifOf(t *testing.T, r *report.Report) *sarif.Report {
	t.Helper()
	log, err := sarif.FromString(render(t, r, report.SARIF, report.Options{Version: "1.2.3"}))
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestSARIFIsValid(t *testing.T) {
	all := samples()
	all["tainted"] = tainted(distinctSample(), payloads()[4], true)
	all["placeless"] = newReport(report.PlanFailed, finding(report.OtherError, "", "No credentials", nil))
	for name, r := range all {
		if err := sarifOf(t, r).Validate(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSARIFCodeFlows(t *testing.T) {
	flows := sarifOf(t, distinctSample()).Runs[0].Results[0].CodeFlows
	var got []string
	for _, step := range flows[0].ThreadFlows[0].Locations {
		place := step.Location.PhysicalLocation
		got = append(got, fmt.Sprintf("%s:%d %s", *place.ArtifactLocation.URI, *place.Region.StartLine, *step.Location.Message.Text))
	}
	want := []string{
		"infra/main.tf:45 local.registrations",
		"infra/main.tf:33 distinct (turning point: compares every element, so one unknown hides the whole list)",
		"infra/main.tf:33 flatten",
		"infra/main.tf:38 node.id",
		"infra/main.tf:38 origin: aws_instance.node[0..1].id is set when the resource is created",
	}
	if diff := cmp.Diff(want, got); diff != "" || len(flows) != 2 {
		t.Errorf("%d flows; the first (-want +got):\n%s", len(flows), diff)
	}
}

func TestSARIFSuppressesWhatIsIgnored(t *testing.T) {
	var suppressed []string
	for _, result := range sarifOf(t, cascadeSample()).Runs[0].Results {
		if len(result.Suppressions) > 0 {
			suppressed = append(suppressed, strings.Fields(*result.Message.Text)[0])
		}
	}
	if !slices.Equal(suppressed, []string{"terraform_data.run"}) {
		t.Errorf("suppressed %q", suppressed)
	}
}

func TestSARIFHasARunForEachRootWithinGitHubsLimit(t *testing.T) {
	runs := sarifOf(t, rootsSample()).Runs
	if len(runs) != 2 || *runs[0].AutomationDetails.ID != "tftrace/envs/dev/" || len(runs[0].Results) != 0 || len(runs[1].Results) != 1 {
		t.Errorf("got %d runs, the first %q", len(runs), *runs[0].AutomationDetails.ID)
	}
	var many []*report.Report
	for i := range 21 {
		many = append(many, named(fmt.Sprint("env", i), cycleSample()))
	}
	if runs := sarifOf(t, report.Merge(many...)).Runs; len(runs) != 1 || len(runs[0].Results) != 21 {
		t.Errorf("21 roots gave %d runs", len(runs))
	}
}

func fingerprints(t *testing.T, r *report.Report) []string {
	t.Helper()
	var issues []struct{ Fingerprint string }
	if err := json.Unmarshal([]byte(render(t, r, report.GitLab, report.Options{})), &issues); err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, issue := range issues {
		all = append(all, issue.Fingerprint)
	}
	return all
}

func TestFingerprintsAreDistinctAndSurviveMovedLines(t *testing.T) {
	build := func(shift int) *report.Report {
		r := report.Merge(named("a", instancesSample()), named("b", instancesSample()))
		for _, line := range []int{1, 2} {
			r.Findings = append(r.Findings, finding(report.OtherError, "", "Twice", at("main.tf", line, "«x»")))
		}
		for _, f := range r.Findings {
			f.Location.Line += shift
		}
		return r
	}
	before := fingerprints(t, build(0))
	if diff := cmp.Diff(before, fingerprints(t, build(40))); diff != "" {
		t.Error(diff)
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(before))); len(distinct) != 8 {
		t.Errorf("want 8 distinct fingerprints, got %q", before)
	}
}

func TestAnnotationsKeepGitHubsLimits(t *testing.T) {
	r := failingSample(25)
	r.Findings[0].Detail = "100%\n" + strings.Repeat("x", 9_000)
	lines := strings.Split(strings.TrimSpace(render(t, r, report.GitHub, report.Options{})), "\n")
	if len(lines) != 10 || len(lines[0]) > 4_300 {
		t.Fatalf("%d annotations, the first of %d bytes", len(lines), len(lines[0]))
	}
	wantText(t, lines[0], "100%25%0Axxx")
	wantText(t, lines[9], "::error title=tftrace::16 more errors:", "aws_eip.e24")
}

func TestAnnotationLeavesAnInstalledModuleForItsCaller(t *testing.T) {
	f := countFinding("module.entry")
	f.Location.File = ".terraform/modules/entry/main.tf"
	f.Traces[0].Hops[0].Location = *f.Location
	wantText(t, render(t, newReport(report.PlanFailed, f), report.GitHub, report.Options{}), "::error file=infra/main.tf,line=9,title=")
}

func TestACleanReportHasNoAlerts(t *testing.T) {
	if got := render(t, healthySample(), report.GitHub, report.Options{}) + render(t, healthySample(), report.GitLab, report.Options{}); got != "[]\n" {
		t.Errorf("got %q", got)
	}
}
