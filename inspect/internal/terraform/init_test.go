package terraform_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

func localBackend(path string) string {
	return fmt.Sprintf("terraform {\n  backend \"local\" { path = %q }\n}\n", path)
}

func TestInitRunsOnlyWhenNeeded(t *testing.T) {
	t.Parallel()
	onBoth(t, func(t *testing.T, b terraform.Binary) {
		b, commands := recorded(t, b)
		dir := fixtures.Write(t, map[string]string{"m/main.tf": ""})
		for _, step := range [][2]string{
			{"backend.tf", localBackend("here.tfstate")},
			{"module.tf", `module "m" { source = "./m" }`},
			{"provider.tf", `resource "random_id" "a" { byte_length = 1 }`},
		} {
			fixtures.WriteTo(t, dir, map[string]string{step[0]: step[1]})
			succeeded(t, plan(t, b, dir, terraform.Flags{}))
			equal(t, "after "+step[0], commands(), []string{"plan", "init", "plan", "show"})
		}
		succeeded(t, plan(t, b, dir, terraform.Flags{}))
		equal(t, "once initialised", commands(), []string{"plan", "show"})

		// A fresh checkout has the lock file but not the providers.
		files := fixtures.Read(t, dir)
		checkout := map[string]string{"provider.tf": files["provider.tf"], ".terraform.lock.hcl": files[".terraform.lock.hcl"]}
		kept := filepath.Join(t.TempDir(), "kept.plan")
		succeeded(t, plan(t, b, fixtures.Write(t, checkout), terraform.Flags{Out: kept}))
		if _, err := open(t, b, fixtures.Write(t, checkout), terraform.Settings{}).Show(t.Context(), kept); err != nil {
			t.Error(err)
		}
		if _, err := open(t, b, root(t, files["provider.tf"]), terraform.Settings{}).Show(t.Context(), kept); err != nil {
			t.Errorf("without a lock file: %v", err)
		}
	}, "terraform-1.3.9")
}

func TestNoInit(t *testing.T) {
	b, commands := recorded(t, find(t, "terraform"))
	s := open(t, b, root(t, localBackend("here.tfstate")), terraform.Settings{NoInit: true})
	failedWith(t, planIn(t, s, terraform.Flags{}), "Backend initialization required")
	equal(t, "commands", commands(), []string{"plan"})
}

func TestFailedInit(t *testing.T) {
	onBoth(t, func(t *testing.T, b terraform.Binary) {
		outcome := plan(t, b, root(t, `resource "absent_thing" "a" {}`), terraform.Flags{})
		if d := failedWith(t, outcome, "Failed to query available provider packages"); !strings.Contains(d.Detail, "hashicorp/absent") {
			t.Errorf("the detail does not name the provider: %s", d.Detail)
		}
		equal(t, "InitFailed", outcome.InitFailed, true)

		outcome = plan(t, b, root(t, "terraform {\n  backend \"local\" {\n    token = \"CANARY\"\n  }\n}"), terraform.Flags{})
		d := failedWith(t, outcome, "Unsupported argument")
		equal(t, "place", fmt.Sprint(d.Range.Filename, ":", d.Range.Start.Line), "main.tf:3")
		equal(t, "detail", d.Detail, `An argument named "token" is not expected here.`)
	}, "terraform-1.3.9")
}

func TestInitNeverMovesState(t *testing.T) {
	onBoth(t, func(t *testing.T, b terraform.Binary) {
		dir := root(t, oneResource)
		apply(t, b, dir)
		fixtures.WriteTo(t, dir, map[string]string{"backend.tf": localBackend("moved.tfstate")})
		state := fixtures.Read(t, dir)["terraform.tfstate"]
		t.Setenv("TF_CLI_ARGS_init", "-migrate-state -force-copy")
		equal(t, "InitFailed", plan(t, b, dir, terraform.Flags{}).InitFailed, true)
		files := fixtures.Read(t, dir)
		equal(t, "states", []string{files["terraform.tfstate"], files["moved.tfstate"]}, []string{state, ""})
	})
}

func TestInitNeverUpgrades(t *testing.T) {
	const lock = `provider "registry.terraform.io/hashicorp/random" { version = "3.0.0" }`
	dir := fixtures.Write(t, map[string]string{"main.tf": `resource "random_id" "a" { byte_length = 1 }`, ".terraform.lock.hcl": lock})
	t.Setenv("TF_CLI_ARGS_init", "-upgrade")
	equal(t, "InitFailed", plan(t, find(t, "terraform"), dir, terraform.Flags{}).InitFailed, true)
	equal(t, "lock file", fixtures.Read(t, dir)[".terraform.lock.hcl"], lock)
}

func TestBackendConfig(t *testing.T) {
	onBoth(t, func(t *testing.T, b terraform.Binary) {
		existing := root(t, oneResource)
		apply(t, b, existing)
		setting := "path=" + existing + "/terraform.tfstate"
		want := []string{"terraform_data.a no-op"}

		dir := root(t, localBackend("empty.tfstate")+oneResource)
		s := open(t, b, dir, terraform.Settings{BackendConfig: []string{setting}})
		equal(t, "by setting", actions(succeeded(t, planIn(t, s, terraform.Flags{}))), want)

		s = open(t, b, dir, terraform.Settings{BackendConfig: []string{"path=other.tfstate"}})
		failedWith(t, planIn(t, s, terraform.Flags{}), "Backend configuration changed")

		t.Setenv("TF_CLI_ARGS_init", "-backend-config '"+setting+"'")
		dir = root(t, localBackend("empty.tfstate")+oneResource)
		equal(t, "by environment", actions(succeeded(t, plan(t, b, dir, terraform.Flags{}))), want)
	})
}
