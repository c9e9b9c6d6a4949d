package main_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

func TestStalePlan(t *testing.T) {
	t.Parallel()
	dir := root(t, healthy)
	savePlan(t, dir)
	explain := func(source string) result {
		rewrite(t, dir, source)
		return bareShell(dir).tftrace(t, "explain", "--plan", "plan.json")
	}
	explain("# Only a comment is new.\n"+healthy).exits(t, 0).neverSays(t, "no longer matches")
	for _, source := range []string{
		strings.Replace(healthy, "terraform_data.node.id", `"constant"`, 1),
		strings.Replace(healthy, "node.id", "node.output", 1),
		strings.Replace(healthy, "member", "renamed", 1),
		healthy + `resource "terraform_data" "added" {}`,
	} {
		explain(source).exits(t, 0).says(t, "The checkout no longer matches the plan")
	}
	explain("resource {").exits(t, 1).says(t, "cannot be what was planned: main.tf:1")
}

func TestFilesThatAreNoPlan(t *testing.T) {
	t.Parallel()
	dir := root(t, healthy)
	savePlan(t, dir)
	whole := fixtures.ReadFile(t, dir, "plan.json")
	stream := fixtures.Run(t, dir, "terraform", "plan", "-json")
	human := fixtures.Run(t, dir, "terraform", "plan")
	apply(t, dir)
	for text, advice := range map[string]string{
		"":                   "it is empty",
		whole[:len(whole)/2]: "cut short",
		stream:               "--log",
		human:                "--log",
		fixtures.ReadFile(t, dir, "terraform.tfstate"):                            "it is a state file",
		fixtures.ReadFile(t, dir, "plan.bin")[:200]:                               "terraform show -json",
		strings.Replace(whole, `"format_version":"1.`, `"format_version":"2.`, 1): "upgrade tftrace",
	} {
		fixtures.WriteTo(t, dir, map[string]string{"given": text})
		tftrace(t, dir, "explain", "--plan", "given").exits(t, 1).says(t, advice)
	}
	tftrace(t, dir, "explain", "--log", "plan.json").exits(t, 1).says(t, "give it with --plan")
}

func TestOnlyAJSONPlanMayComeThroughAPipe(t *testing.T) {
	t.Parallel()
	s := bareShell(root(t, healthy))
	savePlan(t, s.dir)
	s.stdin = fixtures.ReadFile(t, s.dir, "plan.json")
	s.tftrace(t, "explain", "--plan", "/dev/stdin").exits(t, 0).says(t, "the plan succeeded")
	s.stdin = fixtures.ReadFile(t, s.dir, "plan.bin")
	s.tftrace(t, "explain", "--plan", "/dev/stdin").exits(t, 1).says(t, "cannot read from a pipe")
}

// explainLog explains a log, given on standard input, in a root module that has this source.
func explainLog(t *testing.T, source, log string, args ...string) result {
	t.Helper()
	s := bareShell(root(t, source))
	s.stdin = log
	return s.tftrace(t, append([]string{"explain", "--log", "-", "--format=json"}, args...)...)
}

func TestLogsOfARealPlan(t *testing.T) {
	t.Parallel()
	planned := root(t, failing)
	log := jobLog(t, planned, "terraform")
	stream := shell{dir: planned}.run(t, "terraform", "plan", "-json").stdout
	explainLog(t, failing, log).exits(t, 2).neverSays(t, "another revision").finds(t, failure)
	explainLog(t, failing, log+log).finds(t, failure)
	explainLog(t, failing, stream).finds(t, failure)
	explainLog(t, "# Moved down.\n"+failing, log).says(t, "another revision").finds(t, failure)
	explainLog(t, healthy, log).exits(t, 2).says(t, "another revision").
		finds(t, "unknown_for_each terraform_data.member <- its expression")

	savePlan(t, planned)
	both := explainLog(t, failing, log, "--plan", filepath.Join(planned, "plan.json"))
	both.says(t, `"partial_plan"`, `"log"`).finds(t, failure)
}

func TestFragmentsOfLogs(t *testing.T) {
	t.Parallel()
	const fragment = `The "for_each" value depends on resource attributes that cannot be determined
until apply, so Terraform cannot predict how many instances will be created.`
	explainLog(t, failing, fragment).exits(t, 2).finds(t, failure)

	// Without a schema or facts, only Terraform's verdict shows that the argument is a set.
	const balanced = `resource "aws_subnet" "a" {}
resource "aws_lb" "web" { subnets = [aws_subnet.a.id] }
resource "aws_eip" "each" { for_each = aws_lb.web.subnets }`
	explainLog(t, strings.ReplaceAll(balanced, "aws_", "toy_"), fragment).says(t, `"approximate": true`).
		finds(t, "unknown_for_each toy_eip.each <- toy_subnet.a.id")
	explainLog(t, balanced, fragment).neverSays(t, `"approximate": true`).
		finds(t, "unknown_for_each aws_eip.each <- aws_subnet.a.id")

	const loop = `resource "terraform_data" "a" { input = terraform_data.b.id }
resource "terraform_data" "b" { input = terraform_data.a.id }`
	for _, message := range []string{
		"Error: Cycle: terraform_data.b, terraform_data.a",
		"Error: Cycle:\n  terraform_data.a\n  terraform_data.b\n",
	} {
		explainLog(t, loop, message).finds(t, "cycle terraform_data.a, terraform_data.b")
		explainLog(t, healthy, message).exits(t, 2).says(t, "another revision")
	}
}

func TestLogsWithoutTerraformsErrors(t *testing.T) {
	t.Parallel()
	const npm = "npm ERR! missing script\nError: Process completed with exit code 1.\n"
	const plan = "\uFEFF{\n  \"format_version\": \"1.2\",\n  \"terraform_version\": \"1.15.5\"\n}"
	explainLog(t, failing, npm).exits(t, 1).says(t, "no output of Terraform")
	explainLog(t, failing, "Terraform v1.15.5\n"+npm).exits(t, 1).says(t, "line 3 of the log")
	explainLog(t, failing, "Terraform v1.15.5\n").exits(t, 0).says(t, "no Terraform error").finds(t)
	explainLog(t, failing, plan).exits(t, 1).says(t, "--plan")
	explainLog(t, failing, "").exits(t, 1).says(t, "2>&1")
}
