package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/halt"
	"github.com/tftrace/tftrace/inspect/internal/overlay"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/present"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/inspect/internal/textfile"
	"github.com/tftrace/tftrace/report"
)

// Explain traces a saved plan, the errors in a log, or both, in the checkout at
// dir. It runs Terraform only to read a plan that is not JSON. With a log of Terragrunt's, dir may be
// above the units, and the report is then in the manner of PlanAll.
func Explain(ctx context.Context, dir string, saved Saved, options Options) (*report.Report, error) {
	if saved.isEmpty() {
		return nil, errors.New("nothing to explain: give a plan with --plan FILE, or a job's output with --log FILE")
	}
	asked := newRequest(options)
	if saved.PlanFile != "" {
		return explainRoot(ctx, dir, saved, asked)
	}
	dirs, err := halt.Run(ctx, func(context.Context) ([]string, error) { return unitsBelow(asked.units, dir), nil })
	if err != nil {
		return nil, err
	}
	if len(dirs) > 0 {
		return explainUnits(ctx, dir, dirs, saved, asked)
	}
	return explainRoot(ctx, dir, saved, asked)
}

func explainRoot(ctx context.Context, dir string, saved Saved, options request) (*report.Report, error) {
	options, err := options.ofSavedRun(ctx, dir)
	if err != nil {
		return nil, err
	}
	t := task[report.Report]{command: saved.showCommand()}
	t.work = func(ctx context.Context, r *root) (*report.Report, error) { return r.explain(ctx, saved) }
	return acrossRoots(ctx, options, func(options request) (*report.Report, error) {
		if t.command == nil {
			return options.labelled(withOpened(ctx, newRoot, dir, options, t.work))
		}
		return options.labelled(withTerraform(ctx, dir, options, t))
	})
}

// showCommand is nil unless the plan is in a file that only Terraform can read. A pipe is left unread.
func (s Saved) showCommand() []string {
	if !isRegularFile(s.PlanFile) {
		return nil
	}
	file, err := os.Open(s.PlanFile)
	if err != nil {
		return nil
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, plan.HeadSize)) // Reading all of it says what is wrong.
	if !plan.IsBinary(head) {
		return nil
	}
	return []string{"show", "-json", overlay.RealPath(s.PlanFile)}
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (r *root) explain(ctx context.Context, saved Saved) (result *report.Report, err error) {
	err = r.withSaved(ctx, saved, func(analysed *analysis.Result) error {
		result = r.fullReport(analysed, present.Content{})
		r.options.estate.add(r)
		return nil
	})
	return result, err
}

// withSaved analyses what a run left, and calls use while any session is still open.
func (r *root) withSaved(ctx context.Context, saved Saved, use func(*analysis.Result) error) error {
	explain := func(p *plan.Plan) error {
		if err := r.addSaved(saved, p); err != nil {
			return err
		}
		return use(r.analyse())
	}
	awaitLoad := r.loadBeside(func() {})
	p, err := saved.readPlan()
	err = cmp.Or(awaitLoad(), err)
	if err == nil {
		return explain(p)
	}
	if !errors.Is(err, errBinaryPlan) {
		return err
	}
	file, err := filepath.Abs(saved.PlanFile)
	if err != nil {
		return err
	}
	return r.withSession(ctx, func(session *terraform.Session) error {
		planJSON, err := session.Show(ctx, file)
		if err != nil {
			return fmt.Errorf("%s is a binary plan, which only the version that made it can read, in an initialised "+
				"directory. Give the output of `terraform show -json` instead: %w", saved.PlanFile, err)
		}
		p, err := saved.parsePlan(planJSON)
		if err != nil {
			return err
		}
		return explain(p)
	})
}

var errBinaryPlan = errors.New("only Terraform can read the plan")

// readPlan gives nil if no plan was saved.
func (s Saved) readPlan() (*plan.Plan, error) {
	if s.PlanFile == "" {
		return nil, nil
	}
	text, err := textfile.Read(s.PlanFile, plan.MaxSize)
	if err != nil {
		return nil, fmt.Errorf("reading the plan: %w", err)
	}
	switch {
	case !plan.IsBinary(text):
		return s.parsePlan(text)
	case isRegularFile(s.PlanFile):
		return nil, errBinaryPlan
	default:
		return nil, fmt.Errorf("%s gives a binary plan, which Terraform cannot read from a pipe. "+
			"Name its file, or give the output of `terraform show -json`", s.PlanFile)
	}
}

func (s Saved) parsePlan(planJSON []byte) (*plan.Plan, error) {
	p, err := plan.Parse(planJSON)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be explained, because %w", s.PlanFile, err)
	}
	return p, nil
}

func (r *root) addSaved(saved Saved, p *plan.Plan) error {
	r.input.Basis = analysis.SavedRun
	if saved.Log != nil {
		if err := r.addLog(saved, saved.PlanFile == ""); err != nil {
			return err
		}
	}
	if p != nil {
		if err := r.addSavedPlan(p); err != nil {
			return err
		}
	}

	if err := r.sourceProblem(); err != nil && saved.PlanFile != "" && len(r.input.Errors) == 0 {
		return fmt.Errorf("the checkout cannot be what was planned: %w", err)
	}
	// A plan holds the variables that it was made with.
	if p != nil && len(p.Variables) > 0 {
		return r.flagsErr
	}
	return cmp.Or(r.inputsErr, r.flagsErr)
}

func (r *root) addSavedPlan(p *plan.Plan) error {
	var product terraform.Product
	product.Version, _ = version.NewVersion(p.Version) // A plan need not say.
	if slices.ContainsFunc(p.Changes, func(c *plan.Change) bool { return strings.Contains(c.Provider, "opentofu") }) {
		product.Name = terraform.OpenTofu
	}
	if err := r.setProduct(product); err != nil {
		return err
	}
	p.Errored = p.Errored || len(r.input.Errors) > 0 && !r.input.FailsLater()
	if p.Errored || len(r.input.Errors) > 0 {
		r.input.Outcome = analysis.Failed
	} else if p.SaysIfErrored {
		r.input.Outcome = analysis.Succeeded
	}
	r.addPlan(p)
	return nil
}
