package eval

import (
	"path/filepath"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// resolve finds the value that a reference starts from, and the rest of its path.
func (s *scope) resolve(expr *hclsyntax.ScopeTraversalExpr) (trace.Value, addr.Path, error) {
	if director := s.e.evidence.Director; director != nil && !s.idle {
		director.Read(expr)
	}
	path := addr.PathOf(expr.Traversal)
	if bound := s.lookup(path[0].Name()); bound != nil {
		value, rest := bound.read(path[1:])
		return value, rest, nil
	}
	if s.e.host != nil {
		return s.resolveHosted(expr.Range(), path)
	}
	symbol, rest, ok := addr.CutSymbol(path)
	if !ok || s.templateDepth > 0 {
		return trace.Value{}, nil, invalid{expr.Range()}
	}
	decl := s.Config.Decl(symbol)
	if decl != nil && decl.Kind == addr.Call {
		value, unread := s.moduleReference(decl, rest)
		return value, unread, nil
	}
	if decl != nil {
		return s.Value(decl), rest, nil
	}
	if s.e.evidence.Unstable.Directory && symbol.String() == "path.cwd" {
		return directory("path.cwd"), rest, nil
	}
	if value, ok := s.builtin(symbol.String()); ok {
		return trace.Plain(value), rest, nil
	}
	return trace.Value{}, nil, invalid{expr.Range()}
}

func (s *scope) builtin(name string) (cty.Value, bool) {
	switch name {
	case "path.module":
		return cty.StringVal(s.e.Tree.ModulePath(s.Config)), true
	case "path.root":
		return cty.StringVal("."), true
	case "path.cwd":
		dir, err := filepath.Abs(s.e.Tree.WorkDir())
		return cty.StringVal(filepath.ToSlash(dir)), err == nil
	case "terraform.workspace", "tofu.workspace":
		s.e.readWorkspace = true
		return cty.StringVal(s.e.evidence.Workspace), true
	case "terraform.applying", "tofu.applying":
		return cty.False, true
	}
	return cty.NilVal, false
}

// moduleReference evaluates only the output that path names, if it names one.
// Another output of the same module may well depend on this very reference.
func (m *Module) moduleReference(call *config.Decl, path addr.Path) (trace.Value, addr.Path) {
	expansion := m.Expansion(call)
	key := addr.NoKey
	rest := path
	if call.Repetition() != nil && len(path) > 0 {
		key = expansion.normalise(path[0])
		rest = path[1:]
	}
	output := namedOutput(m.Config.Children[call.Name], rest)
	switch {
	case output == nil:
		return m.Value(call), path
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

// namedOutput returns the output of module that path starts with, or nil.
func namedOutput(module *config.Module, path addr.Path) *config.Decl {
	if module == nil || len(path) == 0 {
		return nil
	}
	return module.Decl(addr.Symbol{Kind: addr.Output, Name: path[0].Name()})
}
