// Package cycle finds the loops in a configuration, and the fewest references
// to remove.
//
// Terraform's message lists a component in no useful order, so loops come from
// our own reference graph. Only those through destroy steps come from Terraform's.
package cycle

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
)

// Component is a set of steps that all wait for each other.
type Component struct {
	// Destroys is set when the loop needs destroy steps.
	Destroys bool
	// Steps are those that Terraform would name.
	Steps []Step
	Edges []Edge
	// Loop and Cut index Edges. Loop is a shortest one, and starts within Cut.
	Loop, Cut []int
}

// Step is a node of either graph.
type Step struct {
	refgraph.Node
	// Instance is set for a step on one resource instance.
	Instance addr.Instance
	Destroy  bool
	// Name is set for a step that has no address.
	Name string
}

// Address names what the step works on.
func (s Step) Address() string {
	if s.Instance.Kind != 0 {
		return s.Instance.String()
	}
	return cmp.Or(s.Name, s.Object.String())
}

func (s Step) String() string {
	switch {
	case s.Destroy:
		return s.Address() + " (destroy)"
	case s.Role != refgraph.Value:
		return s.Node.String()
	default:
		return s.Address()
	}
}

// Edge says that From waits for To.
type Edge struct {
	From, To Step
	// Route holds the references behind the edge. Around a destroy step they may
	// run the other way, and may be none: the state then holds the dependency.
	Route []*refgraph.Edge
	// Setting is the create_before_destroy that turns the edge around, if any.
	Setting *hcl.Range
	Note    string
}

// Reference returns the reference behind the edge that is best to remove, or nil.
func (e *Edge) Reference() *refgraph.Edge {
	var best *refgraph.Edge
	for _, link := range e.Route {
		if link.Written() && (best == nil || cost(link) < cost(best)) {
			best = link
		}
	}
	return best
}

// Members lists the resources, data sources, locals and providers.
func (c *Component) Members() []string {
	members := []string{}
	for _, step := range c.Steps {
		if step.IsResource() || step.Kind == addr.Local || step.Kind == addr.Provider {
			members = append(members, step.Address())
		}
	}
	slices.Sort(members)
	return slices.Compact(members)
}

// Has reports whether a step of the component works on object.
func (c *Component) Has(object addr.Object) bool {
	return slices.ContainsFunc(c.Steps, func(s Step) bool { return s.Object == object })
}

// Find returns the cycles of the configuration, in source order.
func Find(g *refgraph.Graph) []*Component {
	nodes, directed := g.Nodes(), simple.NewDirectedGraph()
	ids := make(map[refgraph.Node]simple.Node, len(nodes))
	for i, node := range nodes {
		ids[node] = simple.Node(i)
		directed.AddNode(ids[node])
	}
	for _, node := range nodes {
		for _, edge := range g.From(node) {
			if edge.To != node {
				directed.SetEdge(simple.Edge{F: ids[node], T: ids[edge.To]})
			}
		}
	}
	group := make([]int, len(nodes))
	for n, members := range topo.TarjanSCC(directed) {
		for _, member := range members {
			group[member.ID()] = n
		}
	}
	var components []*Component
	byGroup := map[int]*Component{}
	for i, node := range nodes {
		var edges []Edge
		for _, edge := range g.From(node) {
			if group[ids[edge.To]] == group[i] {
				edges = append(edges, Edge{From: Step{Node: node}, To: Step{Node: edge.To}, Route: []*refgraph.Edge{edge}, Note: noteOn(edge)})
			}
		}
		if edges == nil {
			continue
		}
		c := byGroup[group[i]]
		if c == nil {
			c = &Component{}
			byGroup[group[i]], components = c, append(components, c)
		}
		c.Steps, c.Edges = append(c.Steps, Step{Node: node}), append(c.Edges, edges...)
	}
	for _, c := range components {
		c.solve()
	}
	return components
}

func noteOn(edge *refgraph.Edge) string {
	switch {
	case edge.Kind == refgraph.Inside:
		return "everything in a module waits for the call's count, for_each and depends_on"
	case edge.Kind == refgraph.Contains:
		return "a module is done only when everything in it is"
	case edge.Kind == refgraph.UsesProvider:
		return "a resource waits for its provider to be configured"
	case edge.To.Role == refgraph.Close && edge.Kind == refgraph.DependsOn:
		return "depends_on waits for everything in the module"
	case edge.To.Role == refgraph.Close:
		return "no single output is spelled out here, so this waits for everything in the module"
	case edge.To.Role == refgraph.Validation:
		return "a variable is ready only after its validation"
	case edge.From == edge.To && edge.Scope.Decl(edge.To.Symbol).Repetition() != nil:
		return "a reference to one instance waits for the whole block, itself included"
	case edge.Kind == refgraph.Checks && edge.From.IsResource():
		return "conditions count as dependencies"
	default:
		return ""
	}
}
