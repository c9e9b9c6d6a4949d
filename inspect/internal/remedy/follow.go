package remedy

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
)

// flow follows a reshaped collection through branches, locals, outputs and inputs, so that every use keeps its meaning.
type flow struct {
	*problem
	reshaping
	edits []Edit
	// seen holds the expressions that have the new form, and joined the others that take the same way.
	seen   map[hclsyntax.Node]bool
	joined []hclsyntax.Expression
	// blocks are those whose for_each gets the collection.
	blocks []*config.Decl
	failed bool
}

// follow completes the edits that reshape expr. It reports false if some use cannot keep its meaning.
func (p *problem) follow(expr hclsyntax.Expression, own []Edit, shape reshaping) ([]Edit, bool) {
	f := &flow{problem: p, reshaping: shape, edits: slices.Clone(own), seen: map[hclsyntax.Node]bool{}}
	if carried := f.onward(expr); !carried || len(f.blocks) == 0 {
		_, isArgument := p.parent(expr).(*hclsyntax.Attribute)
		f.failed = f.failed || !carried && isArgument
		// It reaches the block through some operation. Whether that minds is for the proof to say.
		f.blocks = append(f.blocks, p.Decl)
	}
	f.addTwins(own)
	mixed := false
	for _, other := range f.joined {
		switch {
		case f.seen[other] || isNull(other):
		case isEmpty(other):
			f.edits = append(f.edits, Edit{other.Range(), "{}"})
		case f.adapt != nil:
			f.edits = append(f.edits, f.adapt(p, other)...)
		default:
			mixed = true
		}
	}
	if mixed {
		f.oldKey = ""
	}
	f.rewriteBodies()
	return f.edits, !f.failed
}

// onward follows expr to what is around it, and reports whether that takes the new form.
func (f *flow) onward(expr hclsyntax.Expression) bool {
	if f.seen[expr] {
		return true
	}
	f.seen[expr] = true
	switch outer := f.parent(expr).(type) {
	case *hclsyntax.TemplateWrapExpr:
		return f.onward(outer)
	case *hclsyntax.ConditionalExpr:
		f.carry(outer, outer.TrueResult, outer.FalseResult)
		return true
	case *hclsyntax.Attribute:
		return f.assigned(outer)
	}
	if merge := f.mergeAround(expr); merge != nil {
		if !merge.ExpandFinal {
			f.join(merge.Args...)
		} else {
			f.join(merge.Args[:len(merge.Args)-1]...)
		}
		f.carry(merge)
		return true
	}
	return false
}

// carry goes on from an expression that has the new form, once its parts have it too.
func (f *flow) carry(expr hclsyntax.Expression, parts ...hclsyntax.Expression) {
	f.join(parts...)
	if !f.onward(expr) && f.restore != nil {
		f.edits = append(f.edits, f.restore(expr)...)
	}
}

func (f *flow) join(others ...hclsyntax.Expression) {
	for _, other := range others {
		if other = config.Unwrap(other); !slices.Contains(f.joined, other) {
			f.joined = append(f.joined, other)
		}
	}
}

// mergeAround finds the call in merge(expr, ...) or merge([for ... : expr]...).
func (f *flow) mergeAround(expr hclsyntax.Expression) *hclsyntax.FunctionCallExpr {
	for inner := hclsyntax.Node(expr); ; inner = f.parent(inner) {
		switch outer := f.parent(inner).(type) {
		case *hclsyntax.ForExpr:
			if outer.KeyExpr != nil || hclsyntax.Node(config.Unwrap(outer.ValExpr)) != inner {
				return nil
			}
		case *hclsyntax.FunctionCallExpr:
			if outer.Name == "merge" {
				return outer
			} else if outer.Name != "flatten" {
				return nil
			}
		default:
			return nil
		}
	}
}

func (f *flow) assigned(attr *config.Attr) bool {
	module := f.moduleAt(attr.SrcRange)
	for _, decl := range module.Decls {
		switch {
		case !decl.Extent.Overlaps(attr.SrcRange):
		case decl.ForEach != nil && decl.ForEach.SrcRange == attr.SrcRange:
			f.blocks = append(f.blocks, decl)
			return true
		case decl.Kind == addr.Local:
			f.readers(module, decl.Symbol, "")
			return true
		case decl.Kind == addr.Output && module.Parent != nil:
			for _, m := range f.callsOf(module) {
				f.readers(m.Parent, m.Call.Symbol, decl.Name)
			}
			return true
		case decl.Kind == addr.Call && module.Children[decl.Name] != nil:
			return f.passed(module.Children[decl.Name], attr.Name)
		}
	}
	return false
}

// passed follows the collection into a module, whose other callers must then give the same form.
func (f *flow) passed(module *config.Module, name string) bool {
	variable := module.Decl(addr.Symbol{Kind: addr.Variable, Name: name})
	if variable == nil || module.Installed {
		return false
	}
	if attr := variable.Constraint.Attr; attr != nil && f.retype != nil && f.text(attr.Expr) != "any" {
		constraint := callTo(attr.Expr, "set", "map")
		if constraint == nil || f.retype(constraint) == nil {
			return false
		}
		f.edits = append(f.edits, f.retype(constraint)...)
	}
	if variable.Value != nil {
		// A default cannot call functions, so only an empty one can change its form.
		f.failed = f.failed || f.adapt != nil && !isEmpty(variable.Value.Expr) && !isNull(variable.Value.Expr)
		f.join(variable.Value.Expr)
	}
	for _, m := range f.callsOf(module) {
		if given := m.Call.Body.Attr(name); given != nil {
			f.join(given.Expr)
		}
	}
	f.readers(module, variable.Symbol, "")
	return true
}

// readers follows the references to a symbol, or to one output of a module call.
func (f *flow) readers(module *config.Module, symbol addr.Symbol, output string) {
	for _, ref := range referencesTo(module, symbol) {
		path := ref.Path
		if output != "" {
			if path = ref.Attribute(module.Decl(symbol)); len(path) == 0 || path[0].Name() != output {
				continue
			}
			path = path[1:]
		}
		if len(path) == 0 {
			f.carry(ref.Expr)
		} else {
			f.failed = true
		}
	}
}

// isEmpty recognises [], {} and toset([]).
func isEmpty(expr hclsyntax.Expression) bool {
	if call := callTo(expr, "toset", "tomap"); call != nil && len(call.Args) == 1 {
		return isEmpty(call.Args[0])
	}
	list, isList := expr.(*hclsyntax.TupleConsExpr)
	object, isObject := expr.(*hclsyntax.ObjectConsExpr)
	return isList && len(list.Exprs) == 0 || isObject && len(object.Items) == 0
}
