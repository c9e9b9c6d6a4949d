package inspect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect"
	"github.com/tftrace/tftrace/report"
)

// So many changes are traced by two forks, each of which reads a template of its own.
func TestALargePlanIsTracedWholeAndInOrder(t *testing.T) {
	t.Parallel()
	const size = 210
	const block = `resource "terraform_data" "%[1]s" {
  count            = %[2]d
  triggers_replace = templatefile("%[1]s.tftpl", { id = terraform_data.key.id })
}
`
	const key = `resource "terraform_data" "key" {}` + "\n"
	dir := fixtures.Write(t, map[string]string{
		"main.tf": fmt.Sprintf(block, "a", size) + key + fmt.Sprintf(block, "z", size),
		"a.tftpl": "a=${id}",
		"z.tftpl": "z=${id}",
	})
	r, err := inspect.Plan(t.Context(), dir, inspect.Options{Binary: fixtures.Tool(t, "terraform")})
	must(t, err)
	triggers := slices.DeleteFunc(r.Unknowns, func(u report.Unknown) bool { return u.Attribute != "triggers_replace" })
	if len(triggers) != 2*size {
		t.Fatalf("%d are traced", len(triggers))
	}
	for i, u := range triggers {
		name := []string{"a", "z"}[i/size]
		quotesTemplate := func(hop report.Hop) bool {
			return hop.Location.Excerpt != nil && hop.Location.Excerpt.Text == name+"=${id}"
		}
		isRight := u.Address == fmt.Sprintf("terraform_data.%s[%d]", name, i%size) && len(u.Traces) == 1 &&
			u.Traces[0].Origin.Ref == "terraform_data.key.id" && slices.ContainsFunc(u.Traces[0].Hops, quotesTemplate)
		if !isRight {
			t.Fatalf("got %+v", u)
		}
	}
}

// The forks tell which instances there are, and so what a target leaves out.
func TestALargePlanSaysWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"main.tf": `
resource "terraform_data" "whole" {
  count = 400
  input = count.index
}
resource "terraform_data" "part" {
  count = 2
  input = count.index
}`})
	targets := []string{"terraform_data.whole", "terraform_data.part[0]"}
	r, err := inspect.Plan(t.Context(), dir, inspect.Options{Binary: fixtures.Tool(t, "terraform"), Targets: targets})
	must(t, err)
	notices := strings.Join(r.Roots[0].Notices, "\n")
	if !strings.Contains(notices, "leaves out terraform_data.part,") {
		t.Errorf("got %s", notices)
	}
}
