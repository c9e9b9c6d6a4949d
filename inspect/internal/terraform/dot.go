package terraform

import (
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

// parseDOT reads the output of `graph -draw-cycles`, given the cycles' members.
//
// Terraform draws a red ring through a component's members in no particular
// order. Some red edges are invented, and the others replace the real edge.
// Every member has a real edge to another and one from another, so a red edge
// is kept only if it is the sole candidate for either.
func parseDOT(text string, members []Node) (*Graph, error) {
	drawing, err := dot.ParseString(text)
	if err != nil {
		return nil, err
	}
	inCycle := map[Node]bool{}
	for _, member := range members {
		inCycle[member] = true
	}
	node := func(id string) Node {
		if name, err := strconv.Unquote(id); err == nil {
			id = name
		}
		id = strings.TrimPrefix(id, "[root] ")
		// The message names resources without this suffix.
		if bare := ParseNode(strings.TrimSuffix(id, " (expand)")); inCycle[bare] && bare.Addr.IsResource() {
			return bare
		}
		return ParseNode(id)
	}
	graph := &Graph{Edges: map[Node][]Node{}}
	var red [][2]Node
	leaving, entering := map[Node]int{}, map[Node]int{}
	for _, edge := range edgesIn(drawing.Graphs[0].Stmts) {
		from := node(edge.From.String())
		to := node(edge.To.Vertex.String())
		graph.add(from)
		graph.add(to)
		if inCycle[from] && inCycle[to] {
			leaving[from]++
			entering[to]++
		}
		if slices.ContainsFunc(edge.Attrs, isRed) {
			red = append(red, [2]Node{from, to})
		} else {
			graph.Edges[from] = append(graph.Edges[from], to)
		}
	}
	for _, edge := range red {
		if from, to := edge[0], edge[1]; leaving[from] == 1 || entering[to] == 1 {
			graph.Edges[from] = append(graph.Edges[from], to)
		} else {
			graph.Partial = true
		}
	}
	return graph, nil
}

func edgesIn(statements []ast.Stmt) []*ast.EdgeStmt {
	var edges []*ast.EdgeStmt
	for _, statement := range statements {
		switch statement := statement.(type) {
		case *ast.EdgeStmt:
			edges = append(edges, statement)
		case *ast.Subgraph:
			edges = append(edges, edgesIn(statement.Stmts)...)
		}
	}
	return edges
}

func isRed(attribute *ast.Attr) bool { return attribute.Key == "color" && attribute.Val == `"red"` }
