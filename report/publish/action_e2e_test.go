//go:build unix

package publish_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/fixtures/forge"
)

func TestActionReportsOnAPullRequest(t *testing.T) {
	const config = `resource "terraform_data" "key" {}

resource "terraform_data" "copy" {
  count = length(terraform_data.key.id)
}
`
	server := forge.NewGitHub(t)
	j := newJob(t, fixtures.Write(t, map[string]string{"infra/main.tf": config}))
	fixtures.Run(t, j.workspace, "git", "init")
	j.run(t, "build.sh", 0)
	j.env = j.env.with(server.Env()).with(env{
		"GITHUB_TOKEN":       "",
		"CHECKPOINT_DISABLE": "1",
		"INPUT_TOKEN":        forge.Token,
		"INPUT_TFTRACE":      j.output(t, "tftrace"),
		"INPUT_BINARY":       fixtures.Tool(t, "terraform"),
		"INPUT_PATH":         "infra",
		"INPUT_ARGS":         "-refresh=false",
	})
	expect := func(what, text string, parts ...string) {
		t.Helper()
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("%s lacks %q:\n%s", what, part, text)
			}
		}
		if strings.Contains(text, forge.Token) {
			t.Errorf("%s shows the token", what)
		}
	}

	log := j.run(t, "run.sh", 2)
	expect("the log", log, "::error file=infra/main.tf,line=4")
	expect("the step summary", readFile(t, j.env["GITHUB_STEP_SUMMARY"]), "terraform_data.key.id")
	expect("the report", readFile(t, j.output(t, "report")), `"unknown_count"`)
	link := server.URL + "/" + forge.Repository + "/blob/" + forge.Commit + "/infra/main.tf#L4"
	expect("the comment", onlyComment(t, server), "terraform_data.key.id", link)

	fixed := strings.Replace(config, "length(terraform_data.key.id)", "1", 1)
	fixtures.WriteTo(t, filepath.Join(j.workspace, "infra"), map[string]string{"main.tf": fixed})
	j.run(t, "run.sh", 0)
	expect("the comment", onlyComment(t, server), "**Resolved:**")

	// A fork has no credentials for a plan, and a token that cannot write.
	server.SetReadOnly()
	fixtures.WriteTo(t, filepath.Join(j.workspace, "infra"), map[string]string{"main.tf": config})
	j.env["INPUT_COMMAND"] = "check"
	j.env["INPUT_ARGS"] = ""
	log = j.run(t, "run.sh", 2)
	expect("the fork's log", log, "::error file=infra/main.tf,line=4", "the token cannot comment")
	if strings.Contains(log, "could not be posted") {
		t.Errorf("a read-only token was treated as a failure:\n%s", log)
	}
}
