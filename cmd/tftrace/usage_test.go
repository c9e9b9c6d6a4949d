package main_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

func TestMistypedCommands(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"main.tf": healthy, "docs/README.md": ""})
	for typed, advice := range map[string]string{
		"plna":                           "Did you mean this? tftrace: plan",
		"why":                            "usage: tftrace why [flags] ADDRESS [DIR]",
		"render":                         "usage: tftrace render",
		"explain":                        "--plan FILE",
		"explain --log absent.log":       "absent.log",
		"-chdir=envs plan":               "name the directory last",
		"plan -json":                     "use --format json",
		"plan --format yaml":             "choose one of text,",
		"plan --fail-on fatal":           "use error, warning, note, never",
		"plan --output json":             "as in json=report.json",
		"plan --output json=absent/r":    "there is no directory absent",
		"plan -var region":               "-var takes NAME=VALUE",
		"plan --binary absent":           "cannot run absent",
		"plan docs":                      "no Terraform configuration files in docs",
		"check --recursive docs":         "there is no root module",
		"check main.tf":                  "main.tf is not a directory",
		"check absent":                   "absent is not a directory",
		"check -var-file=absent.tfvars":  "absent.tfvars",
		"render main.tf":                 "not a JSON report",
		"plan -out=/shared.plan . docs/": "-out must be a relative path",
	} {
		r := tftrace(t, dir, strings.Fields(typed)...).exits(t, 1).says(t, advice)
		equal(t, "standard output of "+typed, r.stdout, "")
	}
	shell{dir: dir, env: []string{"PATH="}}.tftrace(t, "plan").exits(t, 1).says(t, "neither terraform nor tofu", "tftrace check")
}

func TestPlansThatCannotStart(t *testing.T) {
	for name, test := range map[string]struct{ source, says string }{
		"syntax error":     {"locals {\n  a = [1,\n}", "main.tf:3"},
		"missing variable": {`variable "region" {}`, "Use a -var or -var-file"},
		"missing module":   {`module "absent" { source = "./absent" }`, "Unreadable module directory"},
		"missing provider": {`resource "absent_thing" "a" {}`, "hashicorp/absent"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := tftrace(t, root(t, test.source), "plan", "--fail-on=never").exits(t, 2).says(t, test.says, "the plan failed")
			r.neverSays(t, "prediction")
		})
	}
}

func TestMissingCredentialsStillPredict(t *testing.T) {
	t.Parallel()
	dir := root(t, `provider "aws" { region = "us-east-1" }
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_route_table" "each" {
  for_each = toset([aws_vpc.main.id])
  vpc_id   = each.key
}`)
	env := []string{"HOME=" + t.TempDir()}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") && name != "AWS_EC2_METADATA_DISABLED" && name != "AWS_ENDPOINT_URL" {
			env = append(env, name+"=")
		}
	}
	shell{dir: dir, env: env}.tftrace(t, "plan", "--format=json").exits(t, 2).
		finds(t, "other_error No valid credential sources found", "unknown_for_each aws_route_table.each <- aws_vpc.main.id (predicted)")
}

func TestTerraformsFlagsAsUsuallyTyped(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"app/one.tfvars": "size = 1", "app/main.tf": `variable "size" { type = number }
resource "terraform_data" "node" { count = var.size }
resource "terraform_data" "other" {}`})
	r := tftrace(t, dir, "plan", "-input=false", "-no-color", "-var-file=one.tfvars", "-var", "size=2", "-target", "terraform_data.node",
		"-refresh=false", "-lock-timeout=5s", "-parallelism=1", "-out=kept", "-format", "json", "app")
	equal(t, "changes", r.exits(t, 0).report(t).Roots[0].Changes, []report.Change{
		{Address: "terraform_data.node[0]", Action: report.Create}, {Address: "terraform_data.node[1]", Action: report.Create},
	})
	shell{dir: dir}.run(t, "terraform", "-chdir=app", "apply", "-no-color", "kept").exits(t, 0).says(t, "2 added")
}

func TestFailOnAndIgnore(t *testing.T) {
	t.Parallel()
	const forced = seed + "\nresource \"terraform_data\" \"db\" {\n  triggers_replace = terraform_data.seed.id\n}\n"
	dir := root(t, forced)
	apply(t, dir)
	savePlan(t, dir, "-replace=terraform_data.seed")
	status := func(source, level string) int {
		fixtures.WriteTo(t, dir, map[string]string{"main.tf": source})
		return tftrace(t, dir, "explain", "--plan=plan.json", "--fail-on", level).status
	}
	for level, want := range map[string]int{"never": 0, "error": 0, "warning": 2, "note": 2} {
		equal(t, "status with --fail-on "+level, status(forced, level), want)
	}
	for source, want := range map[string]int{
		strings.Replace(forced, "\n\n", "\n# tftrace:ignore forced_replacement\n", 1):    0,
		strings.Replace(forced, ".id\n", ".id # tftrace:ignore forced_replacement\n", 1): 0,
		strings.Replace(forced, "\n\n", "\n# tftrace:ignore deferred_read\n", 1):         2,
		"# tftrace:ignore forced_replacement\n" + forced:                                 2,
	} {
		equal(t, "status of\n"+source, status(source, "warning"), want)
	}

	accepted := root(t, strings.Replace(failing, "])\n", "]) # tftrace:ignore unknown_for_each\n", 1))
	tftrace(t, accepted, "check").exits(t, 0)
	equal(t, "whether Terraform's own error is ignored", tftrace(t, accepted, "plan", "--format=json").exits(t, 2).report(t).Findings[0].Ignored, false)
}

func TestSeveralRoots(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{
		"envs/good/main.tf":      `module "relay" { source = "../../shared/relay" }`,
		"envs/bad/main.tf":       failing,
		"shared/relay/main.tf":   relay,
		"modules/unused/main.tf": failing,
	})
	outcomes := func(r *report.Report) map[string]report.Outcome {
		all := map[string]report.Outcome{}
		for _, root := range r.Roots {
			all[root.Dir] = root.Outcome
		}
		return all
	}
	all := tftrace(t, dir, "plan", "--recursive", "--format=json").exits(t, 2)
	planned := all.finds(t, failure)
	equal(t, "roots", outcomes(planned), map[string]report.Outcome{"envs/bad": report.PlanFailed, "envs/good": report.PlanSucceeded})
	equal(t, "the finding's root", planned.Findings[0].Root, "envs/bad")

	tftrace(t, dir, "plan", "--output=json=bad.json", "envs/bad").exits(t, 2)
	tftrace(t, dir, "plan", "--output=json=good.json", "envs/good").exits(t, 0)
	equal(t, "the merged reports", tftrace(t, dir, "render", "--format=json", "bad.json", "good.json").exits(t, 0).stdout, all.stdout)

	tftrace(t, dir, "check", "--format=json", "absent", "envs/bad", "envs/bad/").exits(t, 1).
		finds(t, "other_error tftrace could not inspect absent", failure+" (predicted)")
}

func TestTargetsNarrowPredictions(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"inner/main.tf": failing, "main.tf": failing + `module "inner" { source = "./inner" }
resource "terraform_data" "after" { input = terraform_data.member }`})
	for target, want := range map[string][]string{
		"terraform_data.node":  nil,
		"terraform_data.after": {failure + " (predicted)"},
		"module.inner":         {strings.ReplaceAll(failure, " terraform_data", " module.inner.terraform_data") + " (predicted)"},
	} {
		tftrace(t, dir, "check", "--format=json", "-target", target).finds(t, want...)
	}
	tftrace(t, dir, "check", "--format=json", "-destroy").finds(t)
	savePlan(t, dir, "-target=terraform_data.after")
	tftrace(t, dir, "explain", "--plan=plan.json", "--format=json", "-target=terraform_data.after").finds(t, failure)
}

func TestCheckSaysWhatItLeftOut(t *testing.T) {
	t.Parallel()
	dir := root(t, failing)
	tftrace(t, dir, "check", "-exclude=terraform_data.member").exits(t, 0)
	tftrace(t, dir, "check", "-exclude=terraform_data.typo").exits(t, 2).says(t, "has no terraform_data.typo")
	tftrace(t, dir, "check", "-target=terraform_data.typo").exits(t, 0).says(t, "has no terraform_data.typo")
	tftrace(t, dir, "check", "-target=not an address").exits(t, 1).says(t, "is not an address")
	tftrace(t, dir, "check", "-destroy").exits(t, 0).says(t, "not predicted")
}

func TestTimeoutStopsEvaluation(t *testing.T) {
	t.Parallel()
	dir := root(t, `resource "terraform_data" "many" { count = length([for a in range(1000) : [for b in range(1000) : [for c in range(1000) : a + b + c]]]) }`)
	tftrace(t, dir, "check", "--timeout=1ms").exits(t, 1).says(t, "--timeout")
}

func TestOutputToStandardOutputAppends(t *testing.T) {
	t.Parallel()
	script := `umask 077; echo before >log; "$0" check --output json=/dev/stdout --output json=new.json >>log; head -1 log; stat -c %a new.json`
	equal(t, "the log's start and the report's mode", shell{dir: root(t, healthy)}.run(t, "sh", "-c", script, os.Getenv(binaryVariable)).stdout, "before\n600\n")
}
