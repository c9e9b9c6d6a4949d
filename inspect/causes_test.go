package inspect_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/fixtures/expect"
	"github.com/tftrace/tftrace/inspect"
	"github.com/tftrace/tftrace/report"
)

// estate has a resource for each way of being replaced, and a follower of each. Its lines are counted on.
const estate = `variable "cidr" { type = string }
variable "size" { default = 1 }
variable "zones" { default = ["a"] }
locals {
  name = "app-${"«old¦new»"}"
}
resource "terraform_data" "network" { triggers_replace = { cidr = var.cidr, name = "main" } }
resource "terraform_data" "subnet" {
  triggers_replace = [terraform_data.network.id, cidrsubnet(terraform_data.network.triggers_replace.cidr, 8, 1)]
}
resource "terraform_data" "named" { triggers_replace = md5(local.name) }
resource "terraform_data" "sized" { triggers_replace = "node-${var.size}" }
resource "terraform_data" "revision" { input = file("revision.txt") }
resource "terraform_data" "job" {
  lifecycle { replace_triggered_by = [terraform_data.revision] }
}
resource "terraform_data" "broken" {}
resource "terraform_data" "asked" {}
module "zone" {
  source   = "./zone"
  for_each = toset(var.zones)
}
«¦resource "terraform_data" "extra" {}»
resource "terraform_data" "after_extra" { triggers_replace = «"none"¦terraform_data.extra.id» }
resource "terraform_data" "after_zones" {
  triggers_replace = [for zone in module.zone : zone.id][length(var.zones) - 1]
}
`

func estateFiles(side int) map[string]string {
	var source strings.Builder
	source.WriteString(sideOf(estate, side))
	for _, name := range []string{"subnet", "named", "sized", "job", "broken", "asked"} {
		const follower = "resource \"terraform_data\" \"after_%s\" { triggers_replace = terraform_data.%[1]s.id }\n"
		fmt.Fprintf(&source, follower, name)
	}
	values := []string{"\ncidr = \"10.1.0.0/16\"\n", "\ncidr = \"10.77.0.0/16\"\nzones = [\n\"a\",\n\"b\",\n]\n"}
	return map[string]string{
		"main.tf":          source.String(),
		"terraform.tfvars": values[side],
		"revision.txt":     fmt.Sprint("revision ", side),
		"zone/main.tf":     "resource \"terraform_data\" \"it\" {}\noutput \"id\" { value = terraform_data.it.id }\n",
	}
}

func causesIn(r *report.Report) []string {
	var said []string
	for _, f := range r.Findings {
		for _, t := range f.Traces {
			if c := t.Origin.Cause; c != nil {
				said = append(said, string(c.Reason)+": "+strings.ReplaceAll(c.Summary, "terraform_data.", ""))
			}
		}
	}
	return said
}

func TestEveryReplacementHasAFirstCause(t *testing.T) {
	fixtures.EndToEnd(t)
	t.Parallel()
	dir := fixtures.Write(t, estateFiles(0))
	for _, command := range []string{"get", "apply -auto-approve", "taint terraform_data.broken"} {
		fixtures.Run(t, dir, "terraform", strings.Fields(command)...)
	}
	fixtures.WriteTo(t, dir, estateFiles(1))
	options := inspect.Options{
		Binary:    fixtures.Tool(t, "terraform"),
		Variables: []inspect.Variable{{Name: "size", Value: "4321"}},
		Replace:   []string{"terraform_data.asked"},
	}
	inLog := []string{
		"changed: var.cidr (terraform.tfvars:2) replaces network, and through it 2 more",
		"changed: var.size (-var) replaces sized, and through it 1 more",
		"tainted: broken is replaced because it is tainted; that replaces 1 more",
		"requested: asked is replaced because the plan was run with -replace; that replaces 1 more",
	}
	inPlan := append([]string{
		"changed: local.name (main.tf:5) replaces named, and through it 1 more",
		"triggered: a change in revision.txt:1 replaces job, and through it 1 more",
		"added: extra (main.tf:23) is new, and through it replaces 1 more",
		`added: var.zones (terraform.tfvars:5) adds module.zone["b"], and through it replaces 1 more`,
	}, inLog...)

	planned, err := inspect.Plan(t.Context(), dir, options)
	wantCauses(t, planned, err, inPlan)
	for line, want := range map[string]bool{"terraform.tfvars:2": true, "main.tf:5": true, "main.tf:2": false} {
		step := "If the change in " + line + " was not meant, undo it"
		expect.Equal(t, step, strings.Contains(rendered(t, planned, err, report.Text), step), want)
	}
	log := fixtures.Run(t, dir, "terraform", "plan", "-var=size=4321", "-replace=terraform_data.asked")
	explained, err := inspect.Explain(t.Context(), dir, inspect.Saved{Log: strings.NewReader(log)}, options)
	wantCauses(t, explained, err, inLog)

	answered, err := inspect.Why(t.Context(), dir, "terraform_data.network", nil, options)
	text := rendered(t, answered, err, report.Text)
	losses, answer, _ := strings.Cut(text, "\n\n")
	opensWithCause := strings.HasPrefix(answer, "var.cidr (terraform.tfvars:2) replaces")
	if !strings.Contains(losses, " to replace") || !opensWithCause {
		t.Errorf("the answer does not open with the losses and their cause:\n%s", text)
	}
}

func wantCauses(t *testing.T, r *report.Report, err error, want []string) {
	t.Helper()
	for _, format := range report.Formats() {
		text := rendered(t, r, err, format)
		if !strings.Contains(text, "terraform.tfvars:2") {
			t.Errorf("the format %s does not name the variable file", format)
		}
		if strings.Contains(text, "10.77") || strings.Contains(text, "10.1.") || strings.Contains(text, "4321") {
			t.Errorf("the format %s shows a value", format)
		}
	}
	said := causesIn(r)
	for _, sentence := range want {
		if !slices.Contains(said, sentence) {
			t.Errorf("want %q among:\n%s", sentence, strings.Join(said, "\n"))
		}
	}
}

func rendered(t *testing.T, r *report.Report, err error, format report.Format) string {
	t.Helper()
	var text strings.Builder
	if err == nil {
		err = r.Render(&text, format, report.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestWhatIsDestroyedHasItsReason(t *testing.T) {
	fixtures.EndToEnd(t)
	t.Parallel()
	const source = `«resource "terraform_data" "a" {}¦»
resource "terraform_data" "b" { count = «2¦1» }`
	dir := fixtures.Write(t, map[string]string{"main.tf": sideOf(source, 0)})
	fixtures.Run(t, dir, "terraform", "apply", "-auto-approve")
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": sideOf(source, 1)})
	planned, err := inspect.Plan(t.Context(), dir, inspect.Options{Binary: fixtures.Tool(t, "terraform")})
	must(t, err)
	expect.Equal(t, "the changes", planned.Roots[0].Changes, []report.Change{
		{Address: "terraform_data.a", Action: report.Destroy, Reason: report.BlockRemoved},
		{Address: "terraform_data.b[1]", Action: report.Destroy, Reason: report.KeyRemoved},
	})
}

func TestASavedPlanTellsDriftAsALiveOneDoes(t *testing.T) {
	fixtures.EndToEnd(t)
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"main.tf": `
resource "local_file" "a" {
  filename = "a.txt"
  content  = "a"
}
resource "terraform_data" "b" { triggers_replace = local_file.a.id }`})
	fixtures.Run(t, dir, "terraform", "init")
	fixtures.Run(t, dir, "terraform", "apply", "-auto-approve")
	must(t, os.Remove(filepath.Join(dir, "a.txt")))
	options := inspect.Options{Binary: fixtures.Tool(t, "terraform"), Out: "saved"}
	live, err := inspect.Plan(t.Context(), dir, options)
	must(t, err)
	saved, err := inspect.Explain(t.Context(), dir, inspect.Saved{PlanFile: filepath.Join(dir, "saved")}, options)
	must(t, err)
	for name, r := range map[string]*report.Report{"live": live, "saved": saved} {
		if cause := r.Findings[0].Traces[0].Origin.Cause; !strings.Contains(cause.Summary, "outside Terraform") {
			t.Errorf("%s: %s", name, cause.Summary)
		}
	}
}

func TestAListThatGainsANewIDHasThatCauseAlone(t *testing.T) {
	fixtures.EndToEnd(t)
	t.Parallel()
	const source = `resource "terraform_data" "a" { count = «1¦2» }
resource "terraform_data" "b" { triggers_replace = terraform_data.a[*].id }`
	dir := fixtures.Write(t, map[string]string{"main.tf": sideOf(source, 0)})
	fixtures.Run(t, dir, "terraform", "apply", "-auto-approve")
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": sideOf(source, 1)})
	planned, err := inspect.Plan(t.Context(), dir, inspect.Options{Binary: fixtures.Tool(t, "terraform")})
	text := strings.Join(strings.Fields(rendered(t, planned, err, report.Text)), " ")
	const want = "adds terraform_data.a[1], and through it replaces 1 more"
	if !strings.Contains(text, want) || strings.Count(text, "first cause") != 1 {
		t.Errorf("got %s", text)
	}
}
