package inspect

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/joblog"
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
	r, err := openRoot(dir, options)
	if err != nil {
		return nil, err
	}
	err = r.withSaved(ctx, saved, func(analysed *analysis.Result) error {
		result = r.fullReport(analysed)
		return nil
	})
	return result, err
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
		r.notices = append(r.notices, "The log holds no Terraform error. To look for failures in the source instead, run `tftrace check`.")
		r.Silent = true
	}
	if err := r.sourceProblem(); err != nil && len(r.Errors) == 0 && !r.Silent {
		return fmt.Errorf("the checkout cannot be what was planned: %w", err)
	}
	return r.inputsErr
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

func (r *root) addLog(reader io.Reader) error {
	const planStart = `{"format_version":`
	buffered := bufio.NewReader(reader)
	// It would pass for a log without errors, even if the plan had failed.
	if start, _ := buffered.Peek(len(planStart)); string(start) == planStart {
		return errors.New("this is a saved plan, not a log: give it with --plan")
	}
	log, err := joblog.Parse(buffered)
	if err != nil {
		return err
	}
	v, _ := version.NewVersion(log.Version)
	if err := r.setTool(log.Tool, v); err != nil {
		return err
	}
	unit := r.ownUnit(log.Errors)
	var others []string
	for _, e := range log.Errors {
		if e.Unit == unit || e.Unit == "" {
			r.Errors = append(r.Errors, e)
		} else if !slices.Contains(others, e.Unit) {
			others = append(others, e.Unit)
		}
	}
	if others != nil {
		r.notices = append(r.notices, "The log also has errors in "+analysis.List(others, 3)+". Explain it again in each of those directories.")
	}
	if r.evidence = append(r.evidence, report.FromLog); len(r.Errors) > 0 {
		r.Outcome = report.PlanFailed
	}
	r.Evidence.History = historyOf(log.In(unit), r.flags.Refresh != nil && !*r.flags.Refresh)
	return nil
}

// ownUnit picks, from a log that covers several root modules, the one in hand:
// by its directory's name, or else by the code that its errors quote.
func (r *root) ownUnit(errors []joblog.Error) string {
	dir, _ := filepath.Abs(r.Tree.Dir)
	best, bestScore := "", -1
	for _, e := range errors {
		score := 0
		if strings.HasSuffix(filepath.ToSlash(dir), path.Clean("/"+e.Unit)) {
			score += 2
		}
		if file := r.Tree.File(e.File); file != nil && e.Matches(file.Text) {
			score++
		}
		if e.Unit != "" && score > bestScore {
			best, bestScore = e.Unit, score
		}
	}
	return best
}

func historyOf(log joblog.Evidence, unrefreshed bool) eval.History {
	history := eval.History{Fates: map[addr.Instance]eval.Fate{}, Partial: unrefreshed || len(log.Refreshed) > 0}
	for at := range log.Refreshed {
		// Only a log that lists the planned changes shows that this one has none.
		if history.Fates[at] = eval.Unsure; len(log.Planned) > 0 {
			history.Fates[at] = eval.Unchanged
		}
	}
	for at := range log.Read {
		history.Fates[at] = eval.Unchanged
	}
	for at, action := range log.Planned {
		if history.Fates[at] = eval.Created; action == joblog.Update || action == joblog.Destroy {
			history.Fates[at] = eval.Updated
		}
	}
	return history
}
