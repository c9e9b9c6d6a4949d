package terraform_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

func TestFindIdentifiesByAnswerNotName(t *testing.T) {
	for tool, want := range map[string]string{
		"terraform": "Terraform 1.15.5", "terraform-1.3.9": "Terraform 1.3.9", "tofu": "OpenTofu 1.11.5",
	} {
		link := filepath.Join(t.TempDir(), "terraform")
		if err := os.Symlink(fixtures.Tool(t, tool), link); err != nil {
			t.Fatal(err)
		}
		equal(t, tool, find(t, link).String(), want)
	}
}

func TestFindPrefersTerraformThenTofu(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("TF_CLI_ARGS", "-var=for=plan")
	_, err := terraform.Find(t.Context(), "")
	wantError(t, err, "neither terraform nor tofu is on PATH")

	for _, name := range []string{"tofu", "terraform"} {
		script(t, dir, name, "exec '"+fixtures.Tool(t, name)+`' "$@"`)
		b, err := terraform.Find(t.Context(), "")
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "binary", b.Name, name)
	}
}

func TestFindSkipsTheSetupActionsWrapper(t *testing.T) {
	dir := t.TempDir()
	wrapper := script(t, dir, "terraform", "echo '[command]terraform-bin'; exit 1")
	wrapped := script(t, dir, "terraform-bin", "exec '"+fixtures.Tool(t, "terraform")+`' "$@"`)
	equal(t, "path", find(t, wrapper).Path, wrapped)
}

func TestFindRefuses(t *testing.T) {
	for body, want := range map[string]string{
		`echo '{"terraform_version": "1.2.9", "terraform_outdated": true}'`: "is Terraform 1.2.9, but tftrace needs",
		`echo '{"terraform_version": "1.5.0"}'`:                             "is OpenTofu 1.5.0, but tftrace needs",
		`echo 'Terraform v0.12.31'`:                                         "is Terraform 0.12.31, but tftrace needs",
		`echo hello`:                                                        "does not answer as Terraform or OpenTofu",
		`echo 'no version is set' >&2; exit 1`:                              "no version is set",
	} {
		_, err := terraform.Find(t.Context(), script(t, t.TempDir(), "terraform", body))
		wantError(t, err, want)
	}
	_, err := terraform.Find(t.Context(), filepath.Join(t.TempDir(), "absent"))
	wantError(t, err, "give --binary the path")
}
