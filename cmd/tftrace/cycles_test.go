package main_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

// relay is a module that passes its input through a resource.
const relay = `variable "in" { default = null }
resource "terraform_data" "this" { input = var.in }
output "id" { value = terraform_data.this.id }
output "name" { value = "relay" }
`

func TestConfigurationCycles(t *testing.T) {
	for name, test := range map[string]struct {
		files   map[string]string
		want    []string
		through []string
		says    string
	}{
		"replace_triggered_by": {
			files: map[string]string{"main.tf": `resource "terraform_data" "app" {
  lifecycle { replace_triggered_by = [terraform_data.release.id] }
}
resource "terraform_data" "release" { input = terraform_data.app.id }`},
			want: []string{"cycle terraform_data.app, terraform_data.release"}, through: []string{"main.tf:2", "main.tf:4"},
			says: "replace_triggered_by of terraform_data.app needs terraform_data.release.id",
		},
		"provider passed by alias": {
			files: map[string]string{
				"main.tf": `provider "tls" {
  alias = "inner"
  proxy { url = module.outer.id }
}
module "outer" {
  source    = "./outer"
  providers = { tls.passed = tls.inner }
}`,
				"outer/main.tf": `terraform {
  required_providers {
    tls = { source = "hashicorp/tls", configuration_aliases = [tls.passed] }
  }
}
module "key" {
  source    = "../key"
  providers = { tls = tls.passed }
}
output "id" { value = module.key.id }`,
				"key/main.tf": `terraform {
  required_providers {
    tls = { source = "hashicorp/tls" }
  }
}
resource "tls_private_key" "this" { algorithm = "ED25519" }
output "id" { value = tls_private_key.this.id }`,
			},
			want: []string{"cycle module.outer.module.key.tls_private_key.this, provider.tls.inner"}, through: []string{"main.tf:3", "outer/main.tf:10", "key/main.tf:7"},
		},
		"count of a module call": {
			files: map[string]string{"relay/main.tf": relay, "main.tf": `module "worker" {
  source = "./relay"
  count  = length(local.names)
}
locals { names = [module.worker[0].name] }`},
			want: []string{"cycle local.names"}, through: []string{"main.tf:3", "main.tf:5"},
			says: "count of module.worker needs local.names",
		},
		"for_each of a module call, and a splat": {
			files: map[string]string{"relay/main.tf": relay, "main.tf": `module "zone" {
  source   = "./relay"
  for_each = terraform_data.index.input
}
resource "terraform_data" "index" { input = toset(values(module.zone)[*].name) }`},
			want: []string{"cycle module.zone.terraform_data.this, terraform_data.index"}, through: []string{"main.tf:3", "main.tf:5"},
			says: "needs all of module.zone",
		},
		"a module fed its own output": {
			files: map[string]string{"relay/main.tf": relay, "main.tf": `module "a" {
  source = "./relay"
  in     = module.a.id
}`},
			want: []string{"cycle module.a.terraform_data.this"}, through: []string{"main.tf:3", "relay/main.tf:2", "relay/main.tf:3"},
		},
		"no resource on the loop": {
			files: map[string]string{"echo/main.tf": "variable \"in\" {}\noutput \"out\" { value = var.in }", "main.tf": `module "a" {
  source = "./echo"
  in     = module.a.out
}`},
			want: []string{"cycle "}, through: []string{"main.tf:3", "echo/main.tf:2"},
		},
		"two components": {
			files: map[string]string{"main.tf": `resource "terraform_data" "a" { input = terraform_data.b.id }
resource "terraform_data" "b" { input = terraform_data.a.id }
resource "terraform_data" "c" { input = [terraform_data.a.id, local.d] }
locals { d = terraform_data.c.id }`},
			want: []string{"cycle terraform_data.a, terraform_data.b", "cycle local.d, terraform_data.c"},
		},
		"a local that refers to itself": {
			files: map[string]string{"main.tf": `locals {
  tags = { team = "a", owner = local.tags.team }
}
output "tags" { value = local.tags }`},
			want: []string{"cycle local.tags"}, through: []string{"main.tf:2"}, says: "local.tags refers to itself",
		},
		"a provisioner": {
			files: map[string]string{"main.tf": `resource "terraform_data" "a" {
  provisioner "local-exec" { command = "echo ${terraform_data.b.id}" }
}
resource "terraform_data" "b" { input = terraform_data.a.id }`},
			want: []string{"cycle terraform_data.a, terraform_data.b"}, through: []string{"main.tf:2"},
		},
		"a resource that counts itself": {
			files: map[string]string{"main.tf": `resource "terraform_data" "a" {
  count = length(terraform_data.a)
}`},
			want: []string{"cycle terraform_data.a"}, through: []string{"main.tf:2"},
		},
		"a condition that names its own resource": {
			files: map[string]string{"main.tf": `resource "terraform_data" "a" {
  lifecycle {
    postcondition {
      condition     = terraform_data.a.input == null
      error_message = "Set."
    }
  }
}`},
			want: []string{"cycle terraform_data.a"}, through: []string{"main.tf:4"},
		},
		"an import's id": {
			files: map[string]string{"main.tf": `resource "terraform_data" "a" {}
resource "terraform_data" "b" { input = terraform_data.a.id }
import {
  to = terraform_data.a
  id = terraform_data.b.input
}`},
			want: []string{"cycle terraform_data.a, terraform_data.b"}, through: []string{"main.tf:5"},
			says: "id of the import to terraform_data.a needs",
		},
		"an output's precondition": {
			files: map[string]string{"m/main.tf": `variable "in" {}
output "out" {
  value = "constant"
  precondition {
    condition     = var.in != ""
    error_message = "Empty."
  }
}`, "main.tf": `module "m" {
  source = "./m"
  in     = terraform_data.a.id
}
resource "terraform_data" "a" { input = module.m.out }`},
			want: []string{"cycle terraform_data.a"}, through: []string{"m/main.tf:5"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixtures.Write(t, test.files)
			checked := tftrace(t, dir, "check", "--format=json").exits(t, 2).says(t, test.says).report(t)
			planned := tftrace(t, dir, "plan", "--format=json").exits(t, 2).finds(t, test.want...)
			equal(t, "cycles from source alone", cycles(checked), cycles(planned))
			for _, f := range planned.Findings {
				wantClosedLoop(t, f)
				for _, place := range test.through {
					if !slices.Contains(places(f), place) {
						t.Errorf("the cycle does not show %s, only %v", place, places(f))
					}
				}
			}
			tftrace(t, dir, "check").neverSays(t, "(close)", "(expand)", "(validation)")
		})
	}
}

func TestSelfReferencesThatTerraformAccepts(t *testing.T) {
	t.Parallel()
	dir := root(t, `resource "terraform_data" "ordered" { depends_on = [terraform_data.ordered] }
resource "terraform_data" "provisioned" {
  provisioner "local-exec" { command = "echo ${terraform_data.provisioned.id}" }
}
resource "terraform_data" "off" {
  count = 0
  input = terraform_data.off[0].id
}`)
	tftrace(t, dir, "plan", "--format=json").exits(t, 0).finds(t)
	tftrace(t, dir, "check", "--format=json").exits(t, 0).finds(t)
}

func cycles(r *report.Report) []*report.Cycle {
	var all []*report.Cycle
	for _, f := range r.Findings {
		all = append(all, f.Cycle)
	}
	return all
}

func wantClosedLoop(t *testing.T, f report.Finding) {
	t.Helper()
	if f.Cycle == nil || len(f.Cycle.Loop) == 0 {
		t.Fatalf("no loop in %q", f.Summary)
	}
	for i, at := range f.Cycle.Loop {
		next := f.Cycle.Loop[(i+1)%len(f.Cycle.Loop)]
		equal(t, "the step after "+f.Cycle.Edges[at].From, f.Cycle.Edges[at].ToNode, f.Cycle.Edges[next].From)
	}
}

func TestDestroyCycles(t *testing.T) {
	const counted = `variable "after" { default = null }
variable "revision" {}
locals { after = var.after }
resource "terraform_data" "this" {
  count            = 2
  input            = local.after
  triggers_replace = var.revision
}
output "ids" { value = terraform_data.this[*].id }
`
	pair := func(revision int, first, second string) string {
		return fmt.Sprintf(`module %[2]q {
  source   = "./counted"
  revision = %[1]d
}
locals { ids = module.%[2]s.ids }
module %[3]q {
  source   = "./counted"
  revision = %[1]d
  after    = local.ids
}`, revision, first, second)
	}
	for name, test := range map[string]struct {
		before, after string
		members, says []string
	}{
		"turned around between modules": {
			before: pair(1, "queue", "worker"), after: pair(2, "worker", "queue"),
			members: []string{"module.queue.terraform_data.this", "module.worker.terraform_data.this"},
			says:    []string{"a dependency was turned around: module.queue.terraform_data.this", "cut: main.tf:9,"},
		},
		"create_before_destroy removed with its resource": {
			before: `module "base" {
  source   = "./counted"
  revision = 1
}
resource "terraform_data" "edge" {
  for_each = toset(["a", "b"])
  input    = module.base.ids
  lifecycle { create_before_destroy = true }
}`,
			after: `module "base" {
  source   = "./counted"
  revision = 2
}`,
			members: []string{"module.base.terraform_data.this", "terraform_data.edge"},
			says:    []string{`error: create_before_destroy on terraform_data.edge["a"] (held in the state`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixtures.Write(t, map[string]string{"main.tf": test.before, "counted/main.tf": counted})
			apply(t, dir)
			fixtures.WriteTo(t, dir, map[string]string{"main.tf": test.after})
			tftrace(t, dir, "plan", "--output", "json=report.json").exits(t, 2).says(t, test.says...).neverSays(t, "and: ")
			planned := tftrace(t, dir, "render", "--format=json", "report.json").report(t)
			log := jobLog(t, dir, "terraform")
			logged := tftrace(t, dir, "explain", "--log", log, "--format=json").exits(t, 2).report(t)
			for _, r := range []*report.Report{planned, logged} {
				wantFindings(t, r.Findings, []fixtures.Finding{{Kind: "cycle", Phase: "apply", Members: test.members}})
			}
			wantClosedLoop(t, planned.Findings[0])
		})
	}
}

func TestDestroyCyclesNameWhatToBlame(t *testing.T) {
	for name, blame := range map[string]string{
		"destroy-cycle-create-before-destroy-added":   "error: create_before_destroy on terraform_data.fleet",
		"destroy-cycle-provider-on-replaced-resource": "error: destroying tls_private_key.bastion_login needs provider.tls",
		"destroy-cycle-reversed-dependency":           "terraform_data.function now depends on terraform_data.log_group",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tftrace(t, fixtures.Load(t, name).LayOut(t, "terraform"), "plan").exits(t, 2).says(t, blame).neverSays(t, "more member", "(depends_on:")
		})
	}
}

// Terraform's own messages decide which members each random configuration's cycles have.
func TestRandomCyclesHaveTerraformsMembers(t *testing.T) {
	seeds := uint64(30)
	if os.Getenv("CI") != "" {
		seeds = 200
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			files := map[string]string{}
			tangle(rand.New(rand.NewPCG(seed, 0)), files, "", 2)
			dir := fixtures.Write(t, files)
			fixtures.Run(t, dir, "terraform", "get")
			validated := shell{dir: dir}.run(t, "terraform", "validate", "-no-color")
			var want, got []string
			for _, message := range regexp.MustCompile(`Error: Cycle: (.*)`).FindAllStringSubmatch(validated.stderr, -1) {
				members := regexp.MustCompile(`(module\.\w+\.)*(local|terraform_data)\.\w+`).FindAllString(message[1], -1)
				want = append(want, strings.Join(bareSet(members), ", "))
			}
			if want == nil {
				validated.exits(t, 0)
			}
			for _, f := range tftrace(t, dir, "check", "--format=json").report(t).Findings {
				if f.Cycle != nil {
					wantClosedLoop(t, f)
					got = append(got, strings.Join(f.Cycle.Members, ", "))
				}
			}
			equal(t, "cycles", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
			if t.Failed() {
				t.Log(files)
			}
		})
	}
}

// tangle writes a module whose declarations refer to each other at random, but never to themselves.
func tangle(random *rand.Rand, files map[string]string, dir string, depth int) {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	blocks := []string{"terraform_data.a", "terraform_data.b"}
	values := []string{"terraform_data.a.id", "terraform_data.b.id", "local.x", "local.y", "var.p", "var.q", "1", "2", "3"}
	repetitions := map[string]string{}
	for _, call := range []string{"m", "n"}[:depth] {
		repetitions[call] = pick("", "", "count = length([%s])", "for_each = { k = %s }")
		instance := "module." + call + map[string]string{"co": "[0]", "fo": `["k"]`}[(repetitions[call] + "  ")[:2]]
		blocks, values = append(blocks, "module."+call), append(values, instance+".u", instance+".v", pick("module."+call, "4"))
	}
	other := func(options []string, own string) string {
		return pick(slices.DeleteFunc(slices.Clone(options), func(option string) bool { return strings.HasPrefix(option, own) })...)
	}
	var source strings.Builder
	for _, name := range []string{"p", "q"} {
		fmt.Fprintf(&source, "variable %q { default = null }\n", name)
	}
	for _, name := range []string{"x", "y"} {
		fmt.Fprintf(&source, "locals { %s = %s }\n", name, other(values, "local."+name))
	}
	for _, name := range []string{"u", "v"} {
		fmt.Fprintf(&source, "output %q {\n value = %s\n %s\n}\n", name, pick(values...), pick("", "", "", "depends_on = ["+pick(blocks...)+"]"))
	}
	for _, name := range []string{"a", "b"} {
		own := "terraform_data." + name
		fmt.Fprintf(&source, "resource \"terraform_data\" %q {\n input = %s\n %s\n}\n", name, other(values, own), pick("", "", "", "",
			"depends_on = ["+other(blocks, own)+"]", "lifecycle { replace_triggered_by = ["+other(blocks[:2], own)+"] }"))
	}
	for _, call := range []string{"m", "n"}[:depth] {
		own := "module." + call
		fmt.Fprintf(&source, "module %q {\n source = \"./%[1]s\"\n p = %s\n q = %s\n %s\n %s\n}\n", call, pick(values...), other(values, own),
			strings.Replace(repetitions[call], "%s", other(values, own), 1), pick("", "", "", "depends_on = ["+other(blocks, own)+"]"))
		tangle(random, files, dir+call+"/", depth-1)
	}
	files[dir+"main.tf"] = source.String()
}
