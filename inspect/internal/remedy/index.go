package remedy

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/config"
)

// index finds the way from a piece of source to what is around it.
type index struct {
	tree    *config.Tree
	modules map[string]*config.Module
	parents map[string]map[hclsyntax.Node]hclsyntax.Node
}

func newIndex(tree *config.Tree) *index {
	x := &index{tree, map[string]*config.Module{}, map[string]map[hclsyntax.Node]hclsyntax.Node{}}
	for _, m := range tree.Modules {
		if x.modules[m.Dir] == nil {
			x.modules[m.Dir] = m
		}
	}
	return x
}

// moduleAt returns a module whose directory holds r.
func (x *index) moduleAt(r hcl.Range) *config.Module {
	for dir := path.Dir(r.Filename); dir != path.Dir(dir); dir = path.Dir(dir) {
		if m := x.modules[dir]; m != nil {
			return m
		}
	}
	return x.tree.Root
}

// installed reports whether a range lies in code that init downloaded.
func (x *index) installed(r hcl.Range) bool { return x.moduleAt(r).Installed }

// ancestors lists the nodes around node, innermost first.
func (x *index) ancestors(node hclsyntax.Node) []hclsyntax.Node {
	name := node.Range().Filename
	if file := x.tree.File(name); file != nil && file.Body != nil && x.parents[name] == nil {
		x.parents[name] = map[hclsyntax.Node]hclsyntax.Node{}
		_ = hclsyntax.Walk(file.Body, &parentWalker{parents: x.parents[name], open: []hclsyntax.Node{nil}})
	}
	var found []hclsyntax.Node
	for node = x.parents[name][node]; node != nil; node = x.parents[name][node] {
		found = append(found, node)
	}
	return found
}

// parent returns the node around node, looking past parentheses, or nil.
func (x *index) parent(node hclsyntax.Node) hclsyntax.Node {
	for _, outer := range x.ancestors(node) {
		if _, ok := outer.(*hclsyntax.ParenthesesExpr); !ok {
			return outer
		}
	}
	return nil
}

type parentWalker struct {
	parents map[hclsyntax.Node]hclsyntax.Node
	open    []hclsyntax.Node
}

func (w *parentWalker) Enter(node hclsyntax.Node) hcl.Diagnostics {
	parent := w.open[len(w.open)-1]
	switch node.(type) {
	case hclsyntax.Attributes, hclsyntax.Blocks, hclsyntax.ChildScope:
		// These lists and scopes cannot be map keys, and no rule looks for them.
		node = parent
	default:
		w.parents[node] = parent
	}
	w.open = append(w.open, node)
	return nil
}

func (w *parentWalker) Exit(hclsyntax.Node) hcl.Diagnostics {
	w.open = w.open[:len(w.open)-1]
	return nil
}

// callsOf lists every call of a module's directory.
func (x *index) callsOf(module *config.Module) []*config.Module {
	return slices.DeleteFunc(slices.Clone(x.tree.Modules), func(m *config.Module) bool { return m.Content != module.Content || m.Call == nil })
}
