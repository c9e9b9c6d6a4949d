package report_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftrace/tftrace/report"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

const sourceURL = "https://example.com/org/repo/blob/abc"

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs; run go test ./report -update to accept (-want +got):\n%s", path, diff)
	}
}

func TestGolden(t *testing.T) {
	for name, r := range samples() {
		t.Run(name, func(t *testing.T) {
			golden(t, name+".txt", render(t, r, report.Text, report.Options{}))
			golden(t, name+".verbose.txt", render(t, r, report.Text, report.Options{Verbose: true}))
			golden(t, name+".md", render(t, r, report.Markdown, report.Options{SourceURL: sourceURL, Version: "1.2.3"}))
		})
	}
	golden(t, "distinct.narrow.txt", render(t, distinctSample(), report.Text, report.Options{Width: 60}))
	golden(t, "distinct.color.txt", render(t, distinctSample(), report.Text, report.Options{Color: true}))
	golden(t, "cascade.github.txt", render(t, cascadeSample(), report.GitHub, report.Options{}))
	golden(t, "roots.gitlab.json", render(t, rootsSample(), report.GitLab, report.Options{}))
}
