package main_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

// canary starts every secret, in the cases and in these tests.
const canary = "CANARY-s3cret"

func TestCases(t *testing.T) {
	for _, binary := range []string{"terraform", "tofu", "terraform-1.9.8", "terraform-1.5.7"} {
		t.Run(binary, func(t *testing.T) {
			for _, c := range fixtures.Cases(t) {
				slow := c.Needs("aws") && binary != "terraform" && os.Getenv("CI") == ""
				if validOn(binary, c) && !slow {
					t.Run(c.Name, func(t *testing.T) {
						t.Parallel()
						runCase(t, fixtures.Tool(t, binary), c)
					})
				}
			}
		})
	}
}

func validOn(binary string, c fixtures.Case) bool {
	_, release, pinned := strings.Cut(binary, "-")
	return !pinned || c.MinVersion == "" || !version.Must(version.NewVersion(release)).LessThan(version.Must(version.NewVersion(c.MinVersion)))
}

// runCase plans a case, then explains what that plan leaves: its file, as saved and as JSON, and its log.
func runCase(t *testing.T, binary string, c fixtures.Case) {
	dir, saved := c.LayOut(t, binary), filepath.Join(t.TempDir(), "saved")
	status := 0
	if c.Fails() {
		status = 2
	}
	planned := inspectCase(t, c, dir, status, "plan", "--binary", binary, "-out="+saved)
	wantFindings(t, planned.Findings, c.Findings)
	wantUnknowns(t, planned.Unknowns, c.Unknowns)
	for _, f := range planned.Findings {
		hidden := slices.ContainsFunc(c.Findings, func(want fixtures.Finding) bool { return want.Hidden && want.Subject == bare(f.Address) })
		equal(t, "whether "+f.Address+" is predicted", f.Predicted, hidden)
	}
	if c.Fails() && !c.Has("before") {
		t.Run("log", func(t *testing.T) {
			explained := inspectCase(t, c, c.LayOut(t, binary), 2, "explain", "--log", jobLog(t, dir, binary, c.Args...))
			wantFindings(t, explained.Findings, c.Findings)
		})
	}
	// A plan's file does not record these.
	if slices.ContainsFunc(c.Findings, func(f fixtures.Finding) bool { return f.Kind == "cycle" || f.Kind == "other_error" }) {
		return
	}
	t.Run("saved", func(t *testing.T) {
		shown := fixtures.Write(t, map[string]string{"plan.json": fixtures.Run(t, dir, binary, "show", "-json", saved)})
		// The plans of 1.5 do not record that they failed, so their errors are only predicted.
		for i, f := range planned.Findings {
			planned.Findings[i].Predicted = f.Predicted || f.Severity == report.Error && strings.HasSuffix(binary, "-1.5.7")
		}
		files := []string{filepath.Join(shown, "plan.json")}
		if !c.Needs("aws") {
			files = append(files, saved)
		}
		for _, file := range files {
			explained := inspectCase(t, c, dir, status, "explain", "--binary", binary, "--plan", file)
			equal(t, "findings in "+filepath.Base(file), verdicts(explained), verdicts(planned))
			equal(t, "unknowns in "+filepath.Base(file), unknownOrigins(explained), unknownOrigins(planned))
			equal(t, "whether the plan is called stale", strings.Contains(notices(explained), "no longer matches"), false)
		}
	})
}

// inspectCase runs one command on a case, which must leak nothing and change nothing.
func inspectCase(t *testing.T, c fixtures.Case, dir string, status int, args ...string) *report.Report {
	t.Helper()
	files := userFiles(t, dir)
	r := tftrace(t, dir, slices.Concat(args, c.Args, []string{"--format", "json", "."})...).exits(t, status).neverSays(t, canary, "fault in tftrace")
	equal(t, "files after "+args[0], userFiles(t, dir), files)
	return r.report(t)
}

// jobLog plans an initialised dir, and saves the output as a CI service would.
func jobLog(t *testing.T, dir, binary string, args ...string) string {
	t.Helper()
	r := shell{dir: dir}.run(t, binary, append([]string{"plan", "-input=false"}, args...)...)
	var log strings.Builder
	for line := range strings.Lines(r.stdout + r.stderr) {
		log.WriteString("2026-01-05T09:14:07.1234567Z " + strings.TrimSuffix(line, "\n") + "\r\n")
	}
	return filepath.Join(fixtures.Write(t, map[string]string{"job.log": log.String()}), "job.log")
}

func unknownOrigins(r *report.Report) map[string][]string {
	all := map[string][]string{}
	for _, u := range r.Unknowns {
		all[strings.TrimSuffix(u.Address+"."+u.Attribute, ".")] = origins(u.Traces)
	}
	return all
}

func notices(r *report.Report) string { return strings.Join(r.Roots[0].Notices, "\n") }

func stopsPlan(kind report.Kind) bool {
	return kind.Severity() == report.Error && kind != report.OtherError
}

func TestCasesFromSourceAlone(t *testing.T) {
	for _, c := range fixtures.Cases(t) {
		if c.Has("before") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if c.Has("fixed") {
				inspectCase(t, c, fixtures.Copy(t, c.Path("fixed")), 0, "check")
			}
			if slices.ContainsFunc(c.Findings, func(f fixtures.Finding) bool { return f.Kind == "other_error" }) {
				return
			}
			expected := slices.DeleteFunc(c.Findings, func(f fixtures.Finding) bool { return !stopsPlan(report.Kind(f.Kind)) })
			checked := inspectCase(t, c, c.LayOut(t, ""), 2*min(len(expected), 1), "check")
			wantFindings(t, slices.DeleteFunc(checked.Findings, func(f report.Finding) bool { return !stopsPlan(f.Kind) }), expected)
		})
	}
}

func TestLogWithStateBlamesOnlyTheNewResource(t *testing.T) {
	t.Parallel()
	c, binary := fixtures.Load(t, "foreach-new-member-added"), fixtures.Tool(t, "terraform")
	dir := c.LayOut(t, binary)
	fixtures.Run(t, dir, binary, "init")
	explained := inspectCase(t, c, fixtures.Copy(t, c.Path("config")), 2, "explain", "--log", jobLog(t, dir, binary))
	wantFindings(t, explained.Findings, c.Findings)
}
