package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

const (
	healthy = `resource "terraform_data" "node" {}
resource "terraform_data" "member" { input = terraform_data.node.id }
`
	failing = `resource "terraform_data" "node" {}
resource "terraform_data" "member" {
  for_each = toset([terraform_data.node.id])
}
`
	failure = "unknown_for_each terraform_data.member <- terraform_data.node.id"
)

// savePlan leaves plan.bin and plan.json in dir, whether or not the plan succeeds.
func savePlan(t *testing.T, dir string, args ...string) {
	t.Helper()
	fixtures.Run(t, dir, "terraform", "init")
	shell{dir: dir}.run(t, "terraform", append([]string{"plan", "-out=plan.bin"}, args...)...)
	fixtures.WriteTo(t, dir, map[string]string{"plan.json": fixtures.Run(t, dir, "terraform", "show", "-json", "plan.bin")})
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestStalePlan(t *testing.T) {
	t.Parallel()
	dir := root(t, healthy)
	savePlan(t, dir)
	explain := func(source string) result {
		fixtures.WriteTo(t, dir, map[string]string{"main.tf": source})
		return shell{dir: dir, env: []string{"PATH="}}.tftrace(t, "explain", "--plan", "plan.json")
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
	whole, stream := read(t, dir, "plan.json"), fixtures.Run(t, dir, "terraform", "plan", "-json")
	human := fixtures.Run(t, dir, "terraform", "plan")
	apply(t, dir)
	for text, advice := range map[string]string{
		"":                                "it is empty",
		whole[:len(whole)/2]:              "cut short",
		stream:                            "--log",
		human:                             "--log",
		read(t, dir, "terraform.tfstate"): "it is a state file",
		read(t, dir, "plan.bin")[:200]:    "terraform show -json",
		strings.Replace(whole, `"format_version":"1.`, `"format_version":"2.`, 1): "upgrade tftrace",
	} {
		fixtures.WriteTo(t, dir, map[string]string{"given": text})
		tftrace(t, dir, "explain", "--plan", "given").exits(t, 1).says(t, advice)
	}
	tftrace(t, dir, "explain", "--log", "plan.json").exits(t, 1).says(t, "give it with --plan")
}

func TestLogs(t *testing.T) {
	t.Parallel()
	planned := root(t, failing)
	log := read(t, jobLog(t, planned, "terraform"))
	explain := func(source, log string, args ...string) result {
		return shell{dir: root(t, source), stdin: log, env: []string{"PATH="}}.tftrace(t, append([]string{"explain", "--log", "-", "--format=json"}, args...)...)
	}
	explain(failing, log).exits(t, 2).neverSays(t, "another revision").finds(t, failure)
	explain(failing, log+log).finds(t, failure)
	explain(failing, shell{dir: planned}.run(t, "terraform", "plan", "-json").stdout).finds(t, failure)
	explain("# Moved down.\n"+failing, log).says(t, "another revision").finds(t, failure)
	explain(healthy, log).exits(t, 2).says(t, "another revision").finds(t, "unknown_for_each terraform_data.member <- its expression")

	savePlan(t, planned)
	explain(failing, log, "--plan", filepath.Join(planned, "plan.json")).says(t, `"partial_plan"`, `"log"`).finds(t, failure)

	const fragment = `The "for_each" value depends on resource attributes that cannot be determined
until apply, so Terraform cannot predict how many instances will be created.`
	explain(failing, fragment).exits(t, 2).finds(t, failure)
	// Without a schema, only Terraform's verdict shows that the argument is a set.
	explain(`resource "aws_subnet" "a" {}
resource "aws_lb" "web" { subnets = [aws_subnet.a.id] }
resource "aws_eip" "each" { for_each = aws_lb.web.subnets }`, fragment).says(t, `"approximate": true`).finds(t, "unknown_for_each aws_eip.each <- aws_subnet.a.id")
	explain(failing, "npm ERR! missing script\nError: Process completed with exit code 1.\n").exits(t, 0).says(t, "no Terraform error").finds(t)
	explain(failing, "\uFEFF{\n  \"format_version\": \"1.2\",\n  \"terraform_version\": \"1.15.5\"\n}").exits(t, 1).says(t, "--plan")
	explain(failing, "").exits(t, 1).says(t, "2>&1")

	const loop = `resource "terraform_data" "a" { input = terraform_data.b.id }
resource "terraform_data" "b" { input = terraform_data.a.id }`
	for _, message := range []string{"Error: Cycle: terraform_data.b, terraform_data.a", "Error: Cycle:\n  terraform_data.a\n  terraform_data.b\n"} {
		explain(loop, message).finds(t, "cycle terraform_data.a, terraform_data.b")
		explain(healthy, message).exits(t, 2).says(t, "another revision")
	}
}
