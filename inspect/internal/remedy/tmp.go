package remedy

import (
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

func Advise(*analysis.Result, Tool, terraform.Flags) {}
