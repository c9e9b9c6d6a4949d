package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/remedy/advice"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/report"
)

func (w wording) steps(steps advice.Steps) report.Fix {
	fix := report.Fix{
		Title: "Apply in two steps",
		Cost:  "Needed again in each new environment, and each time an origin is added or replaced.",
	}
	if slices.ContainsFunc(w.run.Vars, func(v terraform.Var) bool { return v.File == "" }) {
		fix.Detail = "Add your -var flags to each command."
	}
	if len(steps.Rounds) > 1 {
		fix.Title = fmt.Sprintf("Apply in %d steps, since the failures are layered", len(steps.Rounds)+1)
	}
	flag := "-target="
	if steps.Exclude {
		flag = "-exclude="
		fix.Title += ", leaving out what cannot be planned yet"
	}
	var commands []string
	for _, round := range steps.Rounds {
		var words []string
		for _, at := range round {
			words = append(words, flag+shellQuote(at.String()))
		}
		commands = append(commands, w.apply(words...))
	}
	if steps.MayFail != nil {
		// The cost is shown even where the detail is folded away.
		const format = "Depending on the values that this gives, the last apply may still stop at %s; " +
			"if so, run tftrace again. %s"
		fix.Cost = fmt.Sprintf(format, few(steps.MayFail), fix.Cost)
	}
	if steps.OthersRemain {
		fix.Title = "Apply the origins first"
		fix.Detail = strings.TrimSpace("Other failures will remain, so run tftrace again afterwards. " + fix.Detail)
	} else {
		commands = append(commands, w.apply())
	}
	return w.withCommands(fix, commands...)
}
