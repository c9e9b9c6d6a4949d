package main_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

// stub writes a shell script to run in Terraform's place.
func stub(t *testing.T, body string) string {
	t.Helper()
	dir := fixtures.Write(t, map[string]string{"body": "#!/bin/sh\n" + body + "\n"})
	// A file that this process has had open for writing can be busy while parallel tests fork.
	fixtures.Run(t, dir, "cp", "body", "terraform")
	if err := os.Chmod(filepath.Join(dir, "terraform"), 0o755); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "terraform")
}

func TestVersionThatSavesNoPartialPlan(t *testing.T) {
	t.Parallel()
	binary, pet := fixtures.Tool(t, "terraform-1.3.9"), `resource "random_pet" "old" {}`
	dir := root(t, pet)
	fixtures.Run(t, dir, binary, "init")
	fixtures.Run(t, dir, binary, "apply", "-auto-approve")
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": pet + `
resource "random_pet" "new" {}
resource "null_resource" "member" { for_each = toset([random_pet.old.id, random_pet.new.id]) }`})
	tftrace(t, dir, "plan", "--binary", binary, "--format=json").exits(t, 2).neverSays(t, "partial_plan").
		finds(t, "unknown_for_each null_resource.member <- random_pet.new.id")
}

func TestOlderVersionIsRefused(t *testing.T) {
	t.Parallel()
	binary := stub(t, `[ "$1" = version ] || touch ran; echo '{"terraform_version": "1.2.0", "terraform_outdated": true}'`)
	dir := root(t, healthy)
	tftrace(t, dir, "plan", "--binary", binary).exits(t, 1).says(t, "Terraform 1.2.0", "needs Terraform 1.3", "--binary")
	equal(t, "files", userFiles(t, dir), map[string]string{"main.tf": healthy})
}

func TestSavedPlanThatDoesNotRecordFailure(t *testing.T) {
	t.Parallel()
	binary, dir := fixtures.Tool(t, "terraform-1.5.7"), root(t, `resource "terraform_data" "only" {}`)
	fixtures.Run(t, dir, binary, "plan", "-out=saved")
	tftrace(t, dir, "explain", "--binary", binary, "--plan", "saved").exits(t, 0).says(t, "1 to create", "does not record whether it failed")
}
