package eval_test

import (
	"path/filepath"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

// sources declares three values that are unknown until they have been applied.
const sources = `
resource "terraform_data" "a" {}
resource "terraform_data" "b" {}
resource "terraform_data" "c" {}
locals {
  a = terraform_data.a.id
  b = terraform_data.b.id
  c = terraform_data.c.id
}
`

const idA, idB, idC = "terraform_data.a.id", "terraform_data.b.id", "terraform_data.c.id"

type leaves = map[string]string

func TestJSONSyntax(t *testing.T) {
	t.Parallel()
	s := newScene(t, map[string]string{"sources.tf": sources, "main.tf.json": `{
  "//": "generated",
  "variable": {"text": {"type": "list(string)", "default": ["${local.c}"]}},
  "output": {"o": {"value": "known", "description": "opens with ${"}},
  "resource": [{
    "terraform_data": {"user": {"count": 1, "input": {"//": "${local.c}", "k": ["${var.text[0]}", "\"${local.a}\""], "escaped": "$${local.b}"}}},
    "tls_cert_request": {
      "object": {"private_key_pem": "x", "subject": {"//": "a note", "common_name": "${local.a}"}},
      "array": {"private_key_pem": "x", "subject": [{"common_name": "${local.b}"}]},
      "generated": {"private_key_pem": "x", "dynamic": {"subject": {
        "for_each": ["${local.c}"], "iterator": "it", "content": {"common_name": "${it.value}"}
      }}}
    }
  }]
}`}).planned()
	for _, s := range []*scene{s, s.withoutSchemas()} {
		s.wantLeaves("terraform_data.user[0]", leaves{"input.k[1]": idA, `input["//"]`: idC})
		s.wantLeaves("tls_cert_request.object", leaves{"subject[0].common_name": idA})
		s.wantLeaves("tls_cert_request.array", leaves{"subject[0].common_name": idB})
		s.wantLeaves("tls_cert_request.generated", leaves{"subject[0].common_name": idC})
	}
}

func TestBlocksInJSONSyntaxArePredicted(t *testing.T) {
	t.Parallel()
	s := newScene(t, map[string]string{"sources.tf": sources, "main.tf.json": `{"resource": {
  "tls_cert_request": {"r": {"private_key_pem": "x", "subject": {"common_name": "${local.a}"}}},
  "terraform_data": {"user": {"input": "${tls_cert_request.r.subject[0].common_name}"}}
}}`}).planned()
	for _, s := range []*scene{s, s.withoutPlan()} {
		s.wantLeaves("terraform_data.user", leaves{"input": idA})
	}
}

func TestTofuFilesReplaceTheirNamesakes(t *testing.T) {
	t.Parallel()
	for binary, want := range map[string]string{"terraform": idA, "tofu": idB} {
		s := newScene(t, map[string]string{
			"sources.tf": sources,
			"main.tf":    `resource "terraform_data" "user" { input = local.a }`,
			"main.tofu":  `resource "terraform_data" "user" { input = local.b }`,
		})
		s.binary = binary
		s.planned().wantLeaves("terraform_data.user", leaves{"input": want})
	}
}

func TestOverrideFiles(t *testing.T) {
	t.Parallel()
	s := newScene(t, map[string]string{
		"main.tf": sources + `
variable "pick" { default = "a" }
locals { name = local.c }
resource "tls_cert_request" "r" {
  private_key_pem = local.name
  dns_names       = [local.a]
  uris            = [{ a = local.a, b = local.b }[var.pick]]
  subject {
    common_name  = local.a
    organization = local.a
  }
}`,
		"a_override.tf": `
variable "pick" { default = "b" }
locals { name = local.b }
resource "tls_cert_request" "r" {
  dns_names = [local.b]
  dynamic "subject" {
    for_each = [local.c]
    content { common_name = subject.value }
  }
}`,
		"override.tf.json": `{"resource": {"tls_cert_request": {"r": {"dns_names": ["${local.c}"]}}}}`,
	}).planned()
	s.wantLeaves("tls_cert_request.r", leaves{"private_key_pem": idB, "uris[0]": idB, "dns_names[0]": idC, "subject[0].common_name": idC})
	s.wantAgreement()
}

func TestOverrideInJSONReplacesANativeBlock(t *testing.T) {
	t.Parallel()
	newScene(t, map[string]string{
		"main.tf":               sources + "resource \"tls_cert_request\" \"r\" {\n private_key_pem = \"x\"\n subject { common_name = local.a }\n}\n",
		"main_override.tf.json": `{"resource": {"tls_cert_request": {"r": {"subject": {"common_name": "${local.b}"}}}}}`,
	}).planned().wantLeaves("tls_cert_request.r", leaves{"subject[0].common_name": idB})
	newScene(t, map[string]string{
		"main.tf.json": `{"resource": {"tls_cert_request": {"r": {"private_key_pem": "x", "subject": {"common_name": "${local.a}"}}}}}`,
		"sources.tf":   sources,
		"override.tf":  "resource \"tls_cert_request\" \"r\" {\n subject { common_name = local.b }\n}\n",
	}).planned().wantLeaves("tls_cert_request.r", leaves{"subject[0].common_name": idB})
}

func TestInstalledModules(t *testing.T) {
	t.Parallel()
	repository := fixtures.Write(t, map[string]string{
		"outer/main.tf": "variable \"in\" {}\nmodule \"inner\" {\n source = \"../inner\"\n in = var.in\n}\noutput \"out\" { value = module.inner.out }",
		"inner/main.tf": "variable \"in\" {}\noutput \"out\" { value = templatefile(\"${path.module}/t.tpl\", var.in) }",
		"inner/t.tpl":   "${used}",
	})
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", "commit", "-m", "Add"}} {
		fixtures.Run(t, repository, "git", args...)
	}
	s := newScene(t, map[string]string{"main.tf": sources + `
module "m" {
  source = "git::file://` + filepath.ToSlash(repository) + `//outer"
  in     = { used = local.a, unused = local.b }
}
resource "terraform_data" "user" { input = module.m.out }`})
	s.wantLeaves("terraform_data.user", leaves{"input": "?module.m"})
	s.planned().wantLeaves("terraform_data.user", leaves{"input": idA})
	if m, _, _ := s.find(s.evaluator(), "module.m.module.inner.output.out"); !m.Config.Installed {
		t.Error("a local call within an installed module is not the user's to edit")
	}
}
