package inspect

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/halt"
	"github.com/tftrace/tftrace/inspect/internal/joblog"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/present"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/report"
)

// Plan runs a plan in dir, after init if it needs one, and explains the result.
// With several environments it plans each, in the manner of PlanAll.
//
// A Terragrunt unit is planned through terragrunt, which starts the calling program in
// Terraform's place. That copy ends while its packages are initialised, and never reaches main.
func Plan(ctx context.Context, dir string, options Options) (*report.Report, error) {
	return PlanAll(ctx, Roots{Dirs: []string{dir}}, options)
}

func planOne(ctx context.Context, dir string, options request) (*report.Report, error) {
	// An environment may have to wait for its turn, and says so through a gate that needs the source.
	if options.units.IsUnit(dir) || options.deployment.Name != "" {
		return withTerraform(ctx, dir, options, options.planTask())
	}
	return withOpened(ctx, newRoot, dir, options, planRoot)
}

func planRoot(ctx context.Context, r *root) (result *report.Report, err error) {
	err = r.withPlan(ctx, func(session *terraform.Session) error {
		analysed := r.analyseLive(ctx, session, (*analysis.Result).WantsCalls)
		var content present.Content
		if r.options.VerifyFixes {
			content = r.verifyFixes(ctx, session, analysed)
		}
		result = r.fullReport(analysed, content)
		r.options.estate.add(r)
		return nil
	})
	return result, err
}

// withSession finds the binary, and calls use with a session in the root.
func (r *root) withSession(ctx context.Context, use func(*terraform.Session) error) error {
	settings := terraform.Settings{
		Environment:   r.env,
		NoInit:        r.options.NoInit,
		BackendConfig: r.options.BackendConfig,
		Guest:         r.options.hasOwnState(),
		Progress:      r.options.Progress,
	}
	binary := r.options.Binary
	dir := r.dir
	if r.call != nil {
		binary = r.call.Binary
		dir = r.call.Dir
		settings.Products = r.call.Products
		settings.NoInit = true // That is for Terragrunt to decide.
	}
	session, closeSession, err := halt.Open(ctx, func() (*terraform.Session, error) {
		return terraform.Start(ctx, binary, dir, settings)
	})
	if err != nil {
		return err
	}
	defer closeSession()
	if err := r.setProduct(session.Product()); err != nil {
		return err
	}
	r.useSchemas(dir, func() ([]byte, error) { return session.Schemas(ctx) })
	return use(session)
}

// withPlan plans the root, and calls use while the session is still open.
func (r *root) withPlan(ctx context.Context, use func(*terraform.Session) error) error {
	endTurn, err := r.takeTurn(ctx)
	defer endTurn()
	if err != nil {
		return err
	}
	return r.withSession(ctx, func(session *terraform.Session) error {
		outcome, err := r.planWhileLoading(ctx, session)
		if err != nil {
			return r.options.deployment.placed(err)
		}
		// Init selects the workspace that a cloud block names.
		r.input.Evidence.Workspace = r.env.Workspace(session.Dir())
		// Init may have installed modules since the source was read.
		if r.input.Tree.Outdated() {
			if err := r.load(); err != nil {
				r.notice(analysis.Notice{Kind: analysis.ModulesUnreadable, Err: err})
			}
		}
		r.addOutcome(ctx, session, outcome)
		r.state = session.State()
		r.workingDir = session.Dir()
		return use(session)
	})
}

// planWhileLoading reads the source meanwhile, if that is still to be done. Progress waits for it, and
// so does init, which is announced first: given a module that calls itself, init would never end.
func (r *root) planWhileLoading(ctx context.Context, session *terraform.Session) (*terraform.Outcome, error) {
	if r.input.Tree != nil {
		return session.Plan(ctx, r.asked)
	}
	planning, stop := context.WithCancel(ctx)
	defer stop()
	awaitLoad := r.loadBeside(stop)
	outcome, err := session.Plan(planning, r.asked)
	return outcome, cmp.Or(awaitLoad(), err)
}

// loadBeside starts to read the source, and returns the function that waits for it.
func (r *root) loadBeside(onFailure func()) (await func() error) {
	var err error
	r.loaded = make(chan struct{})
	go func() {
		defer close(r.loaded)
		if err = halt.Survive(r.loadOnce); err != nil {
			onFailure()
		}
	}()
	return func() error {
		<-r.loaded
		return err
	}
}

// awaitSource reports whether there is any. It gives up on an interrupt, which must not wait for a parser.
func (r *root) awaitSource() bool {
	if r.loaded != nil {
		select {
		case <-r.loaded:
		case <-r.input.Evidence.Done:
			return false
		}
	}
	return r.input.Tree != nil
}

func (r *root) addOutcome(ctx context.Context, session *terraform.Session, outcome *terraform.Outcome) {
	r.input.Basis = analysis.LiveRun
	r.input.Outcome = analysis.Succeeded
	r.input.Errors = outcome.Errors()
	r.input.Graph = outcome.Graph
	if outcome.Failed {
		r.input.Outcome = analysis.Failed
		r.addSource(report.FromDiagnostics)
	}
	if outcome.Graph != nil {
		r.addSource(report.FromGraph)
	}
	if outcome.InitFailed {
		r.useSchemas(r.input.Tree.Dir, nil)
	}
	switch {
	case outcome.Plan != nil:
		r.addPlan(plan.New(outcome.Plan, outcome.Failed))
	case !outcome.Failed || outcome.Remote:
		r.addOutput(outcome)
	case r.options.VerifyFixes, !slices.ContainsFunc(r.input.Errors, isCycle):
		// To explain a cycle takes no state, but a patch must not create what exists.
		r.addState(ctx, session, outcome.InitFailed)
	}
}

// addOutput takes what it can from the output of a run that left no plan to read.
func (r *root) addOutput(outcome *terraform.Outcome) {
	if outcome.Remote {
		r.input.Basis = analysis.RemoteRun
	}
	log, err := joblog.Parse(strings.NewReader(outcome.Output))
	if err != nil {
		log = &joblog.Log{}
	}
	if outcome.Failed {
		r.input.Evidence.History = r.historyOf(log.Progress)
		return
	}
	r.input.Evidence.History.Partial = true
	r.run.Totals = totalsOf(log)
	if outcome.ShowError == nil {
		r.notice(analysis.Notice{Kind: analysis.RanRemotely})
	} else {
		r.notice(analysis.Notice{Kind: analysis.PlanUnreadable, Err: outcome.ShowError})
	}
}

func isCycle(e diag.Error) bool { return e.Class == diag.Cycle }

func (r *root) addPlan(p *plan.Plan) {
	r.input.Evidence.Plan = p
	if p.Errored {
		r.addSource(report.FromPartialPlan)
	} else {
		r.addSource(report.FromPlan)
	}
}

// addState learns which resources exist, when a failed run left no plan to say.
func (r *root) addState(ctx context.Context, session *terraform.Session, initFailed bool) {
	var instances map[addr.Instance]bool
	if !initFailed {
		if state, err := session.StatePull(ctx); err == nil {
			instances, _ = plan.StateInstances(state)
		}
	}
	r.input.StateUnread = instances == nil
	r.input.Evidence.History.Fates = map[addr.Instance]eval.Fate{}
	for at := range instances {
		r.input.Evidence.History.Fates[at] = eval.Unsure
	}
}
