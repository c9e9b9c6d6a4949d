package inspect

import (
	"context"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

func (r *root) verifyFixes(context.Context, *terraform.Session, *analysis.Result) {}
