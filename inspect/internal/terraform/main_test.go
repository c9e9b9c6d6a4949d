package terraform_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

const (
	oneResource = `resource "terraform_data" "a" {}`
	randomID    = `resource "random_id" "a" { byte_length = 1 }`
)

func TestMain(m *testing.M) {
	fixtures.Setup()
	os.Exit(m.Run())
}

// binary is a pinned program, or a script around one.
type binary struct {
	tool string // such as "terraform-1.3.9"
	Path string
}

// onProducts runs a test on the current Terraform, and in the long tier also on
// OpenTofu and on any others named.
func onProducts(t *testing.T, test func(*testing.T, binary), others ...string) {
	tools := []string{"terraform"}
	if fixtures.IsLong() {
		tools = slices.Concat(tools, []string{"tofu"}, others)
	}
	for _, tool := range tools {
		t.Run(tool, func(t *testing.T) { test(t, find(t, tool)) })
	}
}

// onAll adds the older releases that have terraform_data.
func onAll(t *testing.T, test func(*testing.T, binary), others ...string) {
	onProducts(t, test, append(others, "terraform-1.5.7", "terraform-1.9.8")...)
}

// ordinary leaves the route to the circumstances. On Linux, that is the library.
func ordinary() terraform.Settings { return terraform.Settings{} }

// direct gives the root an environment of its own, which the library cannot serve.
func direct() terraform.Settings {
	return terraform.Settings{Environment: terraform.Environment{"ONLY_IN_THIS_ROOT": "1"}}
}

// onRoutes runs a test with the settings for each route.
func onRoutes(t *testing.T, test func(*testing.T, terraform.Settings)) {
	t.Run("ordinary", func(t *testing.T) { test(t, ordinary()) })
	t.Run("direct", func(t *testing.T) { test(t, direct()) })
}

func onProductsAndRoutes(t *testing.T, test func(*testing.T, binary, terraform.Settings)) {
	onProducts(t, func(t *testing.T, b binary) {
		onRoutes(t, func(t *testing.T, settings terraform.Settings) { test(t, b, settings) })
	})
}

func find(t *testing.T, tool string) binary {
	t.Helper()
	return binary{tool: tool, Path: fixtures.Tool(t, tool)}
}

func environment() terraform.Environment { return terraform.ParseEnvironment(os.Environ()) }

func root(t *testing.T, source string) string {
	t.Helper()
	return fixtures.Write(t, map[string]string{"main.tf": source})
}

func apply(t *testing.T, b binary, dir string) {
	t.Helper()
	fixtures.Run(t, dir, b.Path, "apply", "-auto-approve", "-input=false")
}

// start opens a session whose environment is the process's, with that of settings on top.
func start(t *testing.T, nameOrPath, dir string, settings terraform.Settings) (*terraform.Session, error) {
	env := environment()
	maps.Copy(env, settings.Environment)
	settings.Environment = env
	return terraform.Start(t.Context(), nameOrPath, dir, settings)
}

func open(t *testing.T, b binary, dir string, settings terraform.Settings) *terraform.Session {
	t.Helper()
	s, err := start(t, b.Path, dir, settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { closeSession(t, s) })
	return s
}

func closeSession(t *testing.T, s *terraform.Session) {
	t.Helper()
	if err := s.Close(); err != nil {
		t.Error(err)
	}
}

func planIn(t *testing.T, s *terraform.Session, f terraform.Flags) *terraform.Outcome {
	t.Helper()
	outcome, err := s.Plan(t.Context(), f)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func plan(t *testing.T, b binary, dir string, f terraform.Flags) *terraform.Outcome {
	t.Helper()
	return planIn(t, open(t, b, dir, terraform.Settings{}), f)
}

func succeeded(t *testing.T, o *terraform.Outcome) *tfjson.Plan {
	t.Helper()
	if o.Failed || o.Plan == nil {
		t.Fatalf("no plan: %+v", o)
	}
	return o.Plan
}

// failedWith returns the error whose summary contains text.
func failedWith(t *testing.T, o *terraform.Outcome, text string) diag.Error {
	t.Helper()
	i := slices.IndexFunc(o.Errors(), func(e diag.Error) bool { return strings.Contains(e.Summary, text) })
	if !o.Failed || i < 0 {
		t.Fatalf("want a failure about %q, got %+v", text, o)
	}
	return o.Errors()[i]
}

func wantText(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s lacks %q: %.2000s", what, want, got)
	}
}

// actions lists a plan's changes as "ADDRESS ACTION...".
func actions(p *tfjson.Plan) []string {
	var lines []string
	for _, change := range p.ResourceChanges {
		line := change.Address
		for _, action := range change.Change.Actions {
			line += " " + string(action)
		}
		lines = append(lines, line)
	}
	return lines
}

func output(t *testing.T, p *tfjson.Plan, name string) string {
	t.Helper()
	value, ok := p.OutputChanges[name].After.(string)
	if !ok {
		t.Fatalf("output %s is not a known string: %+v", name, p.OutputChanges[name])
	}
	return value
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateComparable(terraform.Node{})); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("want an error about %q, got %v", text, err)
	}
}

// script writes a shell script and returns its path.
func script(t *testing.T, dir, name, body string) string {
	t.Helper()
	fixtures.EndToEnd(t)
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

// before returns b with shell commands that run ahead of each of its starts.
func before(t *testing.T, b binary, commands string) binary {
	t.Helper()
	b.Path = script(t, t.TempDir(), b.tool, commands+"\nexec '"+b.Path+`' "$@"`)
	return b
}

// recorded returns b and a function that takes the commands started so far.
func recorded(t *testing.T, b binary) (binary, func() []string) {
	t.Helper()
	dir := t.TempDir()
	return before(t, b, `echo "$1" >>'`+dir+`/log'`), func() []string {
		defer os.Remove(filepath.Join(dir, "log"))
		return strings.Fields(fixtures.Read(t, dir)["log"])
	}
}
