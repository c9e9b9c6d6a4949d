package inspect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect"
	"github.com/tftrace/tftrace/report"
)

// wantUnseen checks that each reason why r is incomplete holds the text wanted in its turn.
func wantUnseen(t *testing.T, r *report.Report, want ...string) {
	t.Helper()
	var got []string
	for _, root := range r.Roots {
		for _, u := range root.Unseen {
			got = append(got, u.Notice)
		}
	}
	if len(got) != len(want) || r.Complete() != (len(want) == 0) {
		t.Fatalf("complete is %t, for %q; want %q", r.Complete(), got, want)
	}
	for i := range want {
		if !strings.Contains(got[i], want[i]) {
			t.Errorf("got %q, want %q", got[i], want[i])
		}
	}
}

const lacking = `
variable "v" {}
resource "terraform_data" "new" {}
data "external" "read" {}
resource "null_resource" "user" {}
`

func TestOnlyWhatCouldChangeTheVerdictMakesARootIncomplete(t *testing.T) {
	t.Parallel()
	const block = `resource "terraform_data" "b" `
	const reader = `resource "terraform_data" "c" { count = length(terraform_data.b) }`
	const zone = `resource "acme_zone" "z" {}`
	const ignored = "# tftrace:ignore unknown_count\n"
	for source, want := range map[string][]string{
		block + `{ input = [var.v, data.external.read.result] }`:             nil,
		block + `{ for_each = { a = var.v } }`:                               nil,
		block + `{ count = length([var.v, var.v]) }`:                         nil,
		block + `{ count = false ? var.v : 1 }`:                              nil,
		block + `{ for_each = toset(["${var.v}${terraform_data.new.id}"]) }`: nil,
		`provider "null" { region = var.v }`:                                 nil,
		`provider "null" { token = data.external.read.result.token }`:        nil,
		`data "external" "d" { count = var.v == "" ? 1 : 0 }`:                nil,

		block + `{ count = var.v }`: {
			"var.v has no value, and decides the count of terraform_data.b (main.tf:1). Pass",
		},
		block + `{ for_each = data.external.read.result }`: {"data.external.read was not read, and decides"},
		block + `{ count = provider::x::f(1) }`:            {"provider::x::f() is a function that tftrace cannot run"},
		block + `{ count = length(file("absent")) }`:       {"The expression at main.tf:1 gives an error"},
		block + `{ for_each = ["a"] }`:                     {"no usable value for the for_each of terraform_data.b"},

		block + `{ for_each = toset([var.v ? terraform_data.new.id : "a"]) }`: {"var.v has no value"},
		`provider "null" { host = var.v ? terraform_data.new.id : "a" }`:      {"decides the host of provider.null"},
		"import {\nto = terraform_data.new\nid = var.v\n}":                    {"the import of terraform_data.new"},

		block + "{ count = var.v }\n" + reader: {
			"var.v has no value, and decides the count of terraform_data.b (main.tf:1).",
		},
		block + "{ count = length(data.external.d) }\n" + `data "external" "d" { count = var.v }`: {
			"var.v has no value, and decides the count of terraform_data.b",
		},
		block + "{ for_each = toset([acme_zone.z.id]) }\n" + zone:  nil,
		block + "{ for_each = toset([acme_zone.z.arn]) }\n" + zone: {"Only its name suggests that acme_zone.z.arn"},

		ignored + block + "{ count = var.v }": nil,
		ignored + block + "{ count = var.v }\n" + reader: {
			"var.v has no value, and decides the count of terraform_data.c",
		},
		`module "m" { source = "./submodule" }`: {"The directory of module.m (main.tf:1) holds no configuration"},
		block + "{ count = module.m.n }\n" + `module "m" { source = "acme/m/null" }`: {
			"module.m (main.tf:2) is not installed",
		},
	} {
		t.Run(source, func(t *testing.T) {
			dir := fixtures.Write(t, map[string]string{"main.tf": source, "lacking.tf": lacking, "submodule/.git": ""})
			r, err := inspect.Check(t.Context(), dir, inspect.Options{})
			must(t, err)
			wantUnseen(t, r, want...)
		})
	}
}

func TestWhatAnInstalledModuleLacksIsPlacedAtItsCall(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{
		"main.tf": `variable "n" {}
			module "m" {
				source   = "acme/m/null"
				n        = var.n
				for_each = toset(["a", "b"])
			}`,
		".terraform/modules/modules.json": `{"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]}`,
		".terraform/modules/m/main.tf": `variable "n" {}
			resource "terraform_data" "a" { count = var.n }
			resource "terraform_data" "b" { count = var.n }`,
	})
	r, err := inspect.Check(t.Context(), dir, inspect.Options{})
	must(t, err)
	wantUnseen(t, r, "the count of module.m.terraform_data.a (main.tf:2) and 1 more block.")

	r, err = inspect.Check(t.Context(), dir, inspect.Options{Variables: []inspect.Variable{{Name: "n", Value: "1"}}})
	must(t, err)
	wantUnseen(t, r)
}

const twoResources = `resource "terraform_data" "a" {}
resource "terraform_data" "b" { input = terraform_data.a.id }
resource "terraform_data" "off" { count = 0 }`

func TestATargetMakesARootIncompleteIfItLeavesAnythingOut(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"main.tf": twoResources})
	for target, want := range map[string][]string{
		"terraform_data.a": {"leaves out terraform_data.b,"},
		"terraform_data.b": nil,
	} {
		r, err := inspect.Check(t.Context(), dir, inspect.Options{Targets: []string{target}})
		must(t, err)
		wantUnseen(t, r, want...)
	}
}

func TestASavedPlanThatLeavesAResourceOutIsIncomplete(t *testing.T) {
	t.Parallel()
	change := func(name, action string) string {
		return `{"address": "terraform_data.` + name + `", "mode": "managed", "type": "terraform_data",
			"name": "` + name + `", "change": {"actions": ["` + action + `"]}}`
	}
	for changes, want := range map[string][]string{
		change("a", "create"):                              {"leaves out terraform_data.b,"},
		change("a", "no-op") + "," + change("b", "create"): nil,
		change("a", "delete"):                              nil,
	} {
		dir := fixtures.Write(t, map[string]string{
			"main.tf": twoResources,
			"plan.json": `{"format_version": "1.2", "terraform_version": "1.7.0", "errored": false,
				"planned_values": {}, "resource_changes": [` + changes + `]}`,
		})
		saved := inspect.Saved{PlanFile: filepath.Join(dir, "plan.json")}
		r, err := inspect.Explain(t.Context(), dir, saved, inspect.Options{})
		must(t, err)
		wantUnseen(t, r, want...)
	}
}

func TestASkippedDirectoryCountsOnlyIfItCouldMatter(t *testing.T) {
	t.Parallel()
	const (
		loop       = `locals { a = local.a }`
		standalone = `provider "null" {}`
	)
	dir := fixtures.Write(t, map[string]string{
		"top/app/main.tf":                    `module "m" { source = "../.shared/called" }`,
		"top/app/.terraform/m/main.tf":       standalone,
		"top/app/.data/modules/modules.json": "{}",
		"top/app/.data/modules/m/main.tf":    standalone,
		"top/app/data/modules/modules.json":  "{}",
		"top/app/data/modules/m/main.tf":     standalone + `module "m" { source = "acme/m/null" }`,
		"top/modules/broken/main.tf":         loop,
		"top/modules/sound/main.tf":          `variable "name" {}`,
		"top/.deploy/prod/main.tf":           standalone,
		"top/.shared/called/main.tf":         standalone,
		"elsewhere/main.tf":                  standalone,
	})
	top := filepath.Join(dir, "top")
	for name, target := range map[string]string{"out": "../elsewhere", "in": "app", "up": "..", "dangling": "absent"} {
		must(t, os.Symlink(target, filepath.Join(top, name)))
	}
	r, err := inspect.CheckAll(t.Context(), inspect.Roots{Dirs: []string{top}, Recursive: true}, inspect.Options{})
	must(t, err)
	wantUnseen(t, r, "top/modules/broken,", "top/.deploy/prod,", "top/out,")
}

func TestStepsThatMayNotBeEnoughSaySo(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"main.tf": `resource "random_integer" "n" {}
resource "terraform_data" "some" { count = random_integer.n.result }
resource "terraform_data" "later" { for_each = { for one in terraform_data.some : one.id => 1 } }`})
	r, err := inspect.Check(t.Context(), dir, inspect.Options{})
	text := strings.Join(strings.Fields(rendered(t, r, err, report.Text)), " ")
	if !strings.Contains(text, "may still stop at terraform_data.later") {
		t.Errorf("got %s", text)
	}
}
