package terraform

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/terraform-exec/tfexec"
)

// The values of Binary.Name.
const (
	Terraform = "terraform"
	OpenTofu  = "tofu"
)

// Binary is a Terraform or OpenTofu executable.
type Binary struct {
	Path    string
	Name    string // Terraform or OpenTofu, by what it is and not by its file name
	Version *version.Version
}

// Find locates and identifies a binary, which it starts once. With no name it
// tries terraform, then tofu.
func Find(ctx context.Context, nameOrPath string) (Binary, error) {
	path, err := locate(nameOrPath)
	if err != nil {
		return Binary{}, err
	}
	b, err := identify(ctx, unwrap(path))
	if ctx.Err() != nil {
		return Binary{}, ctx.Err()
	}
	if err != nil {
		return Binary{}, fmt.Errorf("%s does not answer as Terraform or OpenTofu; name a working one with --binary: %w", path, err)
	}
	if !b.since("1.3", "1.6") {
		return Binary{}, fmt.Errorf("%s is %s, but tftrace needs Terraform 1.3 or OpenTofu 1.6 at least; upgrade it or name another with --binary", path, b)
	}
	return b, nil
}

func (b Binary) String() string {
	if b.Name == OpenTofu {
		return "OpenTofu " + b.Version.String()
	}
	return "Terraform " + b.Version.String()
}

// since reports whether b is at least the release given for its product.
func (b Binary) since(terraform, tofu string) bool {
	first := terraform
	if b.Name == OpenTofu {
		first = tofu
	}
	return b.Version.Core().GreaterThanOrEqual(version.Must(version.NewVersion(first)))
}

func locate(nameOrPath string) (string, error) {
	if nameOrPath != "" {
		path, err := exec.LookPath(nameOrPath)
		if err != nil {
			return "", fmt.Errorf("cannot run %s; install it, or give --binary the path of terraform or tofu: %w", nameOrPath, errors.Unwrap(err))
		}
		return filepath.Abs(path)
	}
	for _, name := range []string{Terraform, OpenTofu} {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", errors.New("neither terraform nor tofu is on PATH; install one, name one with --binary, or run `tftrace check`, which needs neither")
}

// unwrap skips the script that the setup-terraform and setup-opentofu actions
// put in the binary's place. It would copy the plan, secrets included, into the
// step's outputs.
func unwrap(path string) string {
	if wrapped, err := exec.LookPath(strings.TrimSuffix(path, ".exe") + "-bin"); err == nil {
		return wrapped
	}
	return path
}

func identify(ctx context.Context, path string) (Binary, error) {
	tf, err := tfexec.NewTerraform(".", path)
	if err != nil {
		return Binary{}, err
	}
	var output bytes.Buffer
	tf.SetStdout(&output)
	v, err := probe(ctx, tf)
	if err != nil {
		return Binary{}, err
	}
	// OpenTofu also calls its version terraform_version, but has no update check to report on.
	if bytes.Contains(output.Bytes(), []byte(`"terraform_version"`)) && !bytes.Contains(output.Bytes(), []byte(`"terraform_outdated"`)) {
		return Binary{path, OpenTofu, v}, nil
	}
	return Binary{path, Terraform, v}, nil
}

// probe makes tf learn its version, which it needs before most commands,
// without the wait for Terraform's online update check.
func probe(ctx context.Context, tf *tfexec.Terraform) (*version.Version, error) {
	env := parseEnvironment(os.Environ())
	env["CHECKPOINT_DISABLE"] = "1"
	if err := tf.SetEnv(tfexec.CleanEnv(env)); err != nil {
		return nil, err
	}
	v, _, err := tf.Version(ctx, false)
	return v, err
}
