package main_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

func TestInstallFromAClone(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	clone := installClone(t)
	fixtures.Run(t, clone, "go", "install", "./cmd/tftrace")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	installRunDemo(t, filepath.Join(bin, "tftrace"))
}

func TestInstallFromAnArchive(t *testing.T) {
	clone := installClone(t)
	config := installRead(t, filepath.Join(clone, ".goreleaser.yaml"))
	for key, only := range map[string]string{"goos": runtime.GOOS, "goarch": runtime.GOARCH} {
		config = regexp.MustCompile(key+`: \[.*\]`).ReplaceAllString(config, key+": ["+only+"]")
	}
	fixtures.WriteTo(t, clone, map[string]string{".goreleaser.yaml": config})
	fixtures.Run(t, clone, "goreleaser", "release", "--snapshot")

	sum, name, _ := strings.Cut(strings.TrimSpace(installRead(t, filepath.Join(clone, "dist", "checksums.txt"))), "  ")
	archive := filepath.Join(clone, "dist", name)
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(installRead(t, archive)))); got != sum {
		t.Errorf("%s has checksum %s, but checksums.txt says %s", name, got, sum)
	}
	unpacked := t.TempDir()
	fixtures.Run(t, unpacked, "tar", "-xzf", archive)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}

	for _, file := range []string{"LICENSE", "docs/install.md", "completions/tftrace.bash", "completions/tftrace.fish", "completions/tftrace.powershell", "completions/tftrace.zsh"} {
		if !strings.Contains(installRead(t, filepath.Join(unpacked, file)), "tftrace") {
			t.Errorf("the archive's %s is not tftrace's", file)
		}
	}
	binary := filepath.Join(unpacked, "tftrace")
	version := strings.Split(name, "_")[1]
	if printed := fixtures.Run(t, unpacked, binary, "--version"); !strings.Contains(printed, version) {
		t.Errorf("--version prints %q, not %s", printed, version)
	}
	installRunDemo(t, binary)
}

// installClone commits the work tree to a new repository and clones that, so
// that uncommitted changes are tested and ignored files are missed.
func installClone(t *testing.T) string {
	t.Helper()
	// These are the release's settings, so both installations share one compilation.
	t.Setenv("CGO_ENABLED", "0")
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -trimpath")
	origin, clone := t.TempDir(), t.TempDir()
	git := func(args ...string) {
		t.Helper()
		fixtures.Run(t, filepath.Dir(fixtures.Dir()), "git", append([]string{"--git-dir", origin, "--work-tree", "."}, args...)...)
	}
	fixtures.Run(t, origin, "git", "init", "--quiet", "--bare")
	git("add", ".")
	git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--no-gpg-sign", "-m", "Snapshot")
	fixtures.Run(t, clone, "git", "clone", "--quiet", "file://"+origin, ".")
	return clone
}

func installRunDemo(t *testing.T, binary string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary, "plan", "--binary", fixtures.Tool(t, "terraform"))
	cmd.Dir = fixtures.Copy(t, filepath.Join(fixtures.Dir(), "demo"))
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 {
		t.Fatalf("want exit status 2, got %v:\n%s", err, output)
	}
	for _, want := range []string{"terraform_data.registration", "distinct", "module.cluster.terraform_data.node"} {
		if !strings.Contains(string(output), want) {
			t.Errorf("the report does not mention %s:\n%s", want, output)
		}
	}
}

func installRead(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
