package inspect

import (
	"context"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/credential"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/novelty"
	"github.com/tftrace/tftrace/inspect/internal/present"
	"github.com/tftrace/tftrace/inspect/internal/terragrunt"
)

// unmet is what a unit's source shows it to lack: errors where that is certain, and otherwise notices.
type unmet struct {
	errors  []diag.Error
	notices []analysis.Notice
}

// unmetNeeds looks for the inputs that a unit's module requires, and for the outputs that it reads.
func (r *root) unmetNeeds(ctx context.Context) unmet {
	var u unmet
	if r.unit == nil {
		return u
	}
	r.findUnsetInputs(&u)
	for _, read := range r.unit.OutputsRead() {
		r.findUndeclaredOutput(ctx, read, &u)
	}
	return u
}

// judgeUnmet compares such errors itself, since a unit that is as it was may lose an output of another.
func (r *root) judgeUnmet(result *analysis.Result, verdicts *novelty.Verdicts) {
	for _, finding := range result.Findings {
		f, isError := finding.(analysis.OtherError)
		isSame := func(e diag.Error) bool { return e.Summary == f.Error.Summary }
		switch {
		case !isError || !slices.ContainsFunc(r.unmet, isSame):
		case slices.ContainsFunc(r.base.formerUnmet, isSame):
			verdicts.Set(f, novelty.Existing)
		default:
			verdicts.Set(f, novelty.New)
		}
	}
}

// findUnsetInputs is certain only of a variable that is given under another name, since a run may set any by TF_VAR_.
func (r *root) findUnsetInputs(u *unmet) {
	unset := analysis.Notice{Kind: analysis.UnitInputUnset}
	untold := analysis.Notice{Kind: analysis.UnitInputUntold}
	for _, name := range r.unsetVariables() {
		variable := addr.Module{}.Object(addr.Symbol{Kind: addr.Variable, Name: name})
		decl := r.input.Tree.Decl(variable)
		input, mayBeGiven := r.unit.Input(name)
		stray, isMisnamed := r.strayInputFor(decl)
		switch {
		case r.unit.Names(name):
		case mayBeGiven:
			untold.Objects = append(untold.Objects, variable)
			untold.File, untold.Line = input.Expr.Range().Filename, input.Expr.Range().Start.Line
		case isMisnamed && isInSight(r.unit):
			u.errors = append(u.errors, placed(present.MisnamedInput(name, stray.Name), stray.Expr.Range()))
		default:
			if unset.Objects == nil {
				unset.File, unset.Line = decl.Header.Filename, decl.Header.Start.Line
			}
			unset.Objects = append(unset.Objects, variable)
		}
	}
	// An unread part of the unit may well set them, and has its own notice.
	if unset.Objects != nil && len(r.unit.Gaps) == 0 {
		u.notices = append(u.notices, unset)
	}
	if untold.Objects != nil {
		u.notices = append(u.notices, untold)
	}
}

// isInSight reports whether no file can come to a unit's plan that has not been read.
func isInSight(unit *terragrunt.Unit) bool { return len(unit.Gaps) == 0 && !unit.HasEarlyHook() }

// strayInputFor finds an input that no variable takes, and whose name is nearly that of one. A secret is seldom an
// input, and what an include gives is often meant for other modules.
func (r *root) strayInputFor(variable *config.Decl) (terragrunt.Input, bool) {
	if variable.Sensitive || credential.Labelled(variable.Name) >= credential.Key {
		return terragrunt.Input{}, false
	}
	for _, input := range r.unit.Inputs() {
		isTaken := r.input.Tree.Root.Decl(addr.Symbol{Kind: addr.Variable, Name: input.Name}) != nil
		isOwn := input.Expr.Range().Filename == r.unit.At().Filename
		if !isTaken && isOwn && resembles(input.Name, variable.Name) {
			return input, true
		}
	}
	return terragrunt.Input{}, false
}

// resembles allows for a slip, and for words added at either end.
func resembles(a, b string) bool {
	extends := func(long, short string) bool {
		return strings.HasPrefix(long, short+"_") || strings.HasSuffix(long, "_"+short)
	}
	return analysis.Suggest(a, []string{b}) != "" || extends(a, b) || extends(b, a)
}

func (r *root) findUndeclaredOutput(ctx context.Context, read terragrunt.Read, u *unmet) {
	d := read.Dependency
	outline := r.options.units.Outline(d.Dir)
	if outline == nil || outline.Source.Dir == "" ||
		slices.Contains(r.options.outputsIn(outline.Source.Dir), read.Output) {
		return
	}
	// The unit may lay files over its module.
	options := r.options
	options.Variables = nil
	upstream, err := openRoot(ctx, d.Dir, options)
	if err != nil || upstream.unit == nil || len(upstream.input.Tree.Problems) > 0 {
		return
	}
	declared := outputsOf(upstream.input.Tree)
	if slices.Contains(declared, read.Output) {
		return
	}
	failing := r.unit.FailsWithout(read)
	isMocked := d.HasMock(read.Output) && (d.FillsIn || len(declared) == 0)
	switch {
	case len(failing) == 0:
	case isMocked || !isInSight(upstream.unit) || upstream.hasTofuFiles():
		u.notices = append(u.notices, analysis.Notice{
			Kind: analysis.UnitOutputUndeclared, Argument: read.Output,
			File: d.Header.Filename, Line: d.Header.Start.Line,
		})
	default:
		u.errors = append(u.errors, placed(present.UndeclaredOutput(d.Name, read.Output, declared), failing[0]))
	}
}

// hasTofuFiles reports whether what the root declares depends on the product that runs it.
func (r *root) hasTofuFiles() bool {
	base, _ := r.input.Tree.Layers()
	entries, _ := r.options.files.ReadDir(base) // It has been read.
	for _, entry := range entries {
		if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tofu") {
			return true
		}
	}
	return false
}

// outputsIn lists those of a module, which is read once however many units deploy it.
func (o request) outputsIn(dir string) []string {
	return o.outputs.Get(dir, func() []string {
		tree, err := config.LoadFrom(o.files, dir, config.Options{})
		if err != nil {
			return nil
		}
		return outputsOf(tree)
	})
}

func outputsOf(tree *config.Tree) []string {
	var names []string
	for _, decl := range tree.Root.Decls {
		if decl.Kind == addr.Output {
			names = append(names, decl.Name)
		}
	}
	return names
}
