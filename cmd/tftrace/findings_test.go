package main_test

import (
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

// scenario is a change to an applied configuration, and every finding of its plan.
type scenario struct {
	// before is applied first, if set.
	before, source string
	args           []string
	want           []string
}

func (s scenario) run(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"relay/main.tf": relay, "main.tf": s.before, "note.txt": "note"})
	if s.before != "" {
		apply(t, dir)
	}
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": s.source})
	tftrace(t, dir, append([]string{"plan", "--format=json"}, s.args...)...).finds(t, s.want...)
}

// revised is the scenario in which every "v1" of source becomes "v2".
func revised(source string, want ...string) scenario {
	return scenario{before: source, source: strings.ReplaceAll(source, `"v1"`, `"v2"`), want: want}
}

const seed = `resource "terraform_data" "seed" { triggers_replace = "v1" }
`

func TestForcedReplacements(t *testing.T) {
	const forced = "forced_replacement terraform_data.db <- terraform_data.seed.id"
	db := func(body string) string { return seed + "resource \"terraform_data\" \"db\" {\n" + body + "\n}\n" }
	for name, s := range map[string]scenario{
		"unknown beside an unchanged value": revised(db(`triggers_replace = { id = terraform_data.seed.id, size = 1 }`), forced),
		"known change beside an unknown":    revised(db(`triggers_replace = { id = terraform_data.seed.id, size = "v1" }`)),
		"known change that is an update":    revised(db("triggers_replace = terraform_data.seed.id\ninput = \"v1\""), forced),
		"unknown that is an update":         revised(db(`input = terraform_data.seed.id`)),
		"ignored unknown":                   revised(db("triggers_replace = terraform_data.seed.id\nlifecycle { ignore_changes = [triggers_replace] }")),
		"ignored known change": revised(seed+`resource "null_resource" "db" {
  triggers = { id = terraform_data.seed.id, size = "v1", at = timestamp() }
  lifecycle { ignore_changes = [triggers["size"], triggers["at"]] }
}`, "forced_replacement null_resource.db <- terraform_data.seed.id"),
		"set":                     revised(db(`triggers_replace = toset(["zone", terraform_data.seed.id])`), forced),
		"set with a known change": revised(db(`triggers_replace = toset(["v1", terraform_data.seed.id])`)),
		"replace_triggered_by":    revised(db(`lifecycle { replace_triggered_by = [terraform_data.seed] }`)),
		"create_before_destroy":   revised(db("triggers_replace = terraform_data.seed.id\nlifecycle { create_before_destroy = true }"), forced),
		"cascade through a module": revised(db(`triggers_replace = terraform_data.seed.id`)+`module "relay" {
  source = "./relay"
  in     = terraform_data.db.id
}
resource "random_id" "alias" {
  count       = 2
  byte_length = 2
  keepers     = { relay = module.relay.id, db = count.index == 0 ? terraform_data.db.id : "none" }
}`, forced, "forced_replacement random_id.alias[0] <- terraform_data.db.id"),
		"moved": {
			before: strings.Replace(db(`triggers_replace = terraform_data.seed.id`), `"db"`, `"old"`, 1),
			source: strings.Replace(db(`triggers_replace = terraform_data.seed.id`), "v1", "v2", 1) + "moved {\nfrom = terraform_data.old\nto = terraform_data.db\n}",
			want:   []string{forced},
		},
		"asked for": {
			before: db(`triggers_replace = terraform_data.seed.id`), source: db(`triggers_replace = terraform_data.seed.id`),
			args: []string{"-replace=terraform_data.seed"}, want: []string{forced},
		},
		"set for the first time": {before: db(""), source: strings.Replace(db(`triggers_replace = terraform_data.seed.id`), "v1", "v2", 1), want: []string{forced}},
		"stopped by prevent_destroy": revised(db("triggers_replace = terraform_data.seed.id\nlifecycle { prevent_destroy = true }"),
			forced, "other_error Instance cannot be destroyed"),
	} {
		t.Run(name, s.run)
	}
}

func TestDeferredReads(t *testing.T) {
	note := func(body string) string { return seed + "data \"local_file\" \"note\" {\n" + body + "\n}\n" }
	const waits = "deferred_read data.local_file.note <- terraform_data.seed"
	const plain = "filename = \"note.txt\"\ndepends_on = [terraform_data.seed]"
	for name, s := range map[string]scenario{
		"depends_on":             {source: note(plain), want: []string{waits}},
		"nothing pending":        {before: note(plain), source: note(plain)},
		"unknown argument":       {source: note(`filename = terraform_data.seed.id`), want: []string{waits + ".id"}},
		"known value of a local": {source: note(`filename = local.name`) + `locals { name = terraform_data.seed.triggers_replace == "" ? "" : "note.txt" }`},
		"only the changing dependency": revised(`resource "terraform_data" "still" {}
`+note("filename = \"note.txt\"\ndepends_on = [terraform_data.still, terraform_data.seed]"), waits),
		"a whole module": {
			source: "module \"relay\" { source = \"./relay\" }\n" + note("filename = \"note.txt\"\ndepends_on = [module.relay]"),
			want:   []string{"deferred_read data.local_file.note <- module.relay.terraform_data.this"},
		},
		"replaces a database": revised(note(plain)+`resource "terraform_data" "db" { triggers_replace = data.local_file.note.content }`,
			waits, "forced_replacement terraform_data.db <- data.local_file.note"),
		"a chain of reads": {
			source: note(plain) + `data "local_file" "next" { filename = data.local_file.note.content }
resource "terraform_data" "line" { count = length(data.local_file.next.content) }`,
			want: []string{waits, "deferred_read data.local_file.next <- data.local_file.note", "unknown_count terraform_data.line <- data.local_file.next"},
		},
	} {
		t.Run(name, s.run)
	}
}

func TestHiddenFailures(t *testing.T) {
	const first = seed + `resource "terraform_data" "first" {
  count = terraform_data.seed.id == "" ? 0 : 1
  input = "known"
}
`
	const reported = "unknown_count terraform_data.first <- terraform_data.seed.id"
	second := func(body string) string { return first + "resource \"terraform_data\" \"second\" {\n" + body + "\n}\n" }
	for name, s := range map[string]scenario{
		"keyed by ids of the first": {
			source: second(`for_each = toset(terraform_data.first[*].id)`),
			want:   []string{reported, "unknown_for_each terraform_data.second <- terraform_data.first[*].id (predicted)"},
		},
		"counted like the first":          {source: second(`count = length(terraform_data.first)`), want: []string{reported}},
		"keyed by arguments of the first": {source: second(`for_each = toset(terraform_data.first[*].input)`), want: []string{reported}},
		"independent, so reported": {
			source: second(`for_each = toset([terraform_data.seed.id])`),
			want:   []string{reported, "unknown_for_each terraform_data.second <- terraform_data.seed.id"},
		},
		"keyed by an id that exists": {
			before: `resource "terraform_data" "old" {}`,
			source: second("for_each = toset([terraform_data.old.id])\ndepends_on = [terraform_data.first]") + `resource "terraform_data" "old" { depends_on = [terraform_data.first] }`,
			want:   []string{reported},
		},
		"keyed by a read that is yet to come": {
			source: second("for_each = toset([data.local_file.note.content])\ndepends_on = [terraform_data.first]") + `data "local_file" "note" { filename = "note.txt" }`,
			want:   []string{reported},
		},
		"a module call": {
			source: first + "module \"relay\" {\nsource = \"./relay\"\nfor_each = { for f in terraform_data.first : f.id => f }\n}",
			want:   []string{reported, "unknown_for_each module.relay <- terraform_data.first[*].id (predicted)"},
		},
		"outside the target": {source: second(`for_each = toset([terraform_data.seed.id])`), args: []string{"-target=terraform_data.first"}, want: []string{reported}},
		"behind another error": {
			source: seed + `resource "terraform_data" "first" { input = file("missing.txt") }
resource "terraform_data" "second" { for_each = toset([terraform_data.first.id]) }`,
			want: []string{"other_error Invalid function argument", "unknown_for_each terraform_data.second <- terraform_data.first.id (predicted)"},
		},
	} {
		t.Run(name, s.run)
	}
}

func TestImports(t *testing.T) {
	const target = seed + "resource \"terraform_data\" \"kept\" {}\n"
	for name, s := range map[string]scenario{
		"known id": {source: target + "import {\nto = terraform_data.kept\nid = terraform_data.seed.triggers_replace\n}"},
		"id through a local": {
			source: target + "locals { id = \"a/${terraform_data.seed.id}\" }\nimport {\nto = terraform_data.kept\nid = local.id\n}",
			want:   []string{"unknown_import terraform_data.kept <- terraform_data.seed.id"},
		},
		"into a module": {
			source: seed + "module \"relay\" { source = \"./relay\" }\nimport {\nto = module.relay.terraform_data.this\nid = uuid()\n}",
			want:   []string{"unknown_import module.relay.terraform_data.this <- uuid()"},
		},
		"one id of several": {
			source: seed + `resource "terraform_data" "kept" { for_each = toset(["a", "b"]) }
import {
  for_each = { a = "known", b = terraform_data.seed.id }
  to       = terraform_data.kept[each.key]
  id       = each.value
}`,
			want: []string{"unknown_import terraform_data.kept[*] <- terraform_data.seed.id"},
		},
	} {
		t.Run(name, s.run)
	}
}
