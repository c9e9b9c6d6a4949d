package refgraph

import (
	"cmp"
	"path"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
)

// builder collects the edges of one node.
type builder struct {
	from   Node
	module *config.Module
	edges  []*Edge
}

func (b *builder) addAll(decl *config.Decl, tree *config.Tree) {
	m := b.module
	switch {
	case b.from.Role == Close:
		b.addContents(decl)
		return
	case b.from.Role == Validation:
		b.add(Checks, m, nil, decl.Conditions...)
	case decl.Kind == addr.Variable:
		if m.Call != nil {
			b.add(Reads, m.Parent, nil, m.Call.Body.Attr(decl.Name))
		}
	default:
		b.add(Reads, m, nil, decl.Count, decl.ForEach, decl.Lifecycle.Enabled, decl.Value)
		if decl.Kind != addr.Call {
			b.addBody(decl.Body)
		}
		b.add(DependsOn, m, nil, decl.DependsOn)
		b.add(Checks, m, nil, decl.Conditions...)
		b.add(Triggers, m, nil, decl.Lifecycle.ReplaceTriggeredBy)
		b.add(Provisions, m, nil, decl.Provisioning...)
	}
	if decl.IsResource() {
		b.addImports(tree.Root)
		if provider, ok := ProviderOf(m, decl); ok {
			b.edges = append(b.edges, &Edge{From: b.from, To: Node{Object: provider}, Kind: UsesProvider, Attr: decl.ProviderAttr, Scope: m})
		}
	}
	if m.Call != nil {
		b.imply(Inside, Node{Object: m.Parent.Addr.Object(m.Call.Symbol)})
	}
}

func (b *builder) imply(kind Kind, to Node) {
	b.edges = append(b.edges, &Edge{From: b.from, To: to, Kind: kind, Scope: b.module})
}

func (b *builder) addContents(call *config.Decl) {
	if child := b.module.Children[call.Name]; child != nil {
		for _, node := range nodesOf(child) {
			b.imply(Contains, node)
		}
	} else {
		// Whatever a module that is not installed holds, it has these inputs.
		b.addBody(call.Body)
	}
	b.imply(Contains, Node{Object: b.from.Object})
}

func (b *builder) addBody(body *config.Body) {
	for attr, within := range body.All() {
		b.add(Reads, b.module, within, attr)
	}
}

func (b *builder) addImports(root *config.Module) {
	for _, block := range root.Imports {
		if block.Target.Object() == b.from.Object {
			b.add(Imports, root, nil, block.ForEach, block.ID)
		}
	}
}

func (b *builder) add(kind Kind, scope *config.Module, within []*config.Block, attrs ...*config.Attr) {
	for _, attr := range attrs {
		if attr == nil {
			continue
		}
		for _, ref := range config.References(attr.Expr, within...) {
			for _, to := range Targets(scope, ref) {
				// A variable may check itself, and a provisioner or depends_on may name its own resource.
				if to != b.from || b.from.Role != Validation && kind != Provisions && kind != DependsOn {
					b.edges = append(b.edges, &Edge{b.from, to, kind, attr, within, ref, scope})
				}
			}
		}
	}
}

// Targets returns the nodes that a reference written in m waits for.
func Targets(m *config.Module, ref config.Reference) []Node {
	decl, object := m.Decl(ref.Symbol), m.Addr.Object(ref.Symbol)
	switch {
	case decl == nil || decl.Kind == addr.Output || decl.Kind == addr.Provider:
		return nil
	case decl.Kind == addr.Variable && len(decl.Conditions) > 0:
		return []Node{{object, Value}, {object, Validation}}
	case decl.Kind != addr.Call:
		return []Node{{object, Value}}
	}
	output := ref.Fixed
	if decl.Repetition() != nil && len(output) > 0 {
		output = output[1:]
	}
	child := m.Children[decl.Name]
	switch {
	case len(output) == 0:
		return []Node{{object, Close}}
	case child == nil:
		return []Node{{object, Value}}
	}
	symbol := addr.Symbol{Kind: addr.Output, Name: output[0].Name()}
	if child.Decl(symbol) == nil {
		return nil
	}
	return []Node{{child.Addr.Object(symbol), Value}}
}

// ProviderOf returns the provider block that configures a resource of m, if
// there is one: m's own, one passed in, or the default that m inherits.
func ProviderOf(m *config.Module, resource *config.Decl) (addr.Object, bool) {
	want := resource.Provider
	for ; m != nil; m = m.Parent {
		decl := m.Decl(want)
		if decl != nil && (m.Call == nil || len(decl.Body.Attrs)+len(decl.Body.Blocks) > 0) {
			return m.Addr.Object(want), true
		}
		if m.Call == nil {
			break
		}
		if passed, ok := m.Call.PassedProviders[want]; ok {
			want = passed
		} else if want.Name == "" {
			want.Type = localName(m.Parent, ProviderSource(m, want.Type))
		} else {
			break
		}
	}
	return addr.Object{}, false
}

// ProviderSource returns the namespace/type of the provider that m knows by a local name.
func ProviderSource(m *config.Module, name string) string {
	parts := strings.Split("hashicorp/"+strings.ToLower(cmp.Or(m.ProviderSources[name], name)), "/")
	return path.Join(parts[len(parts)-2:]...)
}

func localName(m *config.Module, source string) string {
	for name := range m.ProviderSources {
		if ProviderSource(m, name) == source {
			return name
		}
	}
	return path.Base(source)
}
