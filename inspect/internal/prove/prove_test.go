package prove

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/report"
)

const nodes = `resource "terraform_data" "node" { count = 2 }` + "\n"

func link(repetition, input string) string {
	return nodes + "resource \"terraform_data\" \"link\" {\n" + repetition + "\ninput = " + input + "\n}\n"
}

func analysed(t *testing.T, source string) *analysis.Result {
	t.Helper()
	tree, err := config.Load(fixtures.Write(t, map[string]string{"main.tf": source}), config.Options{})
	if err != nil || len(tree.Problems) > 0 {
		t.Fatal(err, tree.Problems)
	}
	return analysis.Analyse(analysis.Input{Tree: tree, Outcome: report.NotPlanned})
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// Every one of these patches plans.
func TestRehearsalTellsARepairFromAChange(t *testing.T) {
	original := analysed(t, link("for_each = toset(terraform_data.node[*].id)", `{ to = each.key, port = 80 }`))
	for name, tc := range map[string]struct{ patched, refusal string }{
		"a repair":          {link("count = 2", `{ to = terraform_data.node[count.index].id, port = 80 }`), ""},
		"no instances":      {link("count = 0", `"x"`), "would have 0 instances instead of 2"},
		"the block is gone": {nodes, "it removes terraform_data.link"},
		"the new key":       {link("for_each = { for i, n in terraform_data.node : i => n.id }", `{ to = each.key, port = 80 }`), "would get other values"},
		"always the first":  {link("count = 2", `{ to = terraform_data.node[0].id, port = 80 }`), "would get other values"},
		"another constant":  {link("count = 2", `{ to = terraform_data.node[count.index].id, port = 81 }`), "would get other values"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := rehearse(original, analysed(t, tc.patched))
			wantError(t, err, tc.refusal)
		})
	}
}

func TestPlanMustMatchTheRehearsal(t *testing.T) {
	original := analysed(t, link("count = length(distinct(terraform_data.node[*].id))", `"x"`))
	patched := analysed(t, link("for_each = { a = 1, b = 2 }", `"x"`))
	rehearsed, err := rehearse(original, patched)
	if err != nil {
		t.Fatal(err)
	}
	change := func(name string, key string, input string, actions ...tfjson.Action) *tfjson.ResourceChange {
		return &tfjson.ResourceChange{Type: "terraform_data", Name: name, Index: key, Change: &tfjson.Change{Actions: actions, After: map[string]any{"input": input}}}
	}
	a, b := change("link", "a", "x", tfjson.ActionCreate), change("link", "b", "x", tfjson.ActionCreate)
	for name, tc := range map[string]struct {
		links   []*tfjson.ResourceChange
		refusal string
	}{
		"as rehearsed":  {[]*tfjson.ResourceChange{a, b}, ""},
		"one short":     {[]*tfjson.ResourceChange{a}, "1 instances instead of 2"},
		"another value": {[]*tfjson.ResourceChange{a, change("link", "b", "y", tfjson.ActionCreate)}, "a different input"},
		"a destroy":     {[]*tfjson.ResourceChange{a, b, change("link", "old", "x", tfjson.ActionDelete)}, `destroy or replace terraform_data.link["old"]`},
		"a replacement": {[]*tfjson.ResourceChange{a, change("link", "b", "x", tfjson.ActionDelete, tfjson.ActionCreate)}, "destroy or replace"},
	} {
		t.Run(name, func(t *testing.T) {
			changes := append(slices.Clone(tc.links), change("node", "0", "", tfjson.ActionNoop), change("node", "1", "", tfjson.ActionNoop))
			planned := *patched
			planned.Evidence.Plan = plan.New(&tfjson.Plan{ResourceChanges: changes}, false)
			wantError(t, checkChanges(original, &planned, rehearsed), tc.refusal)
		})
	}
}

func TestWriteChangesAllFilesOrNone(t *testing.T) {
	before := map[string]string{"a.tf": "a", "b.tf": "edited meanwhile"}
	dir := fixtures.Write(t, before)
	changes := []Change{
		{filepath.Join(dir, "a.tf"), []byte("a"), []byte("A")},
		{filepath.Join(dir, "new.tf"), nil, []byte("N")},
		{filepath.Join(dir, "b.tf"), []byte("b"), []byte("B")},
	}
	wantError(t, Write(changes), "b.tf was edited")
	if diff := cmp.Diff(before, fixtures.Read(t, dir)); diff != "" {
		t.Error(diff)
	}

	if err := os.Chmod(changes[0].Path, 0o640); err != nil {
		t.Fatal(err)
	}
	wantError(t, Write(changes[:2]), "")
	if diff := cmp.Diff(map[string]string{"a.tf": "A", "new.tf": "N", "b.tf": before["b.tf"]}, fixtures.Read(t, dir)); diff != "" {
		t.Error(diff)
	}
	if info, err := os.Stat(changes[0].Path); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the mode became %v: %v", info.Mode(), err)
	}
}

func TestAnEditMayMoveACommentButNotLoseIt(t *testing.T) {
	before := []byte("a = [1, # one\n2] /* two */\n")
	for after, lost := range map[string]bool{
		"/* two */ a = [1] # one\n":   false,
		"a = [2] /* two */\n":         true,
		"a = [\"# one\"] /* two */\n": true,
	} {
		if got := losesComment(before, []byte(after)); got != lost {
			t.Errorf("%q: lost is %t", after, got)
		}
	}
}
