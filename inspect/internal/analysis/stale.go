package analysis

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/plan"
)

// NoticeStalePlan warns if the checkout is not what was planned, as far as the
// plan shows its configuration: blocks, references and constants, but no locals.
func (r *Result) NoticeStalePlan() {
	if p := r.Evidence.Plan; p != nil && p.Config != nil {
		if changed := changedSince(p.Config, r.Tree.Root); len(changed) > 0 {
			slices.Sort(changed)
			r.Notice("The checkout no longer matches the plan: " + List(changed, 3) + " changed. Traces may be wrong; check out the revision that was planned.")
		}
	}
}

func changedSince(planned *tfjson.ConfigModule, m *config.Module) []string {
	blocks := map[addr.Symbol]map[string]*tfjson.Expression{}
	with := func(arguments map[string]*tfjson.Expression, count, forEach *tfjson.Expression) map[string]*tfjson.Expression {
		all := map[string]*tfjson.Expression{"count": count, "for_each": forEach}
		maps.Copy(all, arguments)
		return all
	}
	var changed []string
	for _, resource := range planned.Resources {
		if at, err := addr.ParseInstance(resource.Address); err == nil {
			blocks[at.Symbol] = with(resource.Expressions, resource.CountExpression, resource.ForEachExpression)
		}
	}
	for name, output := range planned.Outputs {
		blocks[addr.Symbol{Kind: addr.Output, Name: name}] = map[string]*tfjson.Expression{"value": output.Expression}
	}
	for name, call := range planned.ModuleCalls {
		blocks[addr.Symbol{Kind: addr.Call, Name: name}] = with(call.Expressions, call.CountExpression, call.ForEachExpression)
		if child := m.Children[name]; child != nil && call.Module != nil {
			changed = append(changed, changedSince(call.Module, child)...)
		}
	}
	for _, decl := range m.Decls {
		arguments, wasPlanned := blocks[decl.Symbol]
		shown := decl.Kind == addr.Managed || decl.Kind == addr.Data || decl.Kind == addr.Call || decl.Kind == addr.Output
		if delete(blocks, decl.Symbol); shown && (!wasPlanned || !sameArguments(decl, arguments)) {
			changed = append(changed, m.Addr.Object(decl.Symbol).String())
		}
	}
	for symbol := range blocks {
		changed = append(changed, m.Addr.Object(symbol).String())
	}
	return changed
}

func sameArguments(decl *config.Decl, planned map[string]*tfjson.Expression) bool {
	attrs := map[string]*config.Attr{"count": decl.Count, "for_each": decl.ForEach}
	if decl.Body == nil {
		attrs["value"] = decl.Value
	} else {
		for _, attr := range decl.Body.Attrs {
			attrs[attr.Name] = attr
		}
		// Some providers' blocks, such as ingress, are planned as one argument.
		for _, block := range decl.Body.Blocks {
			delete(planned, block.Type)
		}
	}
	for name, expression := range planned {
		if expression != nil && expression.ExpressionData != nil && attrs[name] == nil && len(expression.References) > 0 {
			return false
		}
	}
	for name, attr := range attrs {
		expression := planned[name]
		if attr == nil || expression != nil && (expression.ExpressionData == nil || expression.NestedBlocks != nil) {
			continue
		}
		if expression == nil && len(config.References(attr.Expr)) > 0 || expression != nil && !sameExpression(attr, expression) {
			return false
		}
	}
	return true
}

func sameExpression(attr *config.Attr, planned *tfjson.Expression) bool {
	if was, isText := plan.ConstantText(planned); isText {
		now, ok := config.StaticString(attr.Expr)
		return ok && now == was
	}
	all := strings.Join(planned.References, " ")
	unmentioned := func(key addr.Key) bool {
		return key.IsName() && hclsyntax.ValidIdentifier(key.Name()) && !strings.Contains(all, key.Name())
	}
	ours, theirs := map[addr.Symbol]bool{}, map[addr.Symbol]bool{}
	for _, ref := range config.References(attr.Expr) {
		if ours[ref.Symbol] = true; slices.ContainsFunc(ref.Fixed, unmentioned) {
			return false
		}
	}
	for _, reference := range planned.References {
		names := strings.FieldsFunc(reference, func(c rune) bool { return c == '.' || c == '[' })
		var path addr.Path
		for _, name := range names {
			path = append(path, addr.StringKey(name))
		}
		if symbol, _, ok := addr.CutSymbol(path); ok && !config.IsBuiltinName(names[0]) {
			theirs[symbol] = true
		}
	}
	return maps.Equal(ours, theirs)
}
