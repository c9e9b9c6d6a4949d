package main_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/fixtures/forge"
)

// TestPullRequestPath takes each seed case from a red pull request to a green one.
func TestPullRequestPath(t *testing.T) {
	for _, c := range fixtures.Cases(t) {
		if !strings.HasPrefix(c.Name, "seed-") {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			github, saved := forge.NewGitHub(t), filepath.Join(t.TempDir(), "report.json")
			job := shell{dir: c.LayOut(t, "terraform")}
			for name, value := range github.Env() {
				job.env = append(job.env, name+"="+value)
			}
			culprit := append(c.Findings[0].Origins, c.Findings[0].Members...)[0]
			culprit = strings.TrimSuffix(culprit, ".id")

			job.tftrace(t, "plan", "--output", "json="+saved).exits(t, 2)
			for _, format := range []string{"text", "markdown", "html", "sarif", "github", "gitlab"} {
				job.tftrace(t, "render", "--format", format, saved).exits(t, 0).says(t, culprit)
			}
			job.tftrace(t, "comment", saved).exits(t, 0).says(t, "comment created")
			if comments := github.Comments(); len(comments) != 1 || !strings.Contains(comments[0].Body, culprit) {
				t.Fatalf("want one comment on %s, got %+v", culprit, comments)
			}

			// Building an ARN is advice, since no plan can prove it right. The case's own repair takes it.
			if fix := job.tftrace(t, "fix", "--write").exits(t, 0); c.Findings[0].Members != nil {
				fix.says(t, "no patch could be proven")
				fixtures.WriteTo(t, job.dir, fixtures.Read(t, c.Path("fixed")))
			}
			job.tftrace(t, "plan", "--output", "json="+saved).exits(t, 0)
			job.tftrace(t, "comment", saved).exits(t, 0).says(t, "comment resolved")
			if comments := github.Comments(); len(comments) != 1 || strings.Contains(comments[0].Body, c.Findings[0].Through[0]) {
				t.Errorf("want the one comment resolved, got %+v", comments)
			}
		})
	}
}
