package terraform_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

func TestPlanKeepsNumbersExact(t *testing.T) {
	b := find(t, "terraform")
	onRoutes(t, func(t *testing.T, settings terraform.Settings) {
		s := open(t, b, root(t, `output "n" { value = 9007199254740993 }`), settings)
		p := succeeded(t, planIn(t, s, terraform.Flags{}))
		number, _ := p.OutputChanges["n"].After.(json.Number)
		equal(t, "number", number, "9007199254740993")
	})
}

func TestFailedPlanIsPartialAndQuotesNoValue(t *testing.T) {
	t.Parallel()
	const source = `
variable "v" { default = "CANARY" }
resource "random_id" "a" { byte_length = 1 }
resource "random_id" "b" {
  for_each    = toset([random_id.a.id, var.v])
  byte_length = 1
}`
	onAll(t, func(t *testing.T, b binary) {
		outcome := plan(t, b, root(t, source), terraform.Flags{})
		d := failedWith(t, outcome, "Invalid for_each argument")
		equal(t, "line", d.Line, 5)
		equal(t, "quotes a value", strings.Contains(fmt.Sprint(outcome.Errors()), "CANARY"), false)
		if b.tool == "terraform-1.3.9" {
			equal(t, "has a plan or an error about it", outcome.Plan != nil || outcome.ShowError != nil, false)
			return
		}
		equal(t, "actions", actions(outcome.Plan), []string{"random_id.a create"})
	}, "terraform-1.3.9")
}

func TestBadInputBecomesDiagnostics(t *testing.T) {
	onProducts(t, func(t *testing.T, b binary) {
		failedWith(t, plan(t, b, t.TempDir(), terraform.Flags{}), "No configuration files")
		failedWith(t, plan(t, b, root(t, `variable "v" {}`), terraform.Flags{}), "No value for required variable")
		absentFile := terraform.Flags{Vars: []terraform.Var{{File: "absent"}}}
		onRoutes(t, func(t *testing.T, settings terraform.Settings) {
			failedWith(t, planIn(t, open(t, b, root(t, ""), settings), absentFile), "Failed to read variables file")
		})
		failedWith(t, plan(t, b, root(t, ""), terraform.Flags{Other: []string{"-nonsense"}}), "Failed to parse")
		d := failedWith(t, plan(t, b, root(t, "\nlocals {"), terraform.Flags{}), "Unclosed configuration block")
		equal(t, "line", d.Line, 2)

		_, err := start(t, b.Path, filepath.Join(t.TempDir(), "absent"), ordinary())
		wantError(t, err, "is not a directory")
	}, "terraform-1.3.9")
}

func TestOut(t *testing.T) {
	t.Parallel()
	onProducts(t, func(t *testing.T, b binary) {
		dir := root(t, oneResource)
		s := open(t, b, dir, terraform.Settings{})
		succeeded(t, planIn(t, s, terraform.Flags{Out: "kept.plan"}))
		data, err := s.Show(t.Context(), "kept.plan")
		if err != nil {
			t.Fatal(err)
		}
		var shown tfjson.Plan
		if err := json.Unmarshal(data, &shown); err != nil {
			t.Fatal(err)
		}
		equal(t, "shown", actions(&shown), []string{"terraform_data.a create"})
		fixtures.Run(t, dir, b.Path, "apply", "kept.plan")

		failedWith(t, planIn(t, s, terraform.Flags{Out: "absent/kept.plan"}), "Failed to write plan file")
		_, err = s.Show(t.Context(), "main.tf")
		wantError(t, err, "Failed to read the given file")

		fixtures.WriteTo(t, dir, map[string]string{"main.tf": "locals {"})
		if outcome := planIn(t, s, terraform.Flags{Out: "kept.plan"}); outcome.Plan != nil {
			t.Error("the last run's plan was taken for this one's")
		}
	})
}

func TestOutFromTheEnvironment(t *testing.T) {
	dir := root(t, oneResource)
	t.Setenv("TF_CLI_ARGS_plan", "-out=env.plan")
	succeeded(t, plan(t, find(t, "terraform"), dir, terraform.Flags{}))
	equal(t, "files", slices.Sorted(maps.Keys(fixtures.Read(t, dir))), []string{"env.plan", "main.tf"})
}

func TestSessionFilesArePrivateAndRemoved(t *testing.T) {
	b := find(t, "terraform")
	dir := root(t, oneResource)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	s := open(t, b, dir, terraform.Settings{})
	succeeded(t, planIn(t, s, terraform.Flags{}))
	entries, err := os.ReadDir(temp)
	if err != nil || len(entries) != 1 {
		t.Fatalf("want one private directory, got %v, %v", entries, err)
	}
	info, err := entries[0].Info()
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "mode", info.Mode().Perm(), 0o700)
	closeSession(t, s)
	left, _ := filepath.Glob(filepath.Join(temp, "*"))
	equal(t, "left behind", left, nil)
	equal(t, "root", fixtures.Read(t, dir), map[string]string{"main.tf": oneResource})

	t.Setenv("TMPDIR", filepath.Join(temp, "absent"))
	_, err = start(t, b.Path, dir, ordinary())
	wantError(t, err, "point TMPDIR at a writable one")
}

func TestProgress(t *testing.T) {
	b := find(t, "terraform")
	dir := root(t, `resource "terraform_data" "a" { count = 30 }`)
	apply(t, b, dir)
	var lines []string
	settings := terraform.Settings{Progress: func(line string) { lines = append(lines, line) }}
	planIn(t, open(t, b, dir, settings), terraform.Flags{})
	equal(t, "progress", lines, []string{"planning", "planning: 25 resources refreshed", "reading the plan"})
}

func TestSchemasAndState(t *testing.T) {
	t.Parallel()
	onProducts(t, func(t *testing.T, b binary) {
		dir := root(t, `resource "random_id" "a" { byte_length = 1 }`)
		s := open(t, b, dir, terraform.Settings{})
		data, err := s.Schemas(t.Context())
		if err != nil || !json.Valid(data) || !strings.Contains(string(data), `"byte_length"`) {
			t.Errorf("schemas: %.200s, %v", data, err)
		}
		data, err = s.StatePull(t.Context())
		if err != nil || strings.Contains(string(data), "random_id") {
			t.Errorf("state before apply: %s, %v", data, err)
		}
		apply(t, b, dir)
		data, err = s.StatePull(t.Context())
		if err != nil || !strings.Contains(string(data), "random_id") {
			t.Errorf("state after apply: %s, %v", data, err)
		}
	}, "terraform-1.3.9")
}

func TestVariablesReachEveryCommandThatEvaluatesThem(t *testing.T) {
	variables := map[string]string{"tofu": `variable "v" {}`, "terraform": `variable "v" { const = true }`}
	onProducts(t, func(t *testing.T, b binary) {
		dir := fixtures.Write(t, map[string]string{
			"main.tf":   variables[b.tool] + "\n" + `module "m" { source = "./${var.v}" }`,
			"m/main.tf": oneResource,
		})
		s := open(t, b, dir, terraform.Settings{})
		p := succeeded(t, planIn(t, s, terraform.Flags{Vars: []terraform.Var{{Name: "v", Value: "m"}}}))
		equal(t, "actions", actions(p), []string{"module.m.terraform_data.a create"})
		if _, err := s.Schemas(t.Context()); err != nil {
			t.Error(err)
		}
		if _, err := s.StatePull(t.Context()); err != nil {
			t.Error(err)
		}
	})
}

func TestDebugLogStaysOutOfDiagnostics(t *testing.T) {
	t.Setenv("TF_LOG", "trace")
	onRoutes(t, func(t *testing.T, settings terraform.Settings) {
		s := open(t, find(t, "terraform"), root(t, `module "m" { source = "./absent" }`), settings)
		outcome := planIn(t, s, terraform.Flags{})
		failedWith(t, outcome, "Unreadable module directory")
		text := fmt.Sprint(outcome.Errors())
		if strings.Contains(text, "[TRACE]") || strings.Contains(text, "[DEBUG]") {
			t.Errorf("the log leaked: %s", text)
		}
	})
}

func TestUnreadablePlanIsNotAFailedPlan(t *testing.T) {
	b := before(t, find(t, "terraform"), `[ "$1" != show ] || { echo '{"format_version'; exit; }`)
	onRoutes(t, func(t *testing.T, settings terraform.Settings) {
		outcome := planIn(t, open(t, b, root(t, oneResource), settings), terraform.Flags{})
		equal(t, "failed", outcome.Failed, false)
		wantError(t, outcome.ShowError, "cannot read the output of terraform show")
	})
}

func TestLongErrorArrivesWhole(t *testing.T) {
	message := strings.Repeat("long ", 40_000) + "end"
	dir := root(t, fmt.Sprintf(`output "o" {
  value = 1
  precondition {
    condition     = path.module == ""
    error_message = %q
  }
}`, message))
	onRoutes(t, func(t *testing.T, settings terraform.Settings) {
		outcome := planIn(t, open(t, find(t, "terraform"), dir, settings), terraform.Flags{})
		equal(t, "length", len(failedWith(t, outcome, "precondition failed").Detail), len(message))
	})
}
