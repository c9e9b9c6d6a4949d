package inspect

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/report"
)

// Why explains one value, such as aws_route.main["a"].route_table_id or
// local.pairs. It plans dir, unless saved is given; an empty saved means source alone.
func Why(ctx context.Context, dir, address string, saved *Saved, options Options) (result *report.Report, err error) {
	r, err := openRoot(ctx, dir, options)
	if err != nil {
		return nil, err
	}
	// The address may be in a module that only init installs.
	if _, err := analysis.Ask(r.Tree, address); err != nil && len(r.Tree.Uninstalled) == 0 {
		return nil, cmp.Or(r.sourceProblem(), err)
	}
	answer := func(analysed *analysis.Result) error {
		if err := r.sourceProblem(); err != nil && r.Outcome != report.PlanSucceeded {
			return err
		}
		question, err := analysis.Ask(r.Tree, address)
		if err != nil {
			return err
		}
		verdict, unknowns, err := analysed.Answer(question)
		if err == nil {
			result = r.report(analysed)
			result.Answer, result.Unknowns = verdict, unknowns
		}
		return err
	}
	switch {
	case saved == nil:
		err = r.withPlan(ctx, func(*terraform.Session) error { return answer(r.analyse()) })
	case saved.PlanFile != "" || saved.Log != nil:
		err = r.withSaved(ctx, *saved, answer)
	default:
		var analysed *analysis.Result
		if analysed, err = r.analyseSource(); err == nil {
			err = answer(analysed)
		}
	}
	return result, cmp.Or(ctx.Err(), err)
}

// sourceProblem is the first reason why part of the source could not be read, or nil.
func (r *root) sourceProblem() error {
	if len(r.Tree.Problems) == 0 {
		return nil
	}
	problem := r.Tree.Problems[0]
	return fmt.Errorf("%s:%d: %s; `tftrace check` says more", problem.Subject.Filename, problem.Subject.Start.Line, problem.Summary)
}
