package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/inspect/internal/textfile"
	"github.com/tftrace/tftrace/report"
)

// Explain traces a saved plan, the errors in a log, or both, in the checkout at
// dir. It runs Terraform only to read a plan that is not JSON.
func Explain(ctx context.Context, dir string, saved Saved, options Options) (result *report.Report, err error) {
	if saved.PlanFile == "" && saved.Log == nil {
		return nil, errors.New("nothing to explain: give a plan with --plan FILE, or a job's output with --log FILE")
	}
	r, err := openRoot(ctx, dir, options)
	if err != nil {
		return nil, err
	}
	err = r.withSaved(ctx, saved, func(analysed *analysis.Result) error {
		result = r.fullReport(analysed)
		return nil
	})
	return result, cmp.Or(ctx.Err(), err)
}

func (r *root) withSaved(ctx context.Context, saved Saved, use func(*analysis.Result) error) error {
	explain := func(planJSON []byte) error {
		if err := r.addSaved(saved, planJSON); err != nil {
			return err
		}
		analysed := r.analyse()
		analysed.NoticeStalePlan()
		if r.Outcome == report.NotPlanned && r.Evidence.Plan != nil {
			r.inferOutcome(analysed)
		}
		return use(analysed)
	}
	if saved.PlanFile == "" {
		return explain(nil)
	}
	text, err := textfile.Read(saved.PlanFile, plan.MaxSize)
	if err != nil {
		return fmt.Errorf("reading the plan: %w", err)
	}
	if !plan.IsBinary(text) {
		return explain(text)
	}
	return r.withSession(ctx, func(session *terraform.Session) error {
		file, err := filepath.Abs(saved.PlanFile)
		if err == nil {
			text, err = session.Show(ctx, file)
		}
		if err != nil {
			return fmt.Errorf("%s is a binary plan, which only the version that made it can read, in an initialised directory. "+
				"Give the output of `terraform show -json` instead: %w", saved.PlanFile, err)
		}
		return explain(text)
	})
}

func (r *root) addSaved(saved Saved, planJSON []byte) error {
	if saved.Log != nil {
		if err := r.addLog(saved.Log); err != nil {
			return err
		}
	}
	if saved.PlanFile != "" {
		p, err := plan.Parse(planJSON)
		if err != nil {
			return fmt.Errorf("%s cannot be explained, because %w", saved.PlanFile, err)
		}
		if err := r.addSavedPlan(p); err != nil {
			return err
		}
	} else if len(r.Errors) == 0 {
		r.notices = append(r.notices, "The log holds no Terraform error; one without a box, a file or an address cannot be told from another program's. To look for failures in the source instead, run `tftrace check`.")
		r.Silent = true
	}
	if err := r.sourceProblem(); err != nil && len(r.Errors) == 0 && !r.Silent {
		return fmt.Errorf("the checkout cannot be what was planned: %w", err)
	}
	// A plan holds the variables that it was made with.
	if r.Evidence.Plan != nil && len(r.Evidence.Plan.Variables) > 0 {
		return r.flagsErr
	}
	return cmp.Or(r.inputsErr, r.flagsErr)
}

func (r *root) addSavedPlan(p *plan.Plan) error {
	name := ""
	if slices.ContainsFunc(p.Changes, func(c *plan.Change) bool { return strings.Contains(c.Provider, "opentofu") }) {
		name = terraform.OpenTofu
	}
	v, _ := version.NewVersion(p.Version)
	if err := r.setTool(name, v); err != nil {
		return err
	}
	p.Errored = p.Errored || len(r.Errors) > 0
	if r.Outcome = report.PlanSucceeded; p.Errored {
		r.Outcome = report.PlanFailed
	} else if !p.SaysIfErrored {
		r.Outcome = report.NotPlanned
	}
	r.addPlan(p)
	return nil
}

// inferOutcome is for a plan from a version that does not record whether it failed.
func (r *root) inferOutcome(analysed *analysis.Result) {
	r.Outcome = report.PlanFailed
	if !slices.ContainsFunc(analysed.Findings, func(f *analysis.Finding) bool { return f.Severity == report.Error }) {
		r.Outcome = report.PlanSucceeded
		analysed.Notice("A plan from this version does not record whether it failed. Nothing in it shows that it did.")
	}
}
