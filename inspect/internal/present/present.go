// Package present turns findings into a report, and writes every sentence that
// the report holds. Nothing reads those sentences back.
package present

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/declared"
	"github.com/tftrace/tftrace/inspect/internal/pinned"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/redact"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
	"github.com/tftrace/tftrace/inspect/internal/repository"
	"github.com/tftrace/tftrace/inspect/internal/syntax"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// Presenter words one analysis.
type Presenter struct {
	result *analysis.Result
	source *syntax.Source
	gate   *redact.Gate
	run    Run

	causes       analysis.FirstCauses
	base         *Comparison
	switched     map[analysis.ID][]Switch
	edited       map[analysis.ID][]hcl.Range
	locations    map[hcl.Range]*report.Location
	shownHops    map[hopLook]report.Hop
	shownOrigins map[trace.Origin]report.Origin
	edits        map[*analysis.Result]shownEdit
	// commandBytes counts those of the commands that have been shown.
	commandBytes int
}

// Run is what the analysis does not know of how its evidence came about.
type Run struct {
	// Sources are the kinds of evidence, in the order that they were gathered.
	Sources []report.Evidence
	// Vars are to repeat in commands, and Given and Environment to keep out of messages.
	Vars        []terraform.Var
	Given       config.Inputs
	Environment terraform.Environment
	// Declared is the environment that the root is inspected in, if it has one.
	Declared declared.Environment
	// Assumed is the product whose rules were followed, when none ran.
	Assumed *pinned.Guess
	// Totals are what the output says of a plan that could not be read.
	Totals *report.Totals
	// Finished is set if a log shows that a unit's plan succeeded.
	Finished bool
}

// Gate is what all output about an input must pass.
func (r Run) Gate(in analysis.Input) *redact.Gate {
	return redact.New(redact.Sources{Tree: in.Tree, Plan: in.Evidence.Plan, Given: r.Given, Environment: r.Environment})
}

// New prepares to word result.
func New(result *analysis.Result, run Run) *Presenter {
	in := result.Input
	return &Presenter{
		result:       result,
		source:       syntax.NewSource(in.Tree),
		gate:         run.Gate(in),
		run:          run,
		locations:    map[hcl.Range]*report.Location{},
		shownHops:    map[hopLook]report.Hop{},
		shownOrigins: map[trace.Origin]report.Origin{},
		edits:        map[*analysis.Result]shownEdit{},
	}
}

// Content is what the stages after analysis add to it.
type Content struct {
	Advised  []remedy.Advised
	Proofs   []Proof
	Leaves   []analysis.Leaf
	Causes   analysis.FirstCauses
	Answer   *analysis.Answer
	Notices  []analysis.Notice
	Switches map[analysis.ID][]Switch
	// Edited are the places in changed files of data that each finding reads.
	Edited map[analysis.ID][]hcl.Range
	// UnitLoop is nil unless one keeps the root from running.
	UnitLoop *UnitLoop
	// Comparison is nil without a base.
	Comparison *Comparison
}

// Report puts it all together.
func (p *Presenter) Report(content Content) *report.Report {
	p.causes = content.Causes
	p.base = content.Comparison
	p.switched = content.Switches
	p.edited = content.Edited
	r := &report.Report{
		FormatVersion: report.FormatVersion,
		Findings:      p.findings(content.Advised, content.Proofs),
		Unknowns:      p.unknowns(content.Leaves),
	}
	if content.UnitLoop != nil {
		r.Findings = slices.Insert(r.Findings, 0, p.unitLoop(*content.UnitLoop))
	}
	if content.Answer != nil {
		r.Answer = p.answer(*content.Answer)
		for i, leaf := range content.Leaves {
			r.Unknowns[i].Traces = p.withCauses(r.Unknowns[i].Traces, leaf.Routes)
		}
	}
	r.Roots = []report.Root{p.root(content.Notices)}
	p.base.addTo(r)
	return r
}

var outcomes = map[analysis.Outcome]report.Outcome{
	analysis.NotPlanned: report.NotPlanned,
	analysis.Succeeded:  report.PlanSucceeded,
	analysis.Failed:     report.PlanFailed,
}

func (p *Presenter) root(notices []analysis.Notice) report.Root {
	in := p.result.Input
	root := report.Root{
		Dir:           filepath.ToSlash(filepath.Clean(in.Tree.Dir)),
		RepositoryDir: repository.Relative(in.Tree.Dir),
		Tool:          p.tool(),
		Outcome:       outcomes[p.result.Outcome],
		Evidence:      slices.Clone(p.run.Sources),
		Totals:        p.run.Totals,
		Unseen:        p.unseen(notices),
		Notices:       noticeSentences(notices),
		Source:        p.remoteSource(),
		Declaration:   declaration(notices),
	}
	if p.run.Finished {
		root.Outcome = report.PlanSucceeded
	}
	root.Complete = new(len(root.Unseen) == 0)
	if in.Evidence.Schemas.Used() {
		root.Evidence = append(root.Evidence, report.FromSchema)
	}
	root.Changes = Planned(p.result)
	if p.result.Outcome != analysis.Failed {
		root.Replacements = p.replacements()
	}
	return root
}

const notInspected = "The root could not be inspected, so nothing in it was checked. Its error says why."

const interrupted = "An interrupt or --timeout stopped the run before the root was inspected."

// Uninspected is the report on a root that an error kept from being analysed.
func Uninspected(dir string, err error) *report.Report {
	root := report.Root{
		Dir:           filepath.ToSlash(dir),
		RepositoryDir: repository.Relative(dir),
		Outcome:       report.NotPlanned,
		Evidence:      []report.Evidence{},
		Complete:      new(false),
		Unseen:        []report.Unseen{{Notice: notInspected}},
		Notices:       []string{notInspected},
	}
	// That is no fault of the root's.
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		root.Unseen, root.Notices = []report.Unseen{{Notice: interrupted}}, []string{interrupted}
		return &report.Report{FormatVersion: report.FormatVersion, Roots: []report.Root{root}}
	}
	f := report.Finding{
		Kind: report.OtherError, Severity: report.Error,
		Summary: "tftrace could not inspect " + root.Dir,
		Detail:  err.Error(),
	}
	return &report.Report{
		FormatVersion: report.FormatVersion, Roots: []report.Root{root}, Findings: []report.Finding{f},
	}
}

// changes lists what a plan does to managed resources.
func changes(p *plan.Plan) []report.Change {
	var shown []report.Change
	for _, change := range p.Changes {
		if action := actionOf(change); change.Addr.Kind == addr.Managed && action != "" {
			planned := report.Change{Address: change.Addr.String(), Action: action}
			if action == report.Destroy {
				planned.Reason = destroyReasons[change.Reason]
			}
			shown = append(shown, planned)
		}
	}
	return shown
}

var destroyReasons = map[tfjson.ActionReason]report.DestroyReason{
	tfjson.ActionReasonDeleteBecauseNoResourceConfig: report.BlockRemoved,
	tfjson.ActionReasonDeleteBecauseNoModule:         report.ModuleRemoved,
	tfjson.ActionReasonDeleteBecauseCountIndex:       report.KeyRemoved,
	tfjson.ActionReasonDeleteBecauseEachKey:          report.KeyRemoved,
	tfjson.ActionReasonDeleteBecauseWrongRepetition:  report.RepetitionChanged,
	tfjson.ActionReasonDeleteBecauseNoMoveTarget:     report.MovedToNothing,
}

func actionOf(change *plan.Change) report.Action {
	switch {
	case change.Actions.Replace():
		return report.Replace
	case change.Actions.Create():
		return report.Create
	case change.Actions.Delete():
		return report.Destroy
	case change.Actions.Forget():
		return report.Forget
	case change.Imported:
		return report.Import
	case change.Actions.Update():
		return report.Update
	case change.MovedFrom.Kind != 0:
		return report.Move
	default:
		return ""
	}
}
