package main_test

import (
	"slices"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

// everyFormat returns the flags that write each format to a file of its name in dir.
func everyFormat(dir string) []string {
	var flags []string
	for _, format := range report.Formats() {
		flags = append(flags, "--output", string(format)+"="+dir+"/"+string(format))
	}
	return flags
}

func TestEveryFormatRepeatsAndRendersAlike(t *testing.T) {
	for _, name := range []string{"cycle-large-component-one-edge", "destroy-cycle-reversed-dependency", "foreach-one-module-instance", "replace-cascade-three-deep"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, first, second := fixtures.Load(t, name), t.TempDir(), t.TempDir()
			dir := c.LayOut(t, "terraform")
			printed := tftrace(t, dir, slices.Concat([]string{"plan"}, c.Args, everyFormat(first))...)
			tftrace(t, dir, slices.Concat([]string{"plan", "--format=sarif"}, c.Args, everyFormat(second))...).exits(t, printed.status)
			written := fixtures.Read(t, first)
			equal(t, "a second run's files", fixtures.Read(t, second), written)
			equal(t, "printed text", printed.stdout, written["text"])
			equal(t, "standard error, off a terminal", printed.stderr, "")
			for _, format := range report.Formats() {
				rendered := shell{dir: dir, stdin: written["json"]}.tftrace(t, "render", "--format", string(format), "-").exits(t, 0)
				equal(t, "rendered "+string(format), rendered.stdout, written[string(format)])
			}
		})
	}
}

func TestTraceEndsAtTheAttribute(t *testing.T) {
	t.Parallel()
	traced := tftrace(t, fixtures.Load(t, "seed-foreach-distinct").Path("config"), "check", "--format=json").report(t).Findings[0].Traces[0]
	var names []string
	for _, hop := range traced.Hops {
		if !hop.Aside {
			names = append(names, hop.Name)
		}
	}
	equal(t, "last hops", names[len(names)-2:], []string{"aws_instance.node", "node.id"})
}

func TestReportStartsInsideAValueThatSpansLines(t *testing.T) {
	t.Parallel()
	tftrace(t, root(t, seed+`data "local_file" "note" { filename = terraform_data.seed.id }
resource "terraform_data" "member" {
  for_each = {
    (data.local_file.note.content) = true
  }
}`), "check").says(t, "because its filename argument needs", "main.tf:5").neverSays(t, "main.tf:4")
}
