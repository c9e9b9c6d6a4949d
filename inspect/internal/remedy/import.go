package remedy

import (
	"fmt"

	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

func importLater(p *problem) []Remedy {
	if p.routes[0].Origin.Kind != trace.Attribute {
		return nil
	}
	return advise(report.Fix{
		Title:  "Import in a later change, with the id written out",
		Detail: fmt.Sprintf("An import adopts an object that exists while planning, and one identified by %s does not exist yet.", p.origins()),
	})
}
