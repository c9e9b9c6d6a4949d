package inspect

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
	"github.com/tftrace/tftrace/inspect/internal/schema"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/report"
)

// root gathers the evidence about one root module.
type root struct {
	analysis.Input
	options Options
	// flags include those of the environment.
	flags    terraform.Flags
	tool     remedy.Tool
	evidence []report.Evidence
	notices  []string
	// These say why a variable or a target could not be read. Where Terraform runs, it says so itself.
	inputsErr, flagsErr error
}

func openRoot(ctx context.Context, dir string, options Options) (*root, error) {
	flags, err := options.flags().WithEnvironment(os.Environ())
	if err != nil {
		return nil, err
	}
	r := &root{options: options, flags: flags, evidence: []report.Evidence{report.FromSource}}
	r.tool.Tofu = strings.Contains(filepath.Base(options.Binary), terraform.OpenTofu)
	r.Outcome, r.Destroying, r.Evidence.Done = report.NotPlanned, flags.Destroy, ctx.Done()
	r.Targets, r.Excludes = r.addresses(flags.Targets), r.addresses(flags.Excludes)
	r.Narrowed = len(flags.Targets)+len(flags.Excludes) > 0 || flags.Destroy || flags.RefreshOnly
	r.Evidence.Workspace = terraform.Workspace(dir)
	r.Evidence.Schemas = schema.NewSet(dir, schemaCache(), nil)
	return r, r.load(dir)
}

func (r *root) addresses(texts []string) []addr.Instance {
	var instances []addr.Instance
	for _, text := range texts {
		at, err := addr.ParseInstance(text)
		if r.flagsErr = cmp.Or(r.flagsErr, err); err == nil {
			instances = append(instances, at)
		}
	}
	return instances
}

func (r *root) load(dir string) error {
	tree, err := config.Load(dir, config.Options{DataDir: terraform.DataDir(dir), Tofu: r.tool.Tofu})
	if err != nil {
		return err
	}
	assignments := make([]config.Assignment, len(r.flags.Vars))
	for i, v := range r.flags.Vars {
		assignments[i] = config.Assignment(v)
	}
	r.Tree = tree
	r.Given, r.inputsErr = tree.ReadInputs(os.Environ(), assignments)
	tree.AddBackendSettings(&r.Given, slices.Concat(terraform.BackendSettings(os.Environ()), r.options.BackendConfig))
	return nil
}

// setTool records what made the plan, which decides which files count and how much it knows.
func (r *root) setTool(name string, v *version.Version) error {
	wasTofu := r.tool.Tofu
	r.tool = remedy.Tool{Tofu: name == terraform.OpenTofu || name == "" && wasTofu, Version: v}
	r.Evidence.Dialect = eval.DialectOf(r.tool.Tofu, v)
	if r.tool.Tofu != wasTofu {
		return r.load(r.Tree.Dir)
	}
	return nil
}

func (r *root) analyse() *analysis.Result {
	r.Evidence.Inputs = maps.Clone(r.Given.Values)
	if p := r.Evidence.Plan; p != nil {
		maps.Copy(r.Evidence.Inputs, p.Variables)
	}
	r.options.progress("Tracing")
	return analysis.Analyse(r.Input)
}

// report puts the findings, with their advice, into a report without unknowns.
func (r *root) report(result *analysis.Result) *report.Report {
	remedy.Advise(result, r.tool, r.options.flags())
	result.Gaps()
	dir := r.Tree.Dir
	about := report.Root{
		Dir: filepath.ToSlash(filepath.Clean(dir)), RepositoryDir: repositoryDir(dir),
		Outcome: r.Outcome, Evidence: r.evidence, Notices: slices.Concat(r.notices, result.Notices),
	}
	if r.Evidence.Schemas.Used() {
		about.Evidence = append(about.Evidence, report.FromSchema)
	}
	if r.tool.Version != nil {
		about.Tool = &report.Tool{Name: r.tool.Command(), Version: r.tool.Version.String()}
	}
	if r.Outcome == report.PlanSucceeded && r.Evidence.Plan != nil {
		about.Changes = analysis.Changes(r.Evidence.Plan)
	}
	findings := make([]report.Finding, len(result.Findings))
	for i, f := range result.Findings {
		findings[i] = f.Finding
	}
	return &report.Report{FormatVersion: report.FormatVersion, Roots: []report.Root{about}, Findings: findings, Unknowns: []report.Unknown{}}
}

// fullReport is report with every unknown of the plan.
func (r *root) fullReport(result *analysis.Result) *report.Report {
	unknowns := result.Unknowns()
	full := r.report(result)
	full.Unknowns = unknowns
	return full
}
