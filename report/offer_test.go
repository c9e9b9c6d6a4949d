package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report"
)

func wantTimes(t *testing.T, got, want string, times int) {
	t.Helper()
	if n := strings.Count(got, want); n != times {
		t.Errorf("%q appears %d times, want %d, in:\n%.4000s", want, n, times, got)
	}
}

func twoSteps() report.Fix {
	return report.Fix{Title: "Apply in two steps", Cost: "Needed again.", Commands: []string{"terraform apply -target=aws_vpc.main"}}
}

// conditional is a count on the given line that tests a flag set from origin.
func conditional(line int, flag, origin string) report.Finding {
	condition := turning(hop("main.tf", line, "count = «var.on && var."+flag+"» ? 1 : 0"), "this condition is unknown")
	reference := hop("main.tf", line, "count = var.on && «var."+flag+"» ? 1 : 0")
	address := fmt.Sprintf("aws_subnet.s%d", line)
	f := finding(report.UnknownCount, address, "count of "+address+" is unknown", &condition.Location,
		computed(origin, "id", condition, reference, hop("root.tf", 1, "x = «"+origin+".id»")))
	f.Fixes = []report.Fix{{Title: "Pass a boolean for " + flag}, twoSteps()}
	return f
}

func TestErrorsWithOneOriginAreOneStory(t *testing.T) {
	r := newReport(report.PlanFailed,
		conditional(10, "public", "aws_vpc.main"), conditional(20, "public", "aws_vpc.main"),
		conditional(30, "private", "aws_vpc.main"), conditional(40, "private", "aws_vpc.main"))
	golden(t, "siblings.txt", render(t, r, report.Text, report.Options{}))
	golden(t, "siblings.md", render(t, r, report.Markdown, report.Options{}))
}

func TestCommandsAreGivenOnceForEachRoot(t *testing.T) {
	sample := func() *report.Report {
		return newReport(report.PlanFailed, conditional(10, "a", "aws_vpc.main"), conditional(20, "b", "aws_vpc.other"))
	}
	for _, f := range []report.Format{report.Text, report.Markdown} {
		got := render(t, report.Merge(named("a", sample()), named("b", sample())), f, report.Options{})
		wantTimes(t, got, "-target=aws_vpc.main", 2)
		wantTimes(t, got, "Apply in two steps, as above", 2)
	}
}

func TestAShortListKeepsCommandsAndSecurityCosts(t *testing.T) {
	f := conditional(10, "a", "aws_vpc.main")
	f.Fixes = []report.Fix{{Title: "A"}, {Title: "B", Cost: "It weakens security."}, {Title: "C", Cost: "Slower."}, {Title: "D"}, twoSteps()}
	r := newReport(report.PlanFailed, f)
	got := render(t, r, report.Text, report.Options{})
	wantText(t, got, "It weakens security.", "-target=aws_vpc.main", "1 more fix, and what the alternatives cost")
	wantTimes(t, got, "Slower.", 0)
	wantText(t, render(t, r, report.Text, report.Options{Verbose: true}), "Slower.", "or: D")
}

func TestAPatchNamesItsRoot(t *testing.T) {
	for dir, want := range map[string]string{"envs/prod": "envs/prod", "-x": "./-x", "it's $x": `'it'\''s $x'`} {
		for _, f := range []report.Format{report.Text, report.Markdown} {
			wantText(t, render(t, named(dir, distinctSample()), f, report.Options{}), "tftrace fix --write "+want)
		}
	}
}
