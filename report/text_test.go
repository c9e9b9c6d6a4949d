package report_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/tftrace/tftrace/report"
)

func wantText(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("missing %q in:\n%.4000s", want, got)
		}
	}
}

func TestTextFitsItsWidth(t *testing.T) {
	for name, r := range samples() {
		for i := range r.Findings {
			r.Findings[i].Fixes = nil // Commands, code and diffs are never broken.
		}
		for width := 40; width <= 130; width += 9 {
			for _, verbose := range []bool{false, true} {
				for line := range strings.Lines(render(t, r, report.Text, report.Options{Width: width, Verbose: verbose})) {
					if ansi.StringWidth(line) > width {
						t.Errorf("%s at width %d: %q", name, width, line)
					}
				}
			}
		}
	}
}

func TestColorAddsOnlyColor(t *testing.T) {
	for name, r := range samples() {
		plain, colored := render(t, r, report.Text, report.Options{}), render(t, r, report.Text, report.Options{Color: true})
		if colored == plain || ansi.Strip(colored) != plain {
			t.Errorf("%s in colour:\n%s", name, colored)
		}
	}
}

func TestCaretsStayUnderTheirReference(t *testing.T) {
	for _, padding := range []string{"", "x", "東京", "e\u0301", "\t", "\x1b"} {
		for _, before := range []int{0, 7, 30, 200} {
			source := strings.Repeat(padding, before) + "«var.zone»" + strings.Repeat(padding, 90)
			r := newReport(report.PlanFailed, finding(report.OtherError, "", "Bad", at("a.tf", 1, source)))
			lines := strings.Split(render(t, r, report.Text, report.Options{Width: 60}), "\n")
			lead, _, found := strings.Cut(lines[2], "var.zone")
			if want := strings.Repeat(" ", ansi.StringWidth(lead)) + "^^^^^^^^"; !found || lines[3] != want || ansi.StringWidth(lines[2]) > 60 {
				t.Errorf("%d of %q:\n%s\n%s", before, padding, lines[2], lines[3])
			}
		}
	}
}

func TestALongAddressStaysWhole(t *testing.T) {
	const resource = `module.network.aws_route_table.private["a-rather-long-availability-zone-name"]`
	r := failingSample(1)
	r.Findings[0].Traces = []report.Trace{computed(resource, "id", hop("modules/network/outputs.tf", 21, "value = «table.id»"))}
	wantText(t, render(t, r, report.Text, report.Options{}), resource+".id")
}

func TestLargeReportsStayShort(t *testing.T) {
	manyOrigins := failingSample(1)
	for i := range 30 {
		manyOrigins.Findings[0].Traces = append(manyOrigins.Findings[0].Traces, computed(fmt.Sprintf("aws_vpc.v%d", i), "id"))
	}
	deep := failingSample(1)
	for i := range 100 {
		trace := &deep.Findings[0].Traces[0]
		trace.Hops = append(trace.Hops, hop("locals.tf", i+1, fmt.Sprintf("l%d = «local.l%d»", i, i+1)))
	}
	deep.Findings[0].Traces[0].Hops[50].TurningPoint = true
	for name, c := range map[string]struct {
		report        *report.Report
		lines         int
		counted       string
		onlyVerbosely string
	}{
		"unknowns": {wideSample(600, 60), 40, "and 45 more origins", "aws_route.r599.route_table_id"},
		"origins":  {manyOrigins, 20, "and 28 more origins", "aws_vpc.v29.id"},
		"hops":     {deep, 35, "turning point", "l30 ="},
		"cascade":  {longCascade(100), 50, "and 90 more", "terraform_data.d50"},
		"errors":   {failingSample(100), 130, "and 80 more problems", "aws_eip.e99"},
	} {
		t.Run(name, func(t *testing.T) {
			brief := render(t, c.report, report.Text, report.Options{})
			if n := strings.Count(brief, "\n"); n > c.lines || strings.Contains(brief, c.onlyVerbosely) {
				t.Errorf("%d lines, want at most %d, without %s:\n%s", n, c.lines, c.onlyVerbosely, brief)
			}
			wantText(t, brief, c.counted)
			wantText(t, render(t, c.report, report.Text, report.Options{Verbose: true}), c.onlyVerbosely)
		})
	}
}

func TestFindingsThatLeadToEachOtherAreToldOnce(t *testing.T) {
	r := longCascade(2)
	r.Findings[1].Traces[0].Origin = computed("terraform_data.d0", "id").Origin
	got := render(t, r, report.Text, report.Options{})
	for _, f := range r.Findings {
		if strings.Count(got, f.Summary) != 1 {
			t.Errorf("want %q once in:\n%s", f.Summary, got)
		}
	}
}

func TestStoriesStayInTheirRoot(t *testing.T) {
	replaced, read := cascadeSample(), cascadeSample()
	replaced.Findings, read.Findings = replaced.Findings[:1], read.Findings[4:5]
	got := render(t, report.Merge(named("a", replaced), named("b", read)), report.Text, report.Options{})
	wantText(t, got, "origin: data.aws_subnet.db", "1 data source is read at apply")
}

func TestAnIgnoredFindingHidesNoOther(t *testing.T) {
	r := longCascade(2)
	r.Findings[0].Ignored = true
	wantText(t, render(t, r, report.Text, report.Options{}), "warning: terraform_data.d1", "tftrace:ignore: terraform_data.d0")
}

func TestAFailedPlanIsNeverOK(t *testing.T) {
	r := failingSample(1)
	r.Findings[0].Ignored = true
	if got := render(t, r, report.Text, report.Options{}); !strings.HasPrefix(got, "only ignored findings; the plan failed\n") {
		t.Errorf("got:\n%s", got)
	}
}

func TestANoticeSharedByRootsIsGivenOnce(t *testing.T) {
	r := report.Merge(named("a", instancesSample()), named("b", instancesSample()))
	wantText(t, render(t, r, report.Text, report.Options{}), "notice in a and b: module.dns")
}

func TestKnownAnswer(t *testing.T) {
	r := newReport(report.PlanSucceeded)
	r.Answer = &report.Answer{Address: "local.a", State: report.StateKnown, Summary: "local.a is known", Location: at("main.tf", 2, "«a» = 1")}
	wantText(t, render(t, r, report.Text, report.Options{}), "local.a is known\n\n  main.tf:2  a = 1\n")
}

func TestApplyCycleWithoutAWholeLoop(t *testing.T) {
	r := cycleSample()
	c := r.Findings[0].Cycle
	c.Phase, c.Loop, c.Cut = report.PhaseApply, nil, nil
	c.Edges[0].Location, c.Edges[0].Note = nil, "recorded in state"
	for _, f := range []report.Format{report.Text, report.Markdown} {
		wantText(t, render(t, r, f, report.Options{Width: 200}), "does not show a whole loop", "destroy steps", "recorded in state", "main.tf:73")
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestRenderReportsAFailedWrite(t *testing.T) {
	if err := cycleSample().Render(closedPipe{}, report.Text, report.Options{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestParseFormat(t *testing.T) {
	for _, want := range report.Formats() {
		if got, err := report.ParseFormat(string(want)); got != want || err != nil {
			t.Errorf("%s: got %q, %v", want, got, err)
		}
	}
	_, err := report.ParseFormat("xml")
	wantText(t, fmt.Sprint(err), `"xml"`, "text, markdown, json, html, sarif, github, gitlab")
}

func TestReadsAreHarmlessOnlyIfThePlanStands(t *testing.T) {
	for outcome, times := range map[report.Outcome]int{report.PlanSucceeded: 1, report.PlanFailed: 0} {
		r := newReport(outcome, finding(report.DeferredRead, "data.aws_ami.a", "data.aws_ami.a is read at apply", nil))
		wantTimes(t, render(t, r, report.Text, report.Options{}), "no harm", times)
	}
}

func TestALongConditionIsCutAroundItsUnknownReference(t *testing.T) {
	known := strings.Repeat("var.on && ", 20)
	r := newReport(report.PlanFailed, finding(report.UnknownCount, "aws_eip.e", "count is unknown", nil, computed("aws_vpc.v", "id",
		turning(hop("main.tf", 1, "count = «"+known+"var.late» ? 1 : 0"), "this condition is unknown"),
		hop("main.tf", 1, "count = "+known+"«var.late» ? 1 : 0"))))
	wantText(t, render(t, r, report.Text, report.Options{}), "&& var.late ? 1 : 0\n", "~~~^^^^^^^^\n")
	wantText(t, render(t, r, report.Markdown, report.Options{}), "&& var.late ? 1 : 0`", "the unknown part is `var.late`")
}
