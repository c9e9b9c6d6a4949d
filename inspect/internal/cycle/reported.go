package cycle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// StepOf translates a node of Terraform's graph.
func StepOf(tree *config.Tree, node terraform.Node) Step {
	step := Step{Node: refgraph.Node{Object: node.Addr.Object()}}
	step.Destroy = node.Role == terraform.Destroy || node.Role == terraform.DestroyDeposed
	switch {
	case node.Addr.Kind == 0:
		step.Name = node.Name
	case node.Addr.IsResource() && node.Role != terraform.Expand:
		step.Instance = node.Addr
	case node.Role == terraform.Close:
		step.Role = refgraph.Close
	case node.Role == terraform.Validation:
		step.Role = refgraph.Validation
	}
	if m := tree.Module(step.Module); m != nil && step.Kind == addr.Provider {
		for _, decl := range m.Decls {
			if decl.Kind == addr.Provider && decl.Name == step.Symbol.Name &&
				strings.HasSuffix("/"+node.ProviderSource, "/"+refgraph.ProviderSource(m, decl.Type)) {
				step.Symbol = decl.Symbol
			}
		}
	}
	return step
}

// maxGuessedSteps bounds the pairs of steps that are tried without Terraform's graph.
const maxGuessedSteps = 500

// Reported explains a cycle that the configuration alone does not have. Without
// Terraform's graph, it has only the edges that the source shows.
func Reported(tree *config.Tree, g *refgraph.Graph, nodes []terraform.Node, theirs *terraform.Graph) *Component {
	return reported(tree, g, nodes, theirs, false)
}

// ReportedByDestroy is Reported for a destroy plan, whose steps Terraform 1.9 and older name as if they created.
func ReportedByDestroy(tree *config.Tree, g *refgraph.Graph, nodes []terraform.Node, theirs *terraform.Graph) *Component {
	return reported(tree, g, nodes, theirs, true)
}

func reported(tree *config.Tree, g *refgraph.Graph, nodes []terraform.Node, theirs *terraform.Graph, destroying bool) *Component {
	c, l := &Component{}, labeller{tree, g, map[addr.Object]map[addr.Object][]*refgraph.Edge{}}
	steps := map[terraform.Node]Step{}
	for _, node := range nodes {
		step := StepOf(tree, node)
		step.Destroy = step.Destroy || destroying && step.Instance.Kind == addr.Managed
		steps[node], c.Steps, c.Destroys = step, append(c.Steps, step), c.Destroys || step.Destroy
	}
	slices.SortFunc(c.Steps, func(a, b Step) int { return strings.Compare(a.String(), b.String()) })
	c.Steps = slices.Compact(c.Steps)
	waits := map[Step][]Step{}
	if theirs != nil {
		for _, from := range nodes {
			for _, to := range theirs.Edges[from] {
				if step, inside := steps[to]; inside {
					waits[steps[from]] = append(waits[steps[from]], step)
				}
			}
		}
	}
	for _, from := range c.Steps {
		targets := waits[from]
		if len(waits) == 0 && len(c.Steps) <= maxGuessedSteps {
			targets = c.Steps
		}
		slices.SortFunc(targets, func(a, b Step) int { return strings.Compare(a.String(), b.String()) })
		for _, to := range slices.Compact(targets) {
			if edge, shown := l.label(from, to); from != to && (shown || len(waits) > 0) {
				c.Edges = append(c.Edges, edge)
			}
		}
	}
	c.solve()
	return c
}

type labeller struct {
	tree   *config.Tree
	graph  *refgraph.Graph
	routes map[addr.Object]map[addr.Object][]*refgraph.Edge
}

// route returns the references by which one object needs another, with no resource between.
func (l labeller) route(from, to addr.Object) []*refgraph.Edge {
	if l.routes[from] == nil {
		l.routes[from] = map[addr.Object][]*refgraph.Edge{}
		passes := func(r *refgraph.Route) bool { return r.To.Kind != addr.Managed && r.To.Kind != addr.Provider }
		for _, route := range l.graph.Reach(l.graph.From(refgraph.Node{Object: from}), passes) {
			if l.routes[from][route.To.Object] == nil {
				l.routes[from][route.To.Object] = route.Edges()
			}
		}
	}
	return l.routes[from][to]
}

// label explains why from waits for to, and reports whether the source alone shows that it does.
func (l labeller) label(from, to Step) (Edge, bool) {
	edge := Edge{From: from, To: to}
	forward, backward := l.route(from.Object, to.Object), l.route(to.Object, from.Object)
	switch same := from.Object == to.Object; {
	case same && from.Destroy == to.Destroy:
		edge.Note = "an instance waits for its block's instances to be determined"
		return edge, from.Instance.Kind != 0 && to.Instance.Kind == 0
	case same && to.Destroy:
		edge.Note = "a replacement destroys the old object before it creates the new one"
		return edge, from.Instance == to.Instance && l.createsFirst(from.Object) == nil
	case same:
		edge.Setting, edge.Note = l.createsFirst(from.Object), "create_before_destroy keeps the old object until the new one exists"
		return edge, from.Instance == to.Instance && edge.Setting != nil
	case to.Kind == addr.Provider:
		edge.Route, edge.Note = forward, "a resource needs its provider, even to be destroyed"
		return edge, forward != nil
	case from.Kind == addr.Provider && from.Role == refgraph.Close:
		edge.Note = "a provider stays open until its resources are done"
		return edge, false
	case from.Destroy && to.Destroy:
		edge.Route, edge.Note = backward, dependency(to, from, backward)+", and destroying runs in reverse"
		return edge, backward != nil
	case from.Destroy:
		edge.Setting = l.createsFirst(from.Object)
		edge.Note = fmt.Sprintf("%s is under create_before_destroy, its own or a dependent's, so it is destroyed only after related changes", from.Address())
		if edge.Setting == nil && l.tree.Decl(from.Object) == nil {
			edge.Note = fmt.Sprintf("the state holds create_before_destroy for %s, so it is destroyed only after related changes", from.Address())
		}
		return edge, false
	case to.Destroy && forward == nil:
		edge.Route, edge.Note = backward, "related objects are destroyed first: "+dependency(to, from, backward)
		if backward == nil {
			edge.Note = "related objects are destroyed first, and the state holds a dependency between these two"
		}
		return edge, false
	case to.Destroy:
		edge.Route, edge.Note = forward, "related objects are destroyed first: "+dependency(from, to, forward)
		return edge, false
	case forward == nil:
		edge.Note = "Terraform orders these steps, though no reference in the source does"
	case len(forward) == 1:
		edge.Note = noteOn(forward[0])
	}
	edge.Route = forward
	return edge, forward != nil
}

func dependency(of, on Step, route []*refgraph.Edge) string {
	if route == nil {
		return fmt.Sprintf("the state holds that %s depends on %s", of.Address(), on.Address())
	}
	return fmt.Sprintf("%s depends on %s here", of.Address(), on.Address())
}

func (l labeller) createsFirst(resource addr.Object) *hcl.Range {
	if decl := l.tree.Decl(resource); decl != nil && decl.Lifecycle.CreateBeforeDestroy != nil {
		return &decl.Lifecycle.CreateBeforeDestroy.SrcRange
	}
	return nil
}
