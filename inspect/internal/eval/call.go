package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/config"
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
		return s.can(expr)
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
	return s.applyExpanded(expr, args)
}

// applyExpanded is apply for a call whose final argument is followed by "...".
func (s *scope) applyExpanded(expr *hclsyntax.FunctionCallExpr, args []trace.Value) (trace.Value, error) {
	last := len(args) - 1
	final := args[last]
	apply := func() (trace.Value, error) {
		return s.apply(expr, slices.Concat(args[:last], trace.ValuesOf(final.Items())))
	}
	if !final.IsKnown() {
		return trace.Veil(cty.DynamicVal, func() ([]trace.Need, trace.Value) {
			return []trace.Need{final.Need(trace.Surface)}, orBlameless(apply())
		}).MarkedLike(args...), nil
	}
	if final.IsNull() || trace.ShapeOf(final.Type()) != trace.Sequence {
		return final, invalid{expr.Range()}
	}
	return apply()
}

func (s *scope) apply(expr *hclsyntax.FunctionCallExpr, args []trace.Value) (trace.Value, error) {
	result, err := s.invoke(expr, args)
	return s.e.consult(FunctionName(expr), args, result, err)
}

func (s *scope) invoke(expr *hclsyntax.FunctionCallExpr, args []trace.Value) (trace.Value, error) {
	if value, ok := s.unstableCall(expr, args); ok {
		return value, nil
	}
	name := FunctionName(expr)
	if own := s.e.hostFunction(name); own != nil {
		return s.callHosted(own, expr, args)
	}
	switch name {
	case "timestamp", "uuid", "bcrypt":
		if !validImpure(name, args) {
			return trace.Value{}, invalid{expr.Range()}
		}
		return s.impure(expr, args).MarkedLike(args...), nil
	case "plantimestamp":
		if len(args) > 0 {
			return trace.Value{}, invalid{expr.Range()}
		}
		return trace.Plain(s.e.PlanTime()), nil
	case "templatefile", "templatestring":
		return s.render(expr, args)
	case "provider::terraform::decode_tfvars":
		if len(args) == 1 && isPresent(args[0]) && args[0].Type() == cty.String {
			return s.decodeVariables(expr, args[0])
		}
	}
	if _, ok := s.e.functions.Functions[name]; !ok {
		return s.foreign(expr, args).MarkedLike(args...), nil
	}
	if value, ok := shortcut(name, args); ok {
		return value, nil
	}
	if name == "merge" && mergeToObject(args) {
		return s.mergeObjects(expr, args)
	}
	if value, ok := s.sliceOfUnavailable(name, args); ok {
		return value, nil
	}
	if name == "toset" && len(args) == 1 && crowded(args[0]) {
		return s.via(crowdedSet(args[0], cty.Set(cty.DynamicPseudoType)), trace.Call, expr, nil, true), nil
	}
	result, err := s.runCall(expr, args)
	if err != nil {
		return trace.Value{}, err
	}
	if slices.ContainsFunc(args, trace.Value.Explained) && !result.IsWhollyKnown() {
		return s.e.keep(expr, s.explainCall(expr, result, args))
	}
	return s.e.keep(expr, trace.Plain(result))
}

// explainCall gives the unknown parts of a built-in function's result their reasons.
func (s *scope) explainCall(expr *hclsyntax.FunctionCallExpr, result cty.Value, args []trace.Value) trace.Value {
	name := FunctionName(expr)
	moves := rules[name]
	if name == "sort" && s.e.evidence.Dialect.NoRefinements {
		result = cty.UnknownVal(result.Type()).WithSameMarks(result)
	}
	var value trace.Value
	switch {
	case slices.Contains(conversions, name):
		return trace.Reshape(result, args[0], s.turn(trace.Call, expr, nil))
	case slices.Contains(questions, name):
		value = s.callQuestion(expr).explain(result, args, trace.MaxUnveil)
	case moves != nil && result.IsKnown():
		_, model := s.applyRule(expr, moves, args)
		return trace.Reshape(result, model, nil)
	case moves != nil:
		value = explain(result, func() ([]trace.Need, trace.Value) { return s.applyRule(expr, moves, args) })
	default:
		value = s.needingAll(result, expr, callOperation(name), args)
	}
	if !selectors[name] && slices.ContainsFunc(args, partlyKnown) {
		value = s.via(value, trace.Call, expr, nil, true)
	}
	return value
}

// decodeVariables runs the one function of the built-in provider that can decide a block's keys.
func (s *scope) decodeVariables(expr *hclsyntax.FunctionCallExpr, text trace.Value) (trace.Value, error) {
	values, err := config.DecodeVariables([]byte(text.Bare().AsString()))
	if err != nil {
		return trace.Value{}, invalid{expr.Range()}
	}
	return trace.Plain(cty.ObjectVal(values)).MarkedLike(text), nil
}
