package eval

import (
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// FunctionName is the name of a call without the optional core:: prefix.
func FunctionName(call *hclsyntax.FunctionCallExpr) string {
	return strings.TrimPrefix(call.Name, "core::")
}

func (s *scope) call(expr *hclsyntax.FunctionCallExpr) (trace.Value, error) {
	name := FunctionName(expr)
	switch {
	case name == "try":
		return s.try(expr, expr.Args)
	case name == "can" && len(expr.Args) == 1:
		return s.can(expr), nil
	case name == "convert" && len(expr.Args) == 2:
		return s.convertCall(expr)
	}
	args, err := s.evalAll(expr.Args...)
	if err != nil {
		return trace.Value{}, err
	}
	if !expr.ExpandFinal {
		return s.apply(expr, args)
	}
	args, final := args[:len(args)-1:len(args)-1], args[len(args)-1]
	if final.IsKnown() {
		if final.IsNull() || trace.ShapeOf(final.Type()) != trace.Sequence {
			return final, invalid{expr.Range()}
		}
		return s.apply(expr, append(args, trace.ValuesOf(final.Items())...))
	}
	return trace.Veil(cty.DynamicVal, func() ([]trace.Need, trace.Value) {
		return []trace.Need{final.Need(trace.Surface)}, orBlameless(s.apply(expr, append(args, trace.ValuesOf(final.Items())...)))
	}), nil
}

func (s *scope) apply(expr *hclsyntax.FunctionCallExpr, args []trace.Value) (trace.Value, error) {
	name := FunctionName(expr)
	switch name {
	case "timestamp", "uuid", "bcrypt":
		return s.impure(expr, args), nil
	case "plantimestamp":
		return trace.Plain(s.e.timestamp()), nil
	case "templatefile", "templatestring":
		return s.render(expr, args)
	}
	if _, ok := s.e.functions.Functions[name]; !ok {
		return s.foreign(expr, args), nil
	}
	if value, ok := shortcut(name, args); ok {
		return value, nil
	}
	op := func(args []hclsyntax.Expression) hclsyntax.Expression {
		return &hclsyntax.FunctionCallExpr{Name: name, Args: args}
	}
	result, err := s.run(expr, op, bare(args)...)
	if err == nil {
		err = s.e.spend(size(result), expr)
	}
	if err != nil || !slices.ContainsFunc(args, trace.Value.Explained) || result.IsWhollyKnown() {
		return trace.Plain(result), err
	}
	if name == "sort" && s.e.evidence.Dialect.NoRefinements {
		result = cty.UnknownVal(result.Type())
	}
	if slices.Contains(conversions, name) {
		return trace.Reshape(result, args[0], s.turn(trace.Call, expr, nil)), nil
	}
	reasons := func() ([]trace.Need, trace.Value) { return trace.Wholly(args...), s.likely(expr, op, args) }
	if name == "startswith" {
		reasons = func() ([]trace.Need, trace.Value) { return comparisonCauses(args), s.likely(expr, op, args) }
	}
	if rule, ok := rules[name]; ok {
		if reasons = rule.explain(args); result.IsKnown() {
			_, model := reasons()
			return trace.Reshape(result, model, nil), nil
		}
	}
	value := explain(result, reasons)
	if !selectors[name] && slices.ContainsFunc(args, partlyKnown) {
		value = s.via(value, trace.Call, expr, nil, true)
	}
	return value, nil
}

// size counts large results as work, since collections and strings can double at every call.
func size(result cty.Value) int {
	result, _ = result.Unmark()
	switch {
	case !result.IsKnown() || result.IsNull():
		return 0
	case result.Type() == cty.String:
		return len(result.AsString()) / 64
	case trace.ShapeOf(result.Type()) == trace.Sequence:
		return result.LengthInt()
	default:
		return 0
	}
}

func partlyKnown(v trace.Value) bool { return v.Explained() && v.IsKnown() }

// shortcut reads one element, or the length, without cty's walk over the whole
// collection, which in a loop over that collection would take quadratic time.
func shortcut(name string, args []trace.Value) (trace.Value, bool) {
	if len(args) == 0 || !args[0].IsKnown() || args[0].IsNull() || args[0].IsMarked() || args[0].Type().IsSetType() {
		return trace.Value{}, false
	}
	collection, shape := args[0], trace.ShapeOf(args[0].Type())
	if name == "length" && len(args) == 1 && shape != trace.Shapeless {
		return trace.Plain(cty.NumberIntVal(int64(collection.LengthInt()))), true
	}
	if len(args) < 2 || args[1].IsMarked() {
		return trace.Value{}, false
	}
	key, known := addr.KeyOf(args[1].Value)
	position, isNumber := key.Int()
	switch {
	case known && name == "lookup" && shape == trace.Mapping:
		element, found := collection.Index(key)
		if !found && len(args) == 3 && collection.Type().IsObjectType() {
			return args[2], true
		}
		return element, found
	case known && name == "element" && shape == trace.Sequence && isNumber && position >= 0 && collection.LengthInt() > 0:
		return collection.Index(addr.IntKey(position % collection.LengthInt()))
	}
	return trace.Value{}, false
}

func (e *Evaluator) timestamp() cty.Value { return cty.StringVal(e.now.UTC().Format(time.RFC3339)) }

func (s *scope) impure(expr *hclsyntax.FunctionCallExpr, args []trace.Value) trace.Value {
	name, likely := FunctionName(expr), cty.NilVal
	if name == "timestamp" {
		likely = s.e.timestamp()
	}
	unknown := s.e.evidence.Dialect.result(cty.UnknownVal(cty.String).RefineNotNull())
	own := s.via(trace.Foreseen(trace.Origin{Kind: trace.Function, Name: name + "()"}, unknown, likely), trace.Call, expr, nil, false)
	if slices.ContainsFunc(args, trace.Value.Explained) {
		return trace.Veil(unknown, func() ([]trace.Need, trace.Value) { return trace.Wholly(args...), own })
	}
	return own
}

// foreign is the result of a function that only a provider, or a newer
// Terraform, can run. Unknown arguments probably make it unknown, but some
// such functions exist to do the opposite.
func (s *scope) foreign(expr *hclsyntax.FunctionCallExpr, args []trace.Value) trace.Value {
	result := s.via(unavailable(addr.Instance{}, expr.Name+"()", "is a function that tftrace cannot run", cty.DynamicPseudoType), trace.Call, expr, nil, false)
	for i := range args {
		args[i] = args[i].Doubt()
	}
	return trace.Because(cty.DynamicVal, trace.Wholly(append(args, result)...)...)
}

func (s *scope) convertCall(expr *hclsyntax.FunctionCallExpr) (trace.Value, error) {
	value, err := s.eval(expr.Args[0])
	ty, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr.Args[1])
	if err != nil || diags.HasErrors() {
		return value, invalid{expr.Range()}
	}
	converted := convertTo(value, ty, defaults, s.turn(trace.Call, expr, nil))
	if len(converted.Type().TestConformance(ty.WithoutOptionalAttributesDeep())) > 0 && !value.Explained() {
		return value, invalid{expr.Range()}
	}
	return converted, nil
}
