package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report"
	"github.com/tftrace/tftrace/report/internal/reporttest"
	"github.com/tftrace/tftrace/report/internal/reporttest/sample"
)

func TestLargeReportsStayShort(t *testing.T) {
	manyOrigins := sample.Failing(1)
	for i := range 30 {
		f := &manyOrigins.Findings[0]
		f.Traces = append(f.Traces, sample.Computed(fmt.Sprintf("aws_vpc.v%d", i), "id"))
	}
	deep := sample.Failing(1)
	for i := range 100 {
		trace := &deep.Findings[0].Traces[0]
		trace.Hops = append(trace.Hops, sample.Hop("locals.tf", i+1, fmt.Sprintf("l%d = «local.l%d»", i, i+1)))
	}
	deep.Findings[0].Traces[0].Hops[50].TurningPoint = true
	for name, c := range map[string]struct {
		report        *report.Report
		lines         int
		counted       string
		onlyVerbosely string
	}{
		"unknowns": {sample.Wide(600, 60), 40, "and 45 more origins", "aws_route.r599.route_table_id"},
		"origins":  {manyOrigins, 20, "and 28 more origins", "aws_vpc.v29.id"},
		"hops":     {deep, 35, "turning point", "l30 ="},
		"cascade":  {sample.LongCascade(100), 50, "and 90 more", "terraform_data.d50"},
		"errors":   {sample.Failing(100), 130, "and 80 more problems", "aws_eip.e99"},
	} {
		t.Run(name, func(t *testing.T) {
			brief := reporttest.Text(t, c.report)
			if n := strings.Count(brief, "\n"); n > c.lines || strings.Contains(brief, c.onlyVerbosely) {
				t.Errorf("%d lines, want at most %d, without %s:\n%s", n, c.lines, c.onlyVerbosely, brief)
			}
			reporttest.Want(t, brief, c.counted)
			reporttest.Want(t, reporttest.VerboseText(t, c.report), c.onlyVerbosely)
		})
	}
}

func TestFindingsThatLeadToEachOtherAreToldOnce(t *testing.T) {
	r := sample.LongCascade(2)
	r.Findings[1].Traces[0].Origin = sample.Computed("terraform_data.d0", "id").Origin
	got := reporttest.Text(t, r)
	for _, f := range r.Findings {
		if strings.Count(got, f.Summary) != 1 {
			t.Errorf("want %q once in:\n%s", f.Summary, got)
		}
	}
}

func TestAStoryGoesOnWithTheInstanceThatItsTraceLeadsTo(t *testing.T) {
	replaced := func(address, origin string) report.Finding {
		at := sample.At("main.tf", 1, "triggers = var.id")
		trace := sample.Computed(origin, "id")
		return sample.Finding(report.ForcedReplacement, address, address+" is replaced", at, trace)
	}
	r := sample.New(report.PlanSucceeded)
	for _, key := range []string{"[0]", "[1]"} {
		first := replaced("a.first"+key, "a.file"+key)
		first.Traces[0].Origin.Cause = &report.Cause{Summary: "a.file" + key + " is new"}
		r.Findings = append(r.Findings, first, replaced("a.second"+key, "a.first"+key))
	}
	r.Findings = append(r.Findings, replaced("a.last", "a.second[1]"))
	reporttest.Want(t, reporttest.Text(t, r),
		"warning: a.file[1] is new", "cause: a.second[1] is replaced", "cause: a.first[1] is replaced",
		"and likewise 1 more: a.first[0]")
}

func TestStoriesStayInTheirRoot(t *testing.T) {
	replaced := sample.Cascade()
	replaced.Findings = replaced.Findings[:1]
	read := sample.Cascade()
	read.Findings = read.Findings[4:5]
	got := reporttest.Text(t, report.Merge(sample.Named("a", replaced), sample.Named("b", read)))
	reporttest.Want(t, got, "origin: data.aws_subnet.db", "1 data source is read at apply")
}

func TestAnIgnoredFindingHidesNoOther(t *testing.T) {
	r := sample.LongCascade(2)
	r.Findings[0].Ignored = true
	reporttest.Want(t, reporttest.Text(t, r), "warning: terraform_data.d1", "tftrace:ignore: terraform_data.d0")
}

func TestANoticeSharedByRootsIsGivenOnce(t *testing.T) {
	r := report.Merge(sample.Named("a", sample.Instances()), sample.Named("b", sample.Instances()))
	reporttest.Want(t, reporttest.Text(t, r), "notice in a and b: module.dns")
}

func TestReadsAreHarmlessOnlyIfThePlanStands(t *testing.T) {
	for outcome, times := range map[report.Outcome]int{report.PlanSucceeded: 1, report.PlanFailed: 0} {
		read := sample.Finding(report.DeferredRead, "data.aws_ami.a", "data.aws_ami.a is read at apply", nil)
		r := sample.New(outcome, read)
		reporttest.WantTimes(t, reporttest.Text(t, r), "no harm", times)
	}
}
