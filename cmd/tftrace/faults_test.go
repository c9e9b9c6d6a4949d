//go:build linux

package main_test

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

// tidy returns a shell whose commands must leave dir as it is, and no temporary file.
func tidy(t *testing.T, dir string) shell {
	temp, files := t.TempDir(), userFiles(t, dir)
	t.Cleanup(func() {
		equal(t, "files", userFiles(t, dir), files)
		left, _ := filepath.Glob(filepath.Join(temp, "*"))
		equal(t, "temporary files", left, nil)
	})
	return shell{dir: dir, env: []string{"TMPDIR=" + temp}}
}

// onPlan returns a Terraform that runs shell commands before each plan.
func onPlan(t *testing.T, commands string) string {
	return stub(t, `if [ "$1" = plan ]; then `+commands+`; fi; exec '`+fixtures.Tool(t, "terraform")+`' "$@"`)
}

// hang waits for an interrupt, after running some commands.
func hang(commands string) string {
	return `trap 'kill $!; exit 1' INT; sleep 3600 >/dev/null 2>&1 & ` + commands + `; wait`
}

func TestSignalsStopAPlan(t *testing.T) {
	for _, signal := range []string{"INT", "TERM", "HUP"} {
		t.Run(signal, func(t *testing.T) {
			t.Parallel()
			dir := fixtures.Write(t, map[string]string{"main.tf": healthy, "report.json": "the last report"})
			binary := onPlan(t, hang("kill -"+signal+" $PPID"))
			r := tidy(t, dir).tftrace(t, "plan", "--binary", binary, "-out=kept", "--output=json=report.json").exits(t, 1).says(t, "interrupted")
			equal(t, "standard output", r.stdout, "")
		})
	}
}

func TestTimeoutStopsAHangingPlan(t *testing.T) {
	t.Parallel()
	tidy(t, root(t, healthy)).tftrace(t, "plan", "--binary", onPlan(t, hang("true")), "--timeout=2s").exits(t, 1).says(t, "--timeout of 2s")
}

func TestInterruptWhileWaitingForALog(t *testing.T) {
	t.Parallel()
	cmd := shell{dir: root(t, healthy)}.command(t, os.Getenv(binaryVariable), "explain", "--log", "-")
	cmd.Stdin = nil
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	wait := start(t, cmd)
	// This is more than a pipe holds, so tftrace is reading by the time it is written.
	if _, err = io.WriteString(stdin, strings.Repeat("still running\n", 1<<17)); err == nil {
		err = cmd.Process.Signal(os.Interrupt)
	}
	if err != nil {
		t.Fatal(err)
	}
	wait().exits(t, 1).says(t, "interrupted")
}

func TestKilledTerraformFailsThePlan(t *testing.T) {
	t.Parallel()
	tidy(t, root(t, healthy)).tftrace(t, "plan", "--binary", onPlan(t, "kill -KILL $$"), "-out=kept").exits(t, 2).says(t, "killed", "force-unlock")
}

func TestHeldLock(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.Method {
		case http.MethodGet:
			w.WriteHeader(http.StatusNotFound)
		case "LOCK":
			w.WriteHeader(http.StatusLocked)
			_, _ = io.WriteString(w, `{"ID": "another-job"}`)
		default:
			t.Errorf("the state got a %s", r.Method)
		}
	}))
	defer server.Close()
	s := tidy(t, root(t, failing+"terraform {\n  backend \"http\" {}\n}"))
	s.tftrace(t, "plan", "--format=json", "-backend-config", "address="+server.URL, "-backend-config=lock_address="+server.URL).exits(t, 2).
		says(t, "another-job").finds(t, "other_error Error acquiring the state lock", failure+" (predicted)")
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	s, saved := tidy(t, root(t, failing)), t.TempDir()
	s.tftrace(t, "check", "--output=json=/dev/full", "--output=json="+saved+"/first").exits(t, 1).says(t, "writing /dev/full", "terraform_data.node.id")
	s.run(t, "sh", "-c", `"$0" check --output=json="$1/second" >/dev/full`, os.Getenv(binaryVariable), saved).exits(t, 1).says(t, "no space left")
	written := fixtures.Read(t, saved)
	equal(t, "reports", slices.Sorted(maps.Keys(written)), []string{"first", "second"})

	s.run(t, "sh", "-c", `ulimit -f 1; exec "$0" check --output=html="$1/first"`, os.Getenv(binaryVariable), saved).exits(t, 1).says(t, "too large")
	equal(t, "reports after a failed write", fixtures.Read(t, saved), written)
}

func TestClosedPipeKeepsTheStatus(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	reader.Close()
	cmd := tidy(t, root(t, failing)).command(t, os.Getenv(binaryVariable), "plan")
	cmd.Stdout = writer
	equal(t, "standard error", start(t, cmd)().exits(t, 2).stderr, "")
}

func TestReadOnlyDirectory(t *testing.T) {
	t.Parallel()
	// The pinned tools, and the folders of t.TempDir, may be closed to another user.
	top, err := os.MkdirTemp("", "tftrace-test-")
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(top, "root")
	defer fixtures.Run(t, "/", "sh", "-c", `chmod -R u+w "$0" && rm -r "$0"`, top)
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": failing})
	fixtures.Run(t, top, "sh", "-c", `cp "$0" terraform && chmod -R a+rX . && chmod a+w . && chmod a-w root`, fixtures.Tool(t, "terraform"))
	run := func(args ...string) result {
		s := shell{dir: dir, env: []string{"TMPDIR=" + top, "HOME=" + dir, "TFTRACE_CACHE_DIR=" + dir + "/cache", "PATH=" + top, "TF_CLI_CONFIG_FILE=", "CHECKPOINT_DISABLE=1"}}
		cmd := s.command(t, os.Getenv(binaryVariable), args...)
		if os.Getuid() == 0 {
			const nobody = 65534
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return start(t, cmd)()
	}
	run("check", "--format=json").exits(t, 2).finds(t, failure+" (predicted)")
	run("plan").exits(t, 2).says(t, "permission denied", "terraform_data.node.id")
	run("plan", "-lock=false", "--format=json").exits(t, 2).finds(t, failure)
	run("check", "--output=json=report.json").exits(t, 1).says(t, "writing report.json", "permission denied", "terraform_data.node.id")
	equal(t, "files", userFiles(t, dir), map[string]string{"main.tf": failing})
}

const needsSchema = `resource "random_pet" "node" {}
resource "terraform_data" "first" { for_each = toset([random_pet.node.id]) }
resource "random_pet" "later" { depends_on = [terraform_data.first] }
resource "terraform_data" "second" { for_each = toset([random_pet.later.id]) }
`

func TestTwoRunsAtOnce(t *testing.T) {
	t.Parallel()
	s, saved := tidy(t, root(t, needsSchema)), filepath.Join(t.TempDir(), "report.json")
	s.env = append(s.env, "TFTRACE_CACHE_DIR="+t.TempDir())
	launch := func() func() result {
		return start(t, s.command(t, os.Getenv(binaryVariable), "plan", "-lock-timeout=10m", "--format=json", "--output=json="+saved))
	}
	for _, wait := range []func() result{launch(), launch()} {
		r := wait().exits(t, 2)
		r.finds(t, "unknown_for_each terraform_data.first <- random_pet.node.id", "unknown_for_each terraform_data.second <- random_pet.later.id (predicted)")
		equal(t, "the saved report", read(t, saved), r.stdout)
	}
}

func TestDamagedCache(t *testing.T) {
	t.Parallel()
	s, cache := tidy(t, root(t, needsSchema)), t.TempDir()
	s.env = append(s.env, "TFTRACE_CACHE_DIR="+cache)
	sound := s.tftrace(t, "plan", "--format=json").exits(t, 2).says(t, `"schema"`)
	for _, damage := range []func(string) string{
		func(text string) string { return text[:len(text)/2] },
		func(text string) string { return strings.Repeat("\x00", len(text)) },
	} {
		files := fixtures.Read(t, cache)
		if len(files) == 0 {
			t.Fatal("nothing was cached")
		}
		for name, text := range files {
			files[name] = damage(text)
		}
		fixtures.WriteTo(t, cache, files)
		s.tftrace(t, "check").exits(t, 2).says(t, "random_pet.later.id")
		equal(t, "the report", s.tftrace(t, "plan", "--format=json").stdout, sound.stdout)
	}
}

func TestEndlessNesting(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{
		"self/main.tf":   `module "again" { source = "./" }`,
		"linked/main.tf": `module "again" { source = "./here" }`,
		"knot/main.tf":   `module "again" { source = "./knot" }`,
	})
	for link, target := range map[string]string{"linked/here": ".", "knot/knot": "knot"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Fatal(err)
		}
	}
	s := tidy(t, dir)
	s.tftrace(t, "plan", "self").exits(t, 1).says(t, "calls its own directory")
	s.tftrace(t, "plan", "linked").exits(t, 1).says(t, "calls its own directory")
	s.tftrace(t, "plan", "knot").exits(t, 2).says(t, "too many links")
	s.tftrace(t, "check", "--recursive").exits(t, 1).says(t, "self: main.tf:1", "linked: main.tf:1", "symbolic links")
}
