package eval

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// chain evaluates a reference with its indexes, attributes and splats as one hop.
func (s *scope) chain(expr hclsyntax.Expression) (trace.Value, error) {
	value, err := s.link(expr, trace.Value{})
	if _, isReference := config.ChainRoot(expr).(*hclsyntax.ScopeTraversalExpr); err == nil && isReference {
		value = s.via(value, trace.Reference, expr, nil, false)
	}
	return value, err
}

// link evaluates part of a chain. Within a splat, item is the current element.
func (s *scope) link(expr hclsyntax.Expression, item trace.Value) (trace.Value, error) {
	switch expr := expr.(type) {
	case *hclsyntax.AnonSymbolExpr:
		return item, nil
	case *hclsyntax.ScopeTraversalExpr:
		value, rest, err := s.resolve(expr)
		if err != nil {
			return value, err
		}
		return follow(value, rest, expr)
	}
	operand := config.Operand(expr)
	if operand == nil {
		return s.eval(expr)
	}
	value, err := s.link(operand, item)
	if err != nil {
		return value, err
	}
	switch expr := expr.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		return follow(value, addr.PathOf(expr.Traversal), expr)
	case *hclsyntax.IndexExpr:
		return s.index(expr, value)
	default:
		elements, err := s.splat(expr.(*hclsyntax.SplatExpr), value)
		return elements.MarkedLike(value), err
	}
}

func follow(value trace.Value, path addr.Path, at hclsyntax.Expression) (trace.Value, error) {
	for _, key := range path {
		var ok bool
		if value, ok = value.Index(key); !ok {
			return value, invalid{at.Range()}
		}
	}
	return value, nil
}

// resolve finds the value that a reference starts from, and the rest of its path.
func (s *scope) resolve(expr *hclsyntax.ScopeTraversalExpr) (trace.Value, addr.Path, error) {
	path := addr.PathOf(expr.Traversal)
	if value, ok := s.lookup(path[0].Name()); ok {
		return value, path[1:], nil
	}
	symbol, rest, ok := addr.CutSymbol(path)
	if ok && s.template == 0 {
		if decl := s.Config.Decl(symbol); decl != nil && decl.Kind == addr.Call {
			value, rest := s.moduleReference(decl, rest)
			return value, rest, nil
		} else if decl != nil {
			return s.Value(decl), rest, nil
		}
		if value, ok := s.builtin(symbol.String()); ok {
			return trace.Plain(value), rest, nil
		}
	}
	return trace.Value{}, nil, invalid{expr.Range()}
}

func (s *scope) builtin(name string) (cty.Value, bool) {
	switch name {
	case "path.module":
		return cty.StringVal(s.Config.Dir), true
	case "path.root":
		return cty.StringVal("."), true
	case "path.cwd":
		dir, err := filepath.Abs(s.e.Tree.Dir)
		return cty.StringVal(filepath.ToSlash(dir)), err == nil
	case "terraform.workspace", "tofu.workspace":
		return cty.StringVal(s.e.evidence.Workspace), true
	case "terraform.applying", "tofu.applying":
		return cty.False, true
	}
	return cty.NilVal, false
}

// moduleReference evaluates only the output that path names, if it names one.
// Another output of the same module may well depend on this very reference.
func (m *Module) moduleReference(call *config.Decl, path addr.Path) (trace.Value, addr.Path) {
	expansion, key, rest := m.Expansion(call), addr.NoKey, path
	if call.Repetition() != nil && len(path) > 0 {
		key, rest = expansion.normalise(path[0]), path[1:]
	}
	if module := m.Config.Children[call.Name]; module != nil && len(rest) > 0 {
		if output := module.Decl(addr.Symbol{Kind: addr.Output, Name: rest[0].Name()}); output != nil {
			switch {
			case expansion.Has(key):
				return m.Child(call.Name, key).Value(output), rest[1:]
			case expansion.Has(addr.AnyKey):
				return expansion.collect(func(key addr.Key) trace.Value {
					return trace.Object(map[string]trace.Value{output.Name: m.Child(call.Name, key).Value(output)})
				}), path
			default:
				return trace.Plain(cty.EmptyObjectVal), path
			}
		}
	}
	return m.Value(call), path
}

func (s *scope) index(expr *hclsyntax.IndexExpr, collection trace.Value) (trace.Value, error) {
	key, err := s.eval(expr.Key)
	if err != nil {
		return key, err
	}
	if at, ok := addr.KeyOf(key.Value); ok {
		element, err := follow(collection, addr.Path{at}, expr)
		return element.MarkedLike(key), err
	}
	result, diags := hcl.Index(collection.Value, key.Value, nil)
	if diags.HasErrors() {
		return key, invalid{expr.Range()}
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		cause := s.via(key, trace.Lookup, expr.Key, expr, collection.IsKnown())
		return []trace.Need{cause.Need(trace.Whole), collection.Need(trace.Surface)}, collection.Pick(key)
	}).MarkedLike(collection, key), nil
}

func (s *scope) splat(expr *hclsyntax.SplatExpr, source trace.Value) (trace.Value, error) {
	isSequence := trace.ShapeOf(source.Type()) == trace.Sequence
	switch {
	case source.IsNull() && isSequence:
		return source, invalid{expr.Range()}
	case source.IsNull():
		return trace.Plain(cty.EmptyTupleVal), nil
	case !source.IsKnown():
		return s.unknownSplat(expr, source), nil
	case !isSequence:
		source = trace.Tuple([]trace.Value{source})
	}
	elements := trace.ValuesOf(source.Items())
	if err := s.e.spend(len(elements)*stepsPerItem, expr); err != nil {
		return source, err
	}
	for i := range elements {
		var err error
		if elements[i], err = s.link(expr.Each, elements[i]); err != nil {
			return source, err
		}
	}
	tuple := trace.Tuple(elements)
	if values := bare(elements); !source.Type().IsTupleType() && len(values) > 0 && cty.CanListVal(values) {
		return trace.Reshape(cty.ListVal(values), tuple, nil), nil
	}
	return tuple, nil
}

func (s *scope) unknownSplat(expr *hclsyntax.SplatExpr, source trace.Value) trace.Value {
	// HCL works out the type. It fails only on an index that needs our scope.
	result, err := s.run(expr, func(operands []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.SplatExpr{Source: operands[0], Each: expr.Each, Item: expr.Item}
	}, source.Value)
	if err != nil {
		result = cty.DynamicVal
	}
	return explain(result, func() ([]trace.Need, trace.Value) {
		items, cause := []trace.Item{{At: addr.IntKey(0), Value: source}}, source
		switch shape, likely := source.Shape(), source.Likely(); {
		case likely.IsNull():
			items = nil
		case shape == trace.Sequence || shape == trace.Shapeless && source.Type() == cty.DynamicPseudoType && !likely.Type().IsPrimitiveType():
			items = source.Items()
		}
		if source.Shape() != trace.Sequence && source.Need(trace.Surface).Tainted() {
			// Terraform may know that it is not null, which is all that it takes to wrap it.
			cause = source.Doubt()
		}
		for i := range items {
			items[i].Value = orBlameless(s.link(expr.Each, items[i].Value))
		}
		return []trace.Need{cause.Need(trace.Surface)}, trace.Collect(trace.Sequence, items)
	})
}

// orBlameless is for evaluation behind an unknown, where an error proves nothing.
func orBlameless(value trace.Value, err error) trace.Value {
	if err != nil {
		return trace.Plain(cty.DynamicVal)
	}
	return value
}
