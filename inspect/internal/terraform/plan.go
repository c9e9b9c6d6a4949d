package terraform

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/halt"
)

// Outcome is everything that a plan left.
type Outcome struct {
	Failed     bool
	InitFailed bool
	Plan       *tfjson.Plan // nil if there is none, partial when Failed; numbers are json.Number
	ShowError  error        // why the plan file could not be read
	Graph      *Graph       // set for a cycle, when Terraform gives it
	Remote     bool         // the plan was left to a service such as HCP Terraform
	Output     string       // what the plan printed, which tells some of what Plan would

	errors []diag.Error
}

// Errors returns Terraform's errors. There is one at least whenever Failed is set.
func (o *Outcome) Errors() []diag.Error { return slices.Clone(o.errors) }

// Plan plans the root module, after init if it needs one. A failed plan is an
// Outcome; an error means that ctx ended or that tftrace itself cannot work.
func (s *Session) Plan(ctx context.Context, f Flags) (*Outcome, error) {
	f, err := f.WithEnvironment(s.env)
	if err == nil && s.mirror != nil {
		f, err = s.mirror.confine(f, s.private)
	}
	if err != nil {
		return nil, err
	}
	// The plan goes to a new private file first. At f.Out, a failed run could
	// pass off the last run's plan, and an interrupted one leave half of its own.
	keepAt := f.Out
	f.Out = filepath.Join(s.private, "plan")
	defer os.Remove(f.Out)
	defer os.Remove(s.errorLog())

	r, err := s.runPlan(ctx, f, keepAt != "")
	if err != nil {
		return nil, err
	}
	if f.JSONInto != "" {
		if err := os.WriteFile(resolve(s.dir, f.JSONInto), []byte(r.output), 0o600); err != nil {
			return nil, fmt.Errorf("writing the file that -json-into names: %w", err)
		}
	}
	outcome := &Outcome{
		Failed:     r.failed(),
		InitFailed: r.initFailed,
		Remote:     s.execution != executesLocally && !r.initFailed,
		Output:     r.output,
		errors:     r.errors,
	}
	saved, err := readPlanFile(f.Out)
	switch {
	case err == nil:
		outcome.Plan, outcome.ShowError = s.decodePlan(ctx, f.Out)
	case r.failed(), !s.maySave(keepAt != ""):
		f.Out = ""
	default:
		outcome.failToSave(err, "Check that the temporary directory has room.")
		return outcome, nil
	}
	// The graph command would lock a remote workspace, and plan it here.
	if !outcome.Remote {
		outcome.Graph = s.cycleGraph(ctx, r.errors, f)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if keepAt != "" && f.Out != "" {
		keep := func() error { return writePlanFile(resolve(s.dir, keepAt), saved) }
		if err := halt.Shield(ctx, keep); err != nil {
			outcome.failToSave(err, "Give -out a path that can be written.")
		}
	}
	return outcome, nil
}

// runPlan runs plan, with init where that is needed. The user has asked for a saved plan if wanted is set.
func (s *Session) runPlan(ctx context.Context, f Flags, wanted bool) (result, error) {
	needs := s.prepare(f)
	if r, err := s.enter(ctx, needs); err != nil || r.failed() {
		r.initFailed = true
		return r, err
	}
	plan := func() (result, error) {
		if err := s.learnExecution(ctx, needs); err != nil {
			return result{}, err
		}
		flags := f
		if !s.maySave(wanted) {
			flags.Out = ""
		}
		return s.run(ctx, planCommand(flags, s.errorLog()), &stream{progress: s.progress})
	}
	r, err := s.withInit(ctx, s.lacks(needs), plan)
	if err != nil || !slices.ContainsFunc(r.errors, diag.Error.RefusesToSave) {
		return r, err
	}
	// A remote run can still say what else is wrong.
	f.Out = ""
	unsaved, err := plan()
	r.errors = append(r.errors, unsaved.errors...)
	r.output = unsaved.output
	return r, err
}

// prepare surveys the root, and keeps the variables of a plan if other commands need them too.
func (s *Session) prepare(f Flags) survey {
	needs := surveyRoot(s.dir, s.binary.Product)
	s.earlyVars = nil
	if s.evaluatesEarly(needs) {
		s.earlyVars = f.Vars
	}
	return needs
}

// evaluatesEarly reports whether commands other than plan may need its variables,
// for module sources, backends or encryption settings.
func (s *Session) evaluatesEarly(needs survey) bool {
	if s.binary.Can(MarkEarlyVariables) {
		return needs.constants || needs.unreadable
	}
	return s.binary.Can(UseVariablesEarly)
}

// errorLog is where a plan logs its errors. A cycle's is the whole graph.
func (s *Session) errorLog() string { return filepath.Join(s.private, "log") }

func (o *Outcome) failToSave(err error, advice string) {
	o.Failed = true
	o.errors = append(o.errors, diag.Error{Summary: "Failed to write plan file", Detail: err.Error() + ". " + advice})
}
