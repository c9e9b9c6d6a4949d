package stages_test

import (
	"fmt"
	"testing"

	"github.com/tftrace/tftrace/inspect/internal/remedy/remedytest"
	"github.com/tftrace/tftrace/inspect/internal/remedy/stages"
)

func TestStepsAreOfferedOnlyIfTheFirstStaysDone(t *testing.T) {
	const byID = `resource "terraform_data" "user" { for_each = toset([terraform_data.a.id]) }`
	const byOutput = `resource "terraform_data" "user" { for_each = toset([terraform_data.a.output]) }`
	const byRead = `data "x_file" "f" { depends_on = [terraform_data.a] }
		resource "terraform_data" "user" { for_each = toset([data.x_file.f.id]) }`
	const clock = `resource "terraform_data" "clock" { triggers_replace = uuid() }
		locals { now = "at ${plantimestamp()}" }`
	for name, tc := range map[string]struct {
		body, user string
		offered    bool
	}{
		"a quiet origin":            {`input = "x"`, byRead, true},
		"replaced on every plan":    {`triggers_replace = timestamp()`, byID, false},
		"an update keeps the id":    {`input = timestamp()`, byID, true},
		"but not the output":        {`input = timestamp()`, byOutput, false},
		"and holds back a read":     {`input = timestamp()`, byRead, false},
		"behind another such":       {`triggers_replace = terraform_data.clock.id`, byID, false},
		"the plan's time":           {`triggers_replace = local.now`, byID, false},
		"a branch that is not used": {`triggers_replace = false ? timestamp() : "x"`, byID, true},
		"a trigger":                 {`lifecycle { replace_triggered_by = [terraform_data.clock] }`, byID, false},
		"ignored":                   {"input = timestamp()\nlifecycle { ignore_changes = [input] }", byRead, true},
	} {
		t.Run(name, func(t *testing.T) {
			source := fmt.Sprintf("%s\nresource \"terraform_data\" \"a\" {\n%s\n}\n%s", clock, tc.body, tc.user)
			result := remedytest.Analyse(t, map[string]string{"main.tf": source})
			if got := stages.New(result).For(result.Findings[:1]); (got != nil) != tc.offered {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestStepsNameWhatMayStillFail(t *testing.T) {
	const first = `resource "terraform_data" "a" {}
		resource "terraform_data" "b" {}
		resource "terraform_data" "some" { count = parseint(substr(terraform_data.a.id, 0, 1), 16) }
`
	const byID = `variable "id" {}
		resource "terraform_data" "user" { for_each = toset([var.id]) }`
	call := func(id string) string {
		return "module \"m\" {\nsource = \"./m\"\ncount = length(terraform_data.some)\nid = " + id + "\n}"
	}
	user := func(setting string) string { return `resource "terraform_data" "user" { ` + setting + " }" }
	for name, tc := range map[string]struct{ rest, want string }{
		"nothing else":    {"", "[]"},
		"keys from ids":   {user(`for_each = toset(terraform_data.some[*].id)`), "[terraform_data.user]"},
		"only how many":   {user(`count = length(terraform_data.some)`), "[]"},
		"in a module":     {call("terraform_data.b.id"), "[module.m.terraform_data.user]"},
		"the same origin": {call("terraform_data.a.id"), "[]"},
		"in one branch": {
			user(`for_each = toset(startswith(terraform_data.a.id, "0") ? [terraform_data.b.id] : ["x"])`),
			"[terraform_data.user]",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := remedytest.Analyse(t, map[string]string{"main.tf": first + tc.rest, "m/main.tf": byID})
			steps := stages.New(result).For(result.Findings[:1])
			if got := fmt.Sprint(steps[0].MayFail); got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}
