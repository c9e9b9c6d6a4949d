package report_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftrace/tftrace/report"
)

func TestMergeNamesRootsAndPutsTheWorstFirst(t *testing.T) {
	warnings, healthy := named("a", cascadeSample()), named("b", healthySample())
	merged := report.Merge(warnings, nil, healthy, named("c", cycleSample()))
	if got := []string{merged.Findings[0].Root, merged.Findings[1].Root, merged.Unknowns[0].Root}; !slices.Equal(got, []string{"c", "a", "b"}) {
		t.Errorf("roots %q", got)
	}
	if warnings.Findings[0].Root != "" || healthy.Unknowns[0].Root != "" {
		t.Error("Merge changed its input")
	}
	if diff := cmp.Diff(merged, report.Merge(report.Merge(warnings, healthy), report.Merge(named("c", cycleSample())))); diff != "" {
		t.Errorf("merging in two steps differs:\n%s", diff)
	}
}

func TestMergeOfOneReportIsThatReport(t *testing.T) {
	if diff := cmp.Diff(answerSample(), report.Merge(answerSample())); diff != "" {
		t.Error(diff)
	}
}

func TestMergeTellsRootsOfOneNameApart(t *testing.T) {
	var jobs []*report.Report
	for _, dir := range []string{"envs/dev", "envs/prod", "envs/prod"} {
		r := cycleSample()
		r.Roots[0].RepositoryDir = dir
		jobs = append(jobs, r)
	}
	merged := report.Merge(jobs...)
	for i, want := range []string{"envs/dev", "envs/prod", "envs/prod (2)"} {
		if merged.Roots[i].Dir != want || merged.Findings[i].Root != want {
			t.Errorf("root %q holds a finding of %q, want %q", merged.Roots[i].Dir, merged.Findings[i].Root, want)
		}
	}
}
