package pinned

import (
	"debug/buildinfo"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// identify reads what a binary is from the file and its path. A launcher's script shows no more than its name.
func identify(binary string) Guess {
	if binary == "" {
		return Guess{}
	}
	path := binary
	if found, err := exec.LookPath(binary); err == nil {
		path = found
	}
	target, _ := filepath.EvalSymlinks(path) // A binary that is not here has only its name.
	named := fromPaths(target, path)
	info, err := buildinfo.ReadFile(target)
	if err != nil {
		return named
	}
	built := fromBuild(info)
	if built.Name == "" || built.Clue == BinaryLibraries && built.Name == named.Name && named.Version != nil {
		return named
	}
	return built
}

// versionedPath fits terraform-1.5.7, Terraform/1.5.7/x64/terraform and .tfenv/versions/1.5.7/terraform.
var versionedPath = lazy.Compile(`(?i)^.*(?:terraform|tofu|/versions)[-_@/]?v?([01]\.\d+(?:\.\d+)?)`)

func fromPaths(paths ...string) Guess {
	guess := Guess{Clue: BinaryPath}
	for _, path := range paths {
		name := strings.ToLower(filepath.Base(path))
		switch {
		case guess.Name != "":
		case strings.Contains(name, terraform.OpenTofu):
			guess.Name = terraform.OpenTofu
		case strings.Contains(name, terraform.Terraform):
			guess.Name = terraform.Terraform
		}
		if match := versionedPath.FindStringSubmatch(filepath.ToSlash(path)); match != nil && guess.Version == nil {
			guess.Version, _ = version.NewVersion(match[1])
		}
	}
	return guess
}

var (
	productModules = map[string]string{
		"github.com/hashicorp/terraform": terraform.Terraform,
		"github.com/opentofu/opentofu":   terraform.OpenTofu,
	}
	// stamped finds the version of the main module, or one that the linker was given.
	stamped = lazy.Compile(`(?m)(?:^mod\t\S+\tv|version\.Version=v?)(1\.\d+\.\d+)`)
)

func fromBuild(info *debug.BuildInfo) Guess {
	guess := Guess{Product: terraform.Product{Name: productModules[info.Main.Path]}, Clue: BinaryBuild}
	if match := stamped.FindStringSubmatch(info.String()); match != nil {
		guess.Version, _ = version.NewVersion(match[1])
		return guess
	}
	guess.Clue = BinaryLibraries
	for _, step := range upgrades[guess.Name] {
		if step.isIn(info) {
			guess.Version = version.Must(version.NewVersion(step.release))
		}
	}
	return guess
}

// upgrade is the first release to be built with a version of a library.
type upgrade struct{ release, library, version string }

const (
	hcl = "github.com/hashicorp/hcl/v2"
	cty = "github.com/zclconf/go-cty"
)

// upgrades place the builds that record no version of their own, as most do not.
// These two libraries decide what is known about an unknown value.
var upgrades = map[string][]upgrade{
	terraform.Terraform: {
		{"1.3", hcl, "2.14.0"}, {"1.4", hcl, "2.16.2"}, {"1.5", cty, "1.12.2"}, {"1.6", cty, "1.14.0"},
		{"1.8", cty, "1.14.3"}, {"1.9", cty, "1.14.4"}, {"1.10", hcl, "2.23.0"}, {"1.12", hcl, "2.23.1"},
		{"1.13", hcl, "2.24.0"}, {"1.15", cty, "1.18.0"}, {"1.16", cty, "1.18.1"},
	},
	terraform.OpenTofu: {
		{"1.6", cty, "1.14.1"}, {"1.7", cty, "1.14.4"}, {"1.10", cty, "1.16.3"}, {"1.11", cty, "1.17.0"},
		{"1.12", cty, "1.18.0"},
	},
}

func (u upgrade) isIn(info *debug.BuildInfo) bool {
	for _, library := range info.Deps {
		if library.Path == u.library {
			used, err := version.NewVersion(library.Version)
			return err == nil && used.Core().GreaterThanOrEqual(version.Must(version.NewVersion(u.version)))
		}
	}
	return false
}
