package inspect

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/novelty"
	"github.com/tftrace/tftrace/inspect/internal/present"
	"github.com/tftrace/tftrace/inspect/internal/reach"
	"github.com/tftrace/tftrace/inspect/internal/repository"
	"github.com/tftrace/tftrace/inspect/internal/revision"
	"github.com/tftrace/tftrace/report"
)

// revisions holds the base of each repository, so that its roots ask git once, and before any plan writes a file.
type revisions struct {
	mutex sync.Mutex
	byTop map[string]*baseRevision
}

// baseRevision is the base of one repository.
type baseRevision struct {
	*revision.Revision
	// told is by real path.
	told lazy.Map[string, bool]
}

// baseOf opens the base of the repository that holds dir. It is nil if none was asked for.
func (o request) baseOf(ctx context.Context, dir string) (*baseRevision, error) {
	if o.Base == "" {
		return nil, nil
	}
	top, found := repository.Top(dir)
	if !found {
		return nil, fmt.Errorf("--base %s: %s is not in a Git repository", o.Base, dir)
	}
	known := o.revisions
	known.mutex.Lock()
	defer known.mutex.Unlock()
	if known.byTop[top] == nil {
		base, err := revision.Open(ctx, top, o.Base)
		if err != nil {
			return nil, err
		}
		known.byTop[top] = &baseRevision{Revision: base}
	}
	return known.byTop[top], nil
}

// baseline is the revision that a root is compared with.
type baseline struct {
	*baseRevision
	ctx context.Context //nolint:containedctx // It lives for one inspection.
	// comparison and former are what the root's report was made with. The latter is nil unless the base can be read.
	comparison *present.Comparison
	former     *novelty.Base
	// formerUnmet are the errors of the needs that the base left unmet. They are sought only if there are some now.
	formerUnmet []diag.Error
}

func newBaseline(ctx context.Context, dir string, options request) (*baseline, error) {
	base, err := options.baseOf(ctx, dir)
	if base == nil {
		return nil, err
	}
	return &baseline{baseRevision: base, ctx: ctx}, nil
}

// compare judges the findings of a result against the base, or returns nil if there is none.
func (r *root) compare(result *analysis.Result) *present.Comparison {
	if r.base == nil {
		return nil
	}
	r.options.progress("Comparing with " + r.base.Ref)
	c, former, err := r.readBase()
	r.base.comparison, r.base.former = new(*c), former
	if former != nil {
		c.Verdicts, err = novelty.Compare(result, *former)
		r.judgeUnmet(result, &c.Verdicts)
	}
	if len(result.Findings) > 0 {
		c.Err = r.gate().Error(err)
	}
	return c
}

// readBase returns a comparison that has judged nothing yet, and the root in the base if that has it and can be read.
func (r *root) readBase() (*present.Comparison, *novelty.Base, error) {
	tree := r.input.Tree
	c := &present.Comparison{Base: report.Base{Ref: r.base.Ref, Commit: r.base.Commit}}
	isTold := r.unit == nil || r.base.tells(tree.Dir)
	dir, view := r.formerPlace()
	c.UnitLoop = r.judgeLoop(view)
	if !isTold {
		c.Lines = novelty.NewLines(tree, nil, r.formerText(view))
		return c, nil, nil
	}
	if dir != tree.Dir {
		inside, _ := filepath.Rel(r.base.Top, dir)
		c.Base.Dir = filepath.ToSlash(inside)
	}
	then, err := r.openFormer(view, dir)
	if isNoRoot(err) || errors.Is(err, errNoEnvironment) {
		c.Base.Absent = isNoRoot(err)
		c.Verdicts.Rest = novelty.New
		then, err = nil, nil
	}
	if then == nil || err != nil {
		c.Lines = novelty.NewLines(tree, nil, r.formerText(view))
		return c, nil, err
	}
	c.Lines = novelty.NewLines(tree, then.input.Tree, r.formerText(view))
	if len(r.unmet) > 0 {
		r.base.formerUnmet = then.unmetNeeds(r.base.ctx).errors
	}
	namesChange := func(in *config.Tree, text string) bool { return reach.NamesChange(r.base.Revision, in, text) }
	return c, &novelty.Base{Tree: then.input.Tree, Given: then.run.Given, NamesChange: namesChange}, nil
}
