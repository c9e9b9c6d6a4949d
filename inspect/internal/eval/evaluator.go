// Package eval computes what each expression is worth while planning, with the
// reasons for whatever is unknown.
//
// It walks the syntax tree itself, to carry those reasons, but leaves each
// single operation to HCL and cty, so its results are Terraform's. Values are
// computed when first asked for, once per module instance. Resources take their
// values from the plan, and are predicted where it has none. Whatever Terraform
// may know and we do not is unknown with an Unavailable origin, and is never blamed.
package eval

import (
	"cmp"
	"iter"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/funcs"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/schema"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Evidence is what is known beyond the source. Its zero value describes a
// first deployment, with no variable set.
type Evidence struct {
	Plan    *plan.Plan
	Schemas *schema.Set
	Calls   *Calls
	// Inputs are the root variables that were given.
	Inputs map[string]cty.Value
	// DistrustInputs makes every root variable unavailable, for a run whose own
	// values were evidently not the ones we have.
	DistrustInputs bool
	// OpaqueArguments supposes that an argument with an unknown part comes back from
	// its provider wholly unknown, as a set's length and many providers' maps do.
	OpaqueArguments bool
	History         History
	Unstable        Unstable
	Workspace       string
	Dialect         Dialect
	// Time is that of a plan which does not record its own. By default it is now.
	Time time.Time
	// Done, once closed, ends evaluation as a limit would.
	Done     <-chan struct{}
	Oracle   Oracle
	Director Director
	Editor   Editor
}

// Evaluator evaluates one configuration against one set of evidence. It is not
// safe for concurrent use.
type Evaluator struct {
	trace.Finder
	Tree  *config.Tree
	Graph *refgraph.Graph

	evidence  Evidence
	now       time.Time
	functions *hcl.EvalContext
	host      Host
	root      *Module
	names     map[hclsyntax.Expression][]string
	templates map[string]hclsyntax.Expression
	waits     map[addr.Object][][]*refgraph.Route
	types     map[*config.Decl]resourceType
	lastCalls map[*hclsyntax.FunctionCallExpr]unknownCall
	gaps      map[addr.Object]bool
	// joinedKeys are the instances of the blocks that forks have expanded.
	joinedKeys map[addr.Instance][]addr.Key

	steps, instances int
	depth            int
	loan             *loan
	limit            error
	lackedSchema     bool
	readWorkspace    bool
}

// New prepares to evaluate tree.
func New(tree *config.Tree, graph *refgraph.Graph, evidence Evidence) *Evaluator {
	e := &Evaluator{
		Tree:      tree,
		Graph:     graph,
		evidence:  evidence,
		now:       cmp.Or(evidence.Time, time.Now()),
		functions: &hcl.EvalContext{Functions: evidence.Dialect.functions(filesOf(tree))},
		names:     map[hclsyntax.Expression][]string{},
		templates: map[string]hclsyntax.Expression{},
		waits:     map[addr.Object][][]*refgraph.Route{},
		types:     map[*config.Decl]resourceType{},
		lastCalls: map[*hclsyntax.FunctionCallExpr]unknownCall{},
		gaps:      map[addr.Object]bool{},
	}
	if evidence.Plan != nil && !evidence.Plan.Time.IsZero() {
		e.now = evidence.Plan.Time
	}
	e.root = e.newModule(tree.Root, addr.ModuleInstance{}, nil)
	return e
}

func filesOf(tree *config.Tree) funcs.Files {
	base, over := tree.Layers()
	return funcs.Files{FS: tree.FS(), BaseDir: base, Over: over}
}

// Gaps returns the variables without a value and the unread data sources that
// evaluation has met.
func (e *Evaluator) Gaps() map[addr.Object]bool { return e.gaps }

// LackedSchema reports whether evaluation has met a resource without a schema.
func (e *Evaluator) LackedSchema() bool { return e.lackedSchema }

// Module returns a module instance, or nil if its source is not at hand.
func (e *Evaluator) Module(at addr.ModuleInstance) *Module {
	m := e.root
	for _, call := range at.Calls() {
		m = m.Child(call.Name, call.Key)
		if m == nil {
			break
		}
	}
	return m
}

// Modules yields every module instance, callers first.
func (e *Evaluator) Modules() iter.Seq[*Module] {
	return func(yield func(*Module) bool) { e.root.walk(yield) }
}

func (m *Module) walk(yield func(*Module) bool) bool {
	if !yield(m) {
		return false
	}
	for _, decl := range m.Config.Decls {
		if decl.Kind != addr.Call || m.Config.Children[decl.Name] == nil {
			continue
		}
		for _, key := range m.Expansion(decl).Keys {
			if !m.Child(decl.Name, key).walk(yield) {
				return false
			}
		}
	}
	return true
}

// InstancesOf returns the instances of one module, expanding no other.
func (e *Evaluator) InstancesOf(module *config.Module) []*Module {
	if module.Parent == nil {
		return []*Module{e.root}
	}
	var instances []*Module
	for _, parent := range e.InstancesOf(module.Parent) {
		for _, key := range parent.Expansion(module.Call).Keys {
			instances = append(instances, parent.Child(module.Call.Name, key))
		}
	}
	return instances
}
