package remedy

import (
	"fmt"

	"github.com/tftrace/tftrace/report"
)

func separateRoots(p *problem) []Remedy {
	return advise(report.Fix{
		Title:  fmt.Sprintf("Configure %s from values that are known", p.Subject.Symbol),
		Detail: fmt.Sprintf("Use a variable, or create %s in a root module of its own. Until it exists, the provider plans without that setting, and may fail or talk to a default address.", p.origins()),
	})
}
