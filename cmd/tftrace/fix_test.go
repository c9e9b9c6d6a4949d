package main_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

const twoNodes = `
resource "terraform_data" "node" {
  count = 2
  input = "node-${count.index}"
}
`

// plannedInstances plans dir with Terraform itself, and lists what it would create.
func plannedInstances(t *testing.T, dir string, args ...string) []string {
	t.Helper()
	fixtures.Run(t, dir, "terraform", "init", "-input=false")
	output := fixtures.Run(t, dir, "terraform", append([]string{"plan", "-input=false", "-no-color"}, args...)...)
	var created []string
	for _, match := range regexp.MustCompile(`# (.+) will be created`).FindAllStringSubmatch(output, -1) {
		created = append(created, match[1])
	}
	return created
}

func TestFixRules(t *testing.T) {
	for name, tc := range map[string]struct {
		source string
		// edited must be in the patched file, and created among its instances.
		edited, created string
	}{
		"named elements": {`
resource "terraform_data" "east" {}
resource "terraform_data" "link" {
  for_each = toset([terraform_data.east.id, "on/prem"])
  input    = "peer-${each.key}"
}`, `"peer-${each.value}"`, `terraform_data.link["on/prem"]`},
		"source keys of a comprehension": {`
resource "terraform_data" "zone" { for_each = toset(["a", "b"]) }
resource "terraform_data" "link" {
  for_each = toset([for z in terraform_data.zone : z.id])
  input    = each.value
}`, `{ for key, z in terraform_data.zone : key => z.id }`, `terraform_data.link["b"]`},
		"source keys behind values": {`
resource "terraform_data" "zone" { for_each = toset(["a", "b"]) }
resource "terraform_data" "link" {
  for_each = toset(values(terraform_data.zone)[*].id)
  input    = each.value
}`, `key => item.id`, `terraform_data.link["a"]`},
		"a key that is unknown in part": {twoNodes + `
locals {
  hosts = [for n in terraform_data.node : { name = n.input, id = n.id }]
}
resource "terraform_data" "link" {
  for_each = { for h in local.hosts : "${h.name}:${h.id}" => h }
  input    = upper(each.key)
}`, `upper("${each.value.name}:${each.value.id}")`, `terraform_data.link["node-1"]`},
		"a module's for_each": {twoNodes + `
module "agent" {
  source   = "./agent"
  for_each = toset(terraform_data.node[*].id)
  ids      = [each.key]
}`, `[each.value]`, `module.agent["1"].terraform_data.all`},
		"distinct under length": {twoNodes + `
resource "terraform_data" "link" {
  count = length(distinct(terraform_data.node[*].id))
}`, `length(terraform_data.node[*].id)`, `terraform_data.link[1]`},
		"a JSON round trip through a local": {twoNodes + `
locals {
  document = jsonencode({ first = terraform_data.node[0].id })
}
resource "terraform_data" "link" {
  for_each = jsondecode(local.document)
  input    = each.value
}`, `for_each = { first = terraform_data.node[0].id }`, `terraform_data.link["first"]`},
		"can": {twoNodes + `
locals {
  options = { peer = terraform_data.node[0].id }
}
resource "terraform_data" "link" {
  count = can(local.options.peer) ? 1 : 0
}`, `contains(keys(local.options), "peer")`, `terraform_data.link[0]`},
		"a splat over a whole module": {`
module "agent" {
  source = "./agent"
  count  = 2
  ids    = [terraform_data.hub.id]
}
resource "terraform_data" "hub" {
  input = module.agent[*].own
}`, `[module.agent[0].own, module.agent[1].own]`, `terraform_data.hub`},
		"a set that is used three times": {twoNodes + `
locals {
  ids = toset(terraform_data.node[*].id)
}
resource "terraform_data" "link" {
  for_each = local.ids
  input    = each.key
}
resource "terraform_data" "probe" {
  for_each = local.ids
  input    = each.key
}
output "ids" { value = local.ids }`, `value = toset(values(local.ids))`, `terraform_data.probe["1"]`},
		"both branches of a condition": {twoNodes + `
variable "given" { default = [] }
resource "terraform_data" "link" {
  for_each = length(var.given) > 0 ? toset(var.given) : toset(terraform_data.node[*].id)
  input    = each.key
}`, `{ for value in toset(var.given) : value => value }`, `terraform_data.link["1"]`},
		"a follower that is switched off": {twoNodes + `
variable "audit" { default = false }
resource "terraform_data" "link" { for_each = toset(terraform_data.node[*].id) }
resource "terraform_data" "audit" {
  for_each = var.audit ? terraform_data.link : {}
  input    = each.key
}`, `(terraform_data.node[*].id)[each.key]`, `terraform_data.link["1"]`},
		"a union with known elements": {twoNodes + `
variable "more" { default = ["a", "a"] }
resource "terraform_data" "link" { for_each = setunion([terraform_data.node[0].id], var.more) }`,
			`merge({ node = terraform_data.node[0].id }, {`, `terraform_data.link["a"]`},
		"compact": {twoNodes + `
variable "more" { default = "" }
resource "terraform_data" "link" { for_each = toset(compact([terraform_data.node[0].id, var.more])) }`,
			`compact([var.more])`, `terraform_data.link["node"]`},
		"merged maps with an id in their keys": {`
variable "teams" { default = { red = ["read", "write"], blue = ["read"] } }
resource "terraform_data" "team" { for_each = var.teams }
resource "terraform_data" "grant" {
  for_each = merge([for name, rights in var.teams : { for right in rights : "${terraform_data.team[name].id}/${right}" => right }]...)
  input    = each.key
}`, `input    = each.value.key`, `terraform_data.grant["red/write"]`},
		"zipmap": {twoNodes + `
resource "terraform_data" "link" {
  for_each = zipmap(terraform_data.node[*].id, ["a", "b"])
  input    = [each.key, each.value]
}`, `[each.value.key, each.value.value]`, `terraform_data.link["1"]`},
		"an id written as a key": {twoNodes + `
resource "terraform_data" "link" {
  for_each = { (terraform_data.node[0].id) = "reader" }
  input    = each.value
}`, `{ node = "reader" }`, `terraform_data.link["node"]`},
		"the length of a set": {twoNodes + `
resource "terraform_data" "link" { count = length(toset(terraform_data.node[*].id)) }`, `length(terraform_data.node[*].id)`, `terraform_data.link[1]`},
		"try with three arguments": {twoNodes + `
locals {
  options = { peers = { first = terraform_data.node[0].id } }
}
resource "terraform_data" "link" { for_each = try(local.options.links, local.options.peers, {}) }`,
			`lookup(local.options, "links", lookup(local.options, "peers", {}))`, `terraform_data.link["first"]`},
		"locals that only seem to loop": {`
locals {
  site = { name = "shop", url = local.url }
  url  = "https://${local.site.name}.example"
}
resource "terraform_data" "page" { input = local.site }`, `site_name = "shop"`, `terraform_data.page`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixtures.Write(t, map[string]string{"main.tf": tc.source + "\n", "agent/main.tf": `
variable "ids" {}
resource "terraform_data" "own" {}
resource "terraform_data" "all" { input = var.ids }
output "own" { value = terraform_data.own.id }
`})
			tftrace(t, dir, "fix", "--write").exits(t, 0).says(t, "proven:")
			if patched := userFiles(t, dir)["main.tf"]; !strings.Contains(patched, tc.edited) {
				t.Errorf("want %s in:\n%s", tc.edited, patched)
			}
			if created := plannedInstances(t, dir); !strings.Contains(strings.Join(created, "\n")+"\n", tc.created+"\n") {
				t.Errorf("want %s among %v", tc.created, created)
			}
		})
	}
}

// Each of these has a candidate that plans, and that would change what is deployed.
func TestFixRefusesAChangeOfMeaning(t *testing.T) {
	for name, tc := range map[string]struct{ source, reason string }{
		"the set merges a repeated id": {twoNodes + `
resource "terraform_data" "link" {
  for_each = toset(concat(terraform_data.node[*].id, [terraform_data.node[0].id]))
  input    = each.value
}`, "would have 3 instances instead of 2"},
		"computed values may coincide": {`
resource "random_integer" "port" {
  count = 2
  min   = 1
  max   = 2
}
resource "terraform_data" "link" {
  count = length(distinct(random_integer.port[*].result))
}`, "if two computed values were equal"},
		"something else reads the keys": {twoNodes + `
resource "terraform_data" "link" {
  for_each = toset(terraform_data.node[*].id)
}
output "linked" { value = keys(terraform_data.link) }`, "output.linked would get other values"},
		"a provisioner reads the keys": {twoNodes + `
resource "terraform_data" "link" { for_each = toset(terraform_data.node[*].id) }
resource "terraform_data" "notify" {
  provisioner "local-exec" { command = "echo ${self.id} ${join(" ", keys(terraform_data.link))}" }
}`, "terraform_data.notify would get other values"},
		"something picks instances by their order": {twoNodes + `
resource "terraform_data" "link" { for_each = toset(terraform_data.node[*].id) }
resource "terraform_data" "probe" {
  count = 2
  input = values(terraform_data.link)[count.index].id
}`, "terraform_data.probe would get other values"},
		"a block that is switched off looks up an old key": {twoNodes + `
resource "terraform_data" "link" { for_each = toset(terraform_data.node[*].id) }
resource "terraform_data" "probe" {
  count = 0
  input = terraform_data.link[terraform_data.node[0].id].id
}`, "reads terraform_data.link by its old keys"},
		"no reference covers the order": {twoNodes + `
module "reader" {
  source     = "./reader"
  depends_on = [terraform_data.node]
}`, "would no longer wait for terraform_data.node"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixtures.Write(t, map[string]string{"main.tf": tc.source + "\n", "reader/list.txt": "a", "reader/main.tf": `
data "local_file" "list" { filename = "${path.module}/list.txt" }
resource "terraform_data" "item" { count = length(data.local_file.list.content) }
`})
			before := userFiles(t, dir)
			tftrace(t, dir, "fix", "--write", "--partial").exits(t, 0).says(t, tc.reason, "no patch could be proven")
			equal(t, "files", userFiles(t, dir), before)
		})
	}
}

func TestFixChangesAnInputForEveryCaller(t *testing.T) {
	for name, tc := range map[string]struct{ variable, repetition, first, second, created string }{
		"a set":                  {"type = set(string)", "for_each = var.peer", "[terraform_data.node[0].id]", `["known"]`, `module.second.terraform_data.link["known"]`},
		"a string's length":      {`default = ""`, "count = length(var.peer) > 0 ? 1 : 0", "terraform_data.node[0].id", `"known"`, "module.second.terraform_data.link[0]"},
		"neither null nor empty": {"default = null", `count = var.peer != null && var.peer != "" ? 1 : 0`, "terraform_data.node[0].id", `"known"`, "module.second.terraform_data.link[0]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			call := func(name, peer string) string {
				return "module \"" + name + "\" {\n  source = \"./link\"\n  peer = " + peer + "\n}\n"
			}
			dir := fixtures.Write(t, map[string]string{
				"main.tf":      twoNodes + call("first", tc.first) + call("second", tc.second),
				"link/main.tf": "variable \"peer\" { " + tc.variable + " }\nresource \"terraform_data\" \"link\" { " + tc.repetition + " }\n",
			})
			tftrace(t, dir, "fix", "--write").exits(t, 0).says(t, "proven:")
			if created := plannedInstances(t, dir); len(created) != 4 || !slices.Contains(created, tc.created) {
				t.Errorf("want %s among four, got %v", tc.created, created)
			}
		})
	}
}

// The addresses have no arguments to tell them apart, yet each must stay with its own gateway.
func TestFixMovesEqualInstancesWithTheirElements(t *testing.T) {
	t.Parallel()
	dir := root(t, `
variable "size" { default = 4 }
resource "terraform_data" "subnet" { count = var.size }
resource "terraform_data" "address" { for_each = toset(terraform_data.subnet[*].id) }
resource "terraform_data" "gateway" {
  for_each = toset(terraform_data.subnet[*].id)
  input    = [each.key, terraform_data.address[each.value].id]
}
`)
	apply(t, dir, "-target=terraform_data.subnet")
	apply(t, dir)
	tftrace(t, dir, "fix", "--write", "-var", "size=5").exits(t, 0)
	shell{dir: dir}.run(t, "terraform", "plan", "-no-color", "-var", "size=5").exits(t, 0).says(t, "3 to add, 0 to change, 0 to destroy")
}

func TestFixMovesWhatExistsInTheSelectedWorkspace(t *testing.T) {
	t.Parallel()
	dir := root(t, `
variable "zones" { type = set(string) }
resource "terraform_data" "zone" { for_each = var.zones }
resource "terraform_data" "link" {
  for_each         = { for name, zone in terraform_data.zone : zone.id => zone }
  triggers_replace = each.key
}
resource "terraform_data" "probe" {
  for_each         = terraform_data.link
  triggers_replace = each.value.id
}
`)
	fixtures.Run(t, dir, "terraform", "workspace", "new", "prod")
	apply(t, dir, "-var", `zones=["a","b"]`, "-target=terraform_data.zone")
	apply(t, dir, "-var", `zones=["a","b"]`)
	fixtures.Run(t, dir, "terraform", "workspace", "select", "default")
	prod, state := shell{dir: dir, env: []string{"TF_WORKSPACE=prod"}}, "terraform.tfstate.d/prod/terraform.tfstate"
	before := userFiles(t, dir)[state]

	prod.tftrace(t, "fix", "--write", "-var", `zones=["a","b","c"]`).exits(t, 0)

	equal(t, "moved blocks", strings.Count(userFiles(t, dir)["moved.tf"], "moved {"), 4)
	equal(t, "state", userFiles(t, dir)[state], before)
	prod.run(t, "terraform", "plan", "-no-color", "-var", `zones=["a","b","c"]`).exits(t, 0).says(t, "3 to add, 0 to change, 0 to destroy")
}

func TestFixDiffAppliesWithGit(t *testing.T) {
	t.Parallel()
	module := "\uFEFF" + strings.ReplaceAll(`variable "ids" {}

# One for each node.
resource "terraform_data" "link" {
  for_each = toset(var.ids) # keep me
  input    =    templatefile("${path.module}/../../shared/link.tftpl", { id = each.key })
}
`, "\n", "\r\n")
	top := fixtures.Write(t, map[string]string{
		"envs/prod/main.tf":        twoNodes + "module \"links\" {\n  source = \"../../modules/my links\"\n  ids    = terraform_data.node[*].id\n}\n",
		"modules/my links/main.tf": module, "shared/link.tftpl": "to ${id}",
	})
	fixtures.Run(t, top, "git", "init", "--quiet")
	temp := t.TempDir()
	diff := shell{dir: top, env: []string{"TMPDIR=" + temp}}.tftrace(t, "fix", "envs/prod").exits(t, 0).stdout
	equal(t, "the module before git apply", userFiles(t, top)["modules/my links/main.tf"], module)
	equal(t, "temporary files", fixtures.Read(t, temp), nil)

	shell{dir: top, stdin: diff}.run(t, "git", "apply").exits(t, 0)

	want := strings.NewReplacer("toset(var.ids)", "{ for i, value in var.ids : i => value }", "each.key", "each.value").Replace(module)
	equal(t, "the module", userFiles(t, top)["modules/my links/main.tf"], want)
}

func TestFixLeavesInstalledModulesAlone(t *testing.T) {
	t.Parallel()
	remote := fixtures.Write(t, map[string]string{"main.tf": "variable \"ids\" {}\nresource \"terraform_data\" \"link\" { for_each = toset(var.ids) }\n"})
	fixtures.Run(t, remote, "git", "init", "--quiet")
	fixtures.Run(t, remote, "git", "add", ".")
	fixtures.Run(t, remote, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Add the module")
	dir := root(t, twoNodes+"module \"links\" {\n  source = \"git::file://"+filepath.ToSlash(remote)+"\"\n  ids = terraform_data.node[*].id\n}\n")

	tftrace(t, dir, "fix", "--write").exits(t, 0).says(t, "no mechanical repair")
	tftrace(t, dir, "plan").exits(t, 2).says(t, "Give module.links a known ids").neverSays(t, "instead of toset()")

	// What is the user's own can still be patched, with the installed module in the proof.
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": strings.Replace(userFiles(t, dir)["main.tf"], "[*].id", "[*].output", 1)})
	tftrace(t, dir, "fix").exits(t, 0).says(t, "+ ids = terraform_data.node[*].input")
}

func TestFixOffersAPartialPatchOnlyWhenAsked(t *testing.T) {
	t.Parallel()
	dir := root(t, twoNodes+`
resource "terraform_data" "link" { for_each = toset(terraform_data.node[*].id) }
resource "terraform_data" "coin" { count = substr(uuid(), 0, 1) == "a" ? 1 : 0 }
`)
	equal(t, "diff", tftrace(t, dir, "fix").exits(t, 0).says(t, "--partial", "count of terraform_data.coin").stdout, "")
	tftrace(t, dir, "fix", "--partial").exits(t, 0).says(t, "{ for i, value in terraform_data.node[*].id : i => value }")
}

func TestFixFailsWhenItCannotPlan(t *testing.T) {
	t.Parallel()
	tftrace(t, root(t, `variable "unset" {}`), "fix").exits(t, 1).says(t, "No value for required variable")
}

func TestFixStopsAReplacement(t *testing.T) {
	t.Parallel()
	dir := root(t, `
variable "size" { default = 1 }
resource "terraform_data" "network" { input = { name = "main", size = var.size } }
resource "terraform_data" "database" { triggers_replace = terraform_data.network.output.name }
`)
	apply(t, dir)
	tftrace(t, dir, "fix", "--write", "-var", "size=2").exits(t, 0)
	shell{dir: dir}.run(t, "terraform", "plan", "-no-color", "-var", "size=2").says(t, "0 to add, 1 to change, 0 to destroy")
}

func TestVerifyFixesPutsThePatchInTheReport(t *testing.T) {
	t.Parallel()
	dir := root(t, twoNodes+"resource \"terraform_data\" \"link\" { for_each = toset(terraform_data.node[*].id) }\n")
	before := userFiles(t, dir)
	fixes := tftrace(t, dir, "plan", "--verify-fixes", "--format", "json").exits(t, 2).report(t).Findings[0].Fixes
	equal(t, "files", userFiles(t, dir), before)
	for i, fix := range fixes {
		equal(t, "verified: "+fix.Title, fix.Verified, i == 0)
		equal(t, "has a diff: "+fix.Title, fix.Diff != "", i == 0)
	}
	shell{dir: dir, stdin: fixes[0].Diff}.run(t, "git", "apply").exits(t, 0)
	equal(t, "instances", len(plannedInstances(t, dir)), 4)
}

func TestFixShowsNoSecretInADiff(t *testing.T) {
	t.Parallel()
	source := twoNodes + `
resource "terraform_data" "link" {
  for_each = toset(terraform_data.node[*].id)
  triggers_replace = "v1"
  input = { password = "CANARY-s3cret" }
}
`
	tftrace(t, root(t, source), "fix").exits(t, 0).says(t, "i => value").neverSays(t, "CANARY")
	adjacent := root(t, strings.Replace(source, "  triggers_replace = \"v1\"\n", "", 1))
	tftrace(t, adjacent, "fix").exits(t, 1).says(t, "--write").neverSays(t, "CANARY")
	tftrace(t, adjacent, "plan", "--verify-fixes", "--verbose").exits(t, 2).neverSays(t, "CANARY")
}

func TestInterruptedFixWritesNothing(t *testing.T) {
	t.Parallel()
	dir, temp, bin := root(t, twoNodes+"resource \"terraform_data\" \"link\" { for_each = toset(terraform_data.node[*].id) }\n"), t.TempDir(), t.TempDir()
	// The plan of the scratch copy announces itself through a pipe, and waits to be interrupted.
	pipe, wrapper := filepath.Join(bin, "started"), filepath.Join(bin, "terraform")
	script := "#!/bin/sh\ncase \"$1 $(pwd)\" in plan*tftrace-fix-*) echo >" + pipe + "; exec sleep 600;; esac\nexec " + fixtures.Tool(t, "terraform") + " \"$@\"\n"
	fixtures.Run(t, bin, "mkfifo", pipe)
	fixtures.WriteTo(t, bin, map[string]string{"script": script})
	fixtures.Run(t, bin, "install", "-m", "755", "script", wrapper)
	before := userFiles(t, dir)
	cmd := shell{dir: dir, env: []string{"TMPDIR=" + temp}}.command(t, os.Getenv(binaryVariable), "fix", "--write", "--binary", wrapper)
	wait := start(t, cmd)
	fixtures.Run(t, bin, "timeout", "300", "cat", pipe)
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	wait().exits(t, 1).says(t, "interrupted")
	equal(t, "files", userFiles(t, dir), before)
	left, _ := os.ReadDir(temp)
	equal(t, "temporary entries", len(left), 0)
}

// TestFixCases holds every patch to the case's own repair, and requires patches for the cases listed.
func TestFixCases(t *testing.T) {
	unpatched := map[string]bool{
		"count-coalesce-sentinel": true, "cycle-for-each-sibling-instance": true, "cycle-kms-policy-bucket-cloudfront": true,
		"cycle-large-component-one-edge": true, "cycle-locals-only": true, "cycle-provider-from-module-that-uses-it": true,
		"cycle-security-groups-inline-rules": true, "cycle-two-modules-inputs-outputs": true, "foreach-module-depends-on": true,
		"foreach-templatefile-uuid": true, "import-foreach-deferred-data": true,
	}
	for _, c := range fixtures.Cases(t) {
		// The seed cases are patched in TestPullRequestPath.
		if !c.Fails() || !c.Has("fixed") || c.Findings[0].Kind == string(report.OtherError) || strings.HasPrefix(c.Name, "seed-") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			dir := c.LayOut(t, "terraform")
			before := userFiles(t, dir)
			fix := tftrace(t, dir, append([]string{"fix", "--write"}, c.Args...)...).exits(t, 0)
			if unpatched[c.Name] || strings.HasPrefix(c.Name, "destroy-cycle-") {
				fix.says(t, "no patch could be proven")
				equal(t, "files", userFiles(t, dir), before)
				return
			}
			created := plannedInstances(t, dir, c.Args...)
			if !c.Has("before") && c.Findings[0].Kind != string(report.DependencyCycle) {
				equal(t, "instances", len(created), len(plannedInstances(t, fixtures.Copy(t, c.Path("fixed")), c.Args...)))
			}
		})
	}
}
