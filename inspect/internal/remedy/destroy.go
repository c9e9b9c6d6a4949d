package remedy

import (
	"fmt"
	"slices"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/cycle"
	"github.com/tftrace/tftrace/report"
)

// untangleDestroy advises on a loop that exists only in this change's destroy steps.
func untangleDestroy(p *problem) []Remedy {
	if !p.Component.Destroys {
		return nil
	}
	var removed, replaced []cycle.Step
	for _, step := range p.Component.Steps {
		if step.Destroy && p.tree.Decl(step.Object) == nil {
			removed = append(removed, step)
		} else if step.Destroy {
			replaced = append(replaced, step)
		}
	}
	for _, old := range removed {
		if renamed, ok := p.renamedTo(old.Instance); ok {
			return advise(report.Fix{
				Title:  fmt.Sprintf("If %s was renamed, record that in a moved block", old.Address()),
				Detail: "It is then not destroyed, and the loop is gone.",
				Code:   fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}", old.Address(), renamed),
			})
		}
	}
	if i := slices.IndexFunc(p.Component.Edges, func(e cycle.Edge) bool { return e.Setting != nil }); i >= 0 {
		return advise(report.Fix{
			Title:  "Add create_before_destroy in a change of its own",
			Detail: fmt.Sprintf("Apply the setting at %s first, with nothing replaced or removed, and then the rest.", place(*p.Component.Edges[i].Setting)),
		})
	}
	if cut := p.cut(); len(cut) > 0 {
		return advise(report.Fix{
			Title: "Make this change in two applies",
			Detail: fmt.Sprintf("The state holds a dependency that runs against %s at %s. Apply once without that reference, then add it.",
				p.quote(cut[0].Ref.Expr), place(cut[0].Ref.Expr.Range())),
		})
	}
	if len(removed) > 0 && len(replaced) > 0 {
		return advise(report.Fix{
			Title:  fmt.Sprintf("Remove %s in a change of its own, or replace %s create-first", removed[0].Address(), replaced[0].Address()),
			Detail: "Either way the two destroy steps no longer wait for each other.",
			Code:   "lifecycle {\n  create_before_destroy = true\n}",
			Cost:   "Create-first needs the old and the new object to be able to exist together.",
		})
	}
	return advise(report.Fix{
		Title:  "Make this change in two applies",
		Detail: "Replace or remove one member of the loop at a time, so that the dependencies in the state are brought up to date between.",
	})
}

// renamedTo finds the one new resource of the same type as a removed one.
func (p *problem) renamedTo(old addr.Instance) (addr.Instance, bool) {
	var created []addr.Instance
	if plan := p.result.Evidence.Plan; plan != nil {
		for _, change := range plan.Changes {
			if change.Actions.Create() && change.Addr.Type == old.Type {
				created = append(created, change.Addr)
			}
		}
	}
	if len(created) != 1 {
		return addr.Instance{}, false
	}
	return created[0], true
}
