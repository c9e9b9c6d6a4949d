package remedy

import (
	"fmt"

	"github.com/tftrace/tftrace/report"
)

func ignoreChanges(p *problem) []Remedy {
	if len(p.Paths) == 0 || p.installed(p.Decl.Header) {
		return nil
	}
	path := p.Paths[0][:min(len(p.Paths[0]), 1)]
	return advise(report.Fix{
		Title:  fmt.Sprintf("If the value will not really change, ignore changes to %s", path),
		Detail: fmt.Sprintf("Terraform must assume that an unknown value differs. Add this to %s at %s; for one key of a map, name just that key.", p.Subject.Symbol, place(p.Decl.Header)),
		Code:   fmt.Sprintf("lifecycle {\n  ignore_changes = [%s]\n}", path),
		Cost:   "Real changes are ignored too. If the replacement is intended, accept it with # tftrace:ignore forced_replacement.",
	})
}
