package remedy

import (
	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// Tool is the binary that advice must fit. Without a Version, a current one is presumed.
type Tool struct {
	Tofu    bool
	Version *version.Version
}

// Command is the name that the user types.
func (t Tool) Command() string {
	if t.Tofu {
		return terraform.OpenTofu
	}
	return terraform.Terraform
}

// since reports whether the tool has what came with these 1.x releases.
func (t Tool) since(terraformMinor, tofuMinor int) bool {
	if t.Version == nil {
		return true
	}
	needed, segments := terraformMinor, t.Version.Segments()
	if t.Tofu {
		needed = tofuMinor
	}
	return segments[0] > 1 || segments[0] == 1 && segments[1] >= needed
}
