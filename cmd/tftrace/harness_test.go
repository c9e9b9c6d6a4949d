package main_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

// binaryVariable is how TestMain tells the tests where it built tftrace.
const binaryVariable = "TFTRACE_TEST_BINARY"

func TestMain(m *testing.M) {
	if err := runWithBinary(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithBinary(m *testing.M) error {
	fixtures.Setup()
	dir, err := os.MkdirTemp("", "tftrace-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "tftrace")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		return fmt.Errorf("building tftrace: %w\n%s", err, output)
	}
	// One test runs the binary as another user.
	err = errors.Join(os.Chmod(dir, 0o755), os.Setenv(binaryVariable, binary), os.Setenv("TFTRACE_CACHE_DIR", filepath.Join(dir, "cache")))
	for _, name := range []string{"COLUMNS", "NO_COLOR", "GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITLAB_CI"} {
		err = errors.Join(err, os.Unsetenv(name))
	}
	if err == nil {
		m.Run()
	}
	return err
}

// shell is the place from which commands are run.
type shell struct {
	dir string
	// env holds NAME=VALUE entries that override the test's own.
	env   []string
	stdin string
}

// result is what a command left.
type result struct {
	command        string
	status         int
	stdout, stderr string
}

// tftrace runs the built binary in dir.
func tftrace(t *testing.T, dir string, args ...string) result {
	t.Helper()
	return shell{dir: dir}.tftrace(t, args...)
}

func (s shell) tftrace(t *testing.T, args ...string) result {
	t.Helper()
	return s.run(t, os.Getenv(binaryVariable), args...)
}

// run runs any program, which may fail.
func (s shell) run(t *testing.T, program string, args ...string) result {
	t.Helper()
	return start(t, s.command(t, program, args...))()
}

func (s shell) command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stdin = s.dir, strings.NewReader(s.stdin)
	cmd.Env = append(cmd.Environ(), s.env...)
	return cmd
}

// start starts a command, and returns the function that waits for it.
func start(t *testing.T, cmd *exec.Cmd) func() result {
	t.Helper()
	var stdout, stderr strings.Builder
	if cmd.Stderr = &stderr; cmd.Stdout == nil {
		cmd.Stdout = &stdout
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	return func() result {
		t.Helper()
		if err := cmd.Wait(); cmd.ProcessState == nil {
			t.Fatal(err)
		}
		command := filepath.Base(cmd.Path) + " " + strings.Join(cmd.Args[1:], " ")
		return result{command, cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func (r result) String() string {
	return fmt.Sprintf("`%s` exited %d:\n%s%s", r.command, r.status, r.stdout, r.stderr)
}

// exits ends the test unless the command had this exit status.
func (r result) exits(t *testing.T, status int) result {
	t.Helper()
	if r.status != status {
		t.Fatalf("want exit status %d, but %s", status, r)
	}
	return r
}

// says checks that the command printed each phrase, however it was wrapped.
func (r result) says(t *testing.T, phrases ...string) result {
	t.Helper()
	for _, phrase := range phrases {
		if !r.printed(phrase) {
			t.Errorf("want %q, but %s", phrase, r)
		}
	}
	return r
}

func (r result) neverSays(t *testing.T, phrases ...string) result {
	t.Helper()
	for _, phrase := range phrases {
		if r.printed(phrase) {
			t.Errorf("want no %q, but %s", phrase, r)
		}
	}
	return r
}

func (r result) printed(phrase string) bool {
	return strings.Contains(strings.Join(strings.Fields(r.stdout+" "+r.stderr), " "), phrase)
}

// report decodes the output of --format json, which must follow the published schema.
func (r result) report(t *testing.T) *report.Report {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(fixtures.Dir(), "..", "docs", "report.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(r.stdout))
	if err == nil {
		err = schema.Validate(document)
	}
	decoded, unreadable := report.Read(strings.NewReader(r.stdout))
	if err = errors.Join(err, unreadable); err != nil {
		t.Fatalf("%v\n%s", err, r)
	}
	return decoded
}

// root returns a temporary root module whose main.tf is source.
func root(t *testing.T, source string) string {
	t.Helper()
	return fixtures.Write(t, map[string]string{"main.tf": source})
}

// apply initialises and applies dir with the pinned Terraform.
func apply(t *testing.T, dir string, args ...string) {
	t.Helper()
	fixtures.Run(t, dir, "terraform", "init", "-input=false")
	fixtures.Run(t, dir, "terraform", slices.Concat([]string{"apply", "-input=false", "-auto-approve"}, args)...)
}

// userFiles reads dir, less what init itself writes.
func userFiles(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(entry.Name(), ".terraform") && entry.Name() != ".terraform.tfstate.lock.info":
		case entry.IsDir():
			for name, text := range userFiles(t, path) {
				files[entry.Name()+"/"+name] = text
			}
		case entry.Type().IsRegular():
			text, unreadable := os.ReadFile(path)
			files[entry.Name()], err = string(text), errors.Join(err, unreadable)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
