package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/present"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
	"github.com/tftrace/tftrace/inspect/internal/repository"
	"github.com/tftrace/tftrace/inspect/internal/schema"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/inspect/internal/terragrunt"
	"github.com/tftrace/tftrace/inspect/internal/terragrunt/live"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
	"github.com/tftrace/tftrace/report/phrase"
)

// root gathers the evidence about one root module, and then takes it through the stages.
type root struct {
	dir     string
	options request
	env     terraform.Environment
	// flags are those that were asked for, and those of the environment.
	asked, flags terraform.Flags

	// unit and layout are nil unless the root is a Terragrunt unit.
	unit   *terragrunt.Unit
	layout *config.Layout
	// call is set once Terragrunt has asked for Terraform, and fate once it has ended.
	call *live.Call
	fate *live.Fate
	// loop is one of units that keeps this one from running, and loopReported is set if Terragrunt has said so.
	loop         *terragrunt.Loop
	loopReported bool

	// loaded is set if the source is read beside other work, and closed when that is done.
	loaded   chan struct{}
	loadOnce func() error

	input   analysis.Input
	run     present.Run
	history *repository.History
	// base is set if the findings are compared with another revision, and isFormer if this root is of that revision.
	base     *baseline
	isFormer bool
	notices  []analysis.Notice
	// unmet are the errors of a unit that lacks an input or an output, which only a check looks for.
	unmet []diag.Error
	// replacedInLog lists what a log replaces, if that is all the evidence.
	replacedInLog []addr.Instance
	// tests holds the errors of each test that a log shows to have failed.
	tests [][]diag.Error
	// state and workingDir are those of the plan, if one ran.
	state      terraform.State
	workingDir string
	// These say why a variable or a target could not be read. Where Terraform runs, it says so itself.
	inputsErr, flagsErr error
}

var errNoDirectory = errors.New("is not a directory")

func openRoot(ctx context.Context, dir string, options request) (*root, error) {
	r, err := newRoot(ctx, dir, options)
	if err != nil {
		return nil, err
	}
	return r, r.loadOnce()
}

// newRoot is openRoot without the source.
func newRoot(ctx context.Context, dir string, options request) (*root, error) {
	if info, err := options.files.Stat(dir); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s %w; name the one that holds the root module's .tf files", dir, errNoDirectory)
	}
	env := terraform.ParseEnvironment(os.Environ())
	options.deployment.selectWorkspace(env)
	r := &root{dir: dir, options: options, env: env}
	r.loadOnce = sync.OnceValue(r.load)
	if err := r.setFlags(options.flags()); err != nil {
		return nil, err
	}
	r.history = repository.NewHistory(ctx, dir)
	r.run.Vars = options.Variables
	r.run.Environment = env
	r.run.Declared = options.deployment.asInspected()
	r.addSource(report.FromSource)
	r.input.Evidence = eval.Evidence{Workspace: env.Workspace(dir), Done: ctx.Done()}
	if strings.Contains(filepath.Base(options.Binary), terraform.OpenTofu) {
		r.input.Product.Name = terraform.OpenTofu
	}
	r.useSchemas(dir, nil)
	if err := r.openUnit(ctx, dir); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *root) setFlags(asked terraform.Flags) error {
	flags, err := asked.WithEnvironment(r.env)
	if err != nil {
		return err
	}
	r.asked = asked
	r.flags = flags
	r.input.Scope = analysis.Scope{
		Targets:     r.addresses(flags.Targets),
		Excludes:    r.addresses(flags.Excludes),
		Destroy:     flags.Destroy,
		RefreshOnly: flags.RefreshOnly,
	}
	return nil
}

func (r *root) addresses(texts []string) []addr.Instance {
	var instances []addr.Instance
	for _, text := range texts {
		at, err := addr.ParseInstance(text)
		if err != nil {
			r.flagsErr = cmp.Or(r.flagsErr, err)
			continue
		}
		instances = append(instances, at)
	}
	return instances
}

func (r *root) addSource(kind report.Evidence) { r.run.Sources = append(r.run.Sources, kind) }

func (r *root) notice(n analysis.Notice) { r.notices = append(r.notices, n) }

func (r *root) loadTree(dir string) (*config.Tree, error) {
	return config.LoadFrom(r.options.files, dir, r.treeOptions(dir))
}

// treeOptions say how to read the root in dir, whose modules' sources may use variables.
func (r *root) treeOptions(dir string) config.Options {
	known := r.input.Evidence
	newEvaluator := func(tree *config.Tree) config.Evaluator {
		given, _ := tree.ReadInputs(r.env, r.flags.Vars) // Loading says what is wrong with them.
		evidence := eval.Evidence{Inputs: inputsOf(given, known.Plan), Workspace: known.Workspace, Done: known.Done}
		return eval.Early(tree, evidence)
	}
	return config.Options{
		DataDir: r.dataDir(dir), Product: r.input.Product, NewEvaluator: newEvaluator, Layout: r.layout,
		Borrows: r.isFormer,
	}
}

// inputsOf prefers the values that a plan was made with.
func inputsOf(given config.Inputs, p *plan.Plan) map[string]cty.Value {
	inputs := maps.Clone(given.Values)
	if p != nil {
		maps.Copy(inputs, p.Variables)
	}
	return inputs
}

func (r *root) load() error { return r.useTree(r.loadTree(r.dir)) }

// reread has the tree follow what has been learned of the product and the variables.
func (r *root) reread() error {
	tree := r.input.Tree
	return r.useTree(tree.Under(r.treeOptions(tree.Dir)))
}

func (r *root) useTree(tree *config.Tree, err error) error {
	if err != nil {
		return err
	}
	r.input.Tree = tree
	r.run.Given, r.inputsErr = tree.ReadInputs(r.env, r.flags.Vars)
	r.placeInputs()
	tree.AddBackendSettings(&r.run.Given, slices.Concat(r.env.BackendSettings(), r.options.BackendConfig))
	return nil
}

// useSchemas takes schemas from the cache or else, if it is set, from fetch.
func (r *root) useSchemas(dir string, fetch func() ([]byte, error)) {
	cache := r.env["TFTRACE_CACHE_DIR"]
	if base, err := os.UserCacheDir(); err == nil {
		cache = cmp.Or(cache, filepath.Join(base, "tftrace"))
	}
	if cache != "" {
		cache = filepath.Join(cache, "schemas")
	}
	r.input.Evidence.Schemas = schema.NewSet(dir, cache, fetch)
}

// setProduct records what made the plan, which decides which files count and how much it knows.
func (r *root) setProduct(product terraform.Product) error {
	product.Name = cmp.Or(product.Name, r.input.Product.Name)
	r.input.Product = product
	r.input.Evidence.Dialect = eval.DialectOf(product)
	if r.input.Tree == nil {
		return nil
	}
	return r.reread()
}

// sourceProblem is the first reason why part of the source could not be read, or nil.
func (r *root) sourceProblem() error {
	if len(r.input.Tree.Problems) == 0 {
		return nil
	}
	problem := r.input.Tree.Problems[0]
	at := problem.Subject
	advice := phrase.ForRoot(r.dir, "`tftrace check` says more")
	return fmt.Errorf("%s:%d: %s; %s", at.Filename, at.Start.Line, problem.Summary, advice)
}

func (r *root) analyse() *analysis.Result {
	if r.input.Evidence.Plan != nil {
		// Its variables may choose other modules.
		if err := r.reread(); err != nil {
			r.notice(analysis.Notice{Kind: analysis.ModulesUnreadable, Err: err})
		}
	}
	in := r.input
	in.Evidence.Inputs = inputsOf(r.run.Given, in.Evidence.Plan)
	in.Assignments = r.run.Given.Assignments
	if in.Basis != analysis.SourceAlone {
		in.Errors = r.placedErrors()
	}
	r.options.progress("Tracing")
	return analysis.Analyse(in)
}

// report adds advice to content, and words it all.
func (r *root) report(result *analysis.Result, content present.Content) *report.Report {
	advised, notices := remedy.Advise(result)
	content.Advised = advised
	content.Notices = slices.Concat(r.unitNotices(result), r.notices, result.Notices, content.Notices, notices)
	content.Notices = slices.Concat(content.Notices, analysis.Gaps(result), r.environmentNotices())
	for i, notice := range content.Notices {
		content.Notices[i].Err = r.gate().Error(notice.Err)
		content.Notices[i].InUnit = r.unit != nil
	}
	content.Comparison = r.compare(result)
	content.Switches = r.switches(result, content.Comparison)
	content.Edited = r.editedData(result, content)
	if r.loop != nil && result.Outcome != analysis.Succeeded {
		content.UnitLoop = &present.UnitLoop{Loop: r.loop, Predicted: !r.loopReported}
	}
	whole := present.New(result, r.run).Report(content)
	r.addTests(whole)
	return whole
}

// withCauses adds the edits behind what a plan creates and replaces.
func (r *root) withCauses(result *analysis.Result, content present.Content) present.Content {
	var asked []trace.Route
	if content.Answer != nil {
		asked = content.Answer.Routes
	}
	causes, notices := analysis.FindCauses(result, asked, r.history)
	content.Causes = causes
	if slices.ContainsFunc(r.replacedInLog, func(at addr.Instance) bool { return !causes.Explains(at) }) {
		notices = append(notices, analysis.Notice{Kind: analysis.LogHasReplacements})
	}
	content.Notices = append(content.Notices, notices...)
	return content
}

// fullReport is report with every unknown of the plan.
func (r *root) fullReport(result *analysis.Result, content present.Content) *report.Report {
	leaves, notices := analysis.Leaves(result)
	content.Leaves = leaves
	content = r.withCauses(result, content)
	content.Notices = append(content.Notices, notices...)
	return r.report(result, content)
}
