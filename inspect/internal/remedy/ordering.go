package remedy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// dropOrdering removes a depends_on entry that closes a loop, or that holds
// back the data sources of a whole module.
func dropOrdering(p *problem) []Remedy {
	var remedies []Remedy
	offer := func(entry hclsyntax.Expression, detail string) {
		list, ok := p.parent(entry).(*hclsyntax.TupleConsExpr)
		if !ok {
			return
		}
		i := slices.Index(list.Exprs, entry)
		removal := p.wholeLines(p.parent(list).Range())
		if line, alone := p.ownLine(entry); alone && len(list.Exprs) > 1 {
			removal = line
		} else if i > 0 {
			removal = between(list.Exprs[i-1].Range(), endOf(entry.Range()))
		} else if len(list.Exprs) > 1 {
			removal = between(startOf(entry.Range()), list.Exprs[1].Range())
		}
		remedies = append(remedies, Remedy{Fix: report.Fix{
			Title:  fmt.Sprintf("Remove %s from depends_on at %s", p.quote(entry), place(entry.Range())),
			Detail: detail,
			Cost:   "Whatever needs that order, and has no reference that gives it, needs a depends_on of its own.",
		}, Edits: []Edit{{removal, ""}}, DropsOrdering: true})
	}
	for _, edge := range p.references() {
		if edge.Kind == refgraph.DependsOn && !p.Component.Destroys {
			offer(edge.Ref.Expr, "References already order whatever reads its values; depends_on adds a wait for all the rest.")
		}
	}
	for _, hop := range p.waits() {
		if hop.Outer != nil && p.inModuleCall(hop) {
			offer(hop.Expr, "It holds back every data source in the module. Pass in an attribute instead, so that only the resources that use it wait.")
		}
	}
	return remedies
}

func (p *problem) inModuleCall(hop *trace.Hop) bool {
	return slices.ContainsFunc(p.ancestors(hop.Expr), func(node hclsyntax.Node) bool {
		block, ok := node.(*hclsyntax.Block)
		return ok && block.Type == "module"
	})
}

// maxReferences bounds the edges that rules look at, since some compare them all with each other.
const maxReferences = 200

// references lists the written edges of a cycle: those to cut, then the rest.
func (p *problem) references() []*refgraph.Edge {
	if p.Component == nil {
		return nil
	}
	edges := p.cut()
	for i := range p.Component.Edges {
		if edge := p.Component.Edges[i].Reference(); edge != nil && len(edges) < maxReferences && !slices.Contains(p.Component.Cut, i) {
			edges = append(edges, edge)
		}
	}
	return edges[:min(len(edges), maxReferences)]
}

func (p *problem) cut() []*refgraph.Edge {
	var edges []*refgraph.Edge
	for _, i := range p.Component.Cut {
		edges = append(edges, p.Component.Edges[i].Reference())
	}
	return edges
}

// ownLine returns the line of a list's entry, if the entry has it to itself.
func (p *problem) ownLine(entry hclsyntax.Expression) (hcl.Range, bool) {
	r := entry.Range()
	file := p.tree.File(r.Filename)
	alone := strings.TrimSuffix(strings.TrimSpace(file.Line(r.Start.Line)), ",") == p.text(entry)
	r.Start.Byte, _, _ = file.LineBounds(r.Start.Line)
	r.End.Byte, _, _ = file.LineBounds(r.Start.Line + 1)
	return r, alone
}
