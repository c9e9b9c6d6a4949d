package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// attempt evaluates an argument of try or can. It returns what must be wholly
// known before Terraform will say whether the argument succeeds.
func (s *scope) attempt(arg hclsyntax.Expression) (value trace.Value, awaited []trace.Value, ok bool) {
	value, err := s.eval(arg)
	if err == nil && !value.IsWhollyKnown() {
		awaited = append(awaited, value)
	}
	if s.e.evidence.Dialect.CoarseTry {
		for _, traversal := range hclsyntax.Variables(arg) {
			mentioned, err := s.eval(&hclsyntax.ScopeTraversalExpr{Traversal: traversal, SrcRange: traversal.SourceRange()})
			if err == nil && !mentioned.IsWhollyKnown() {
				awaited = append(awaited, mentioned)
			}
		}
	}
	return value, awaited, err == nil
}

func (s *scope) try(expr *hclsyntax.FunctionCallExpr, args []hclsyntax.Expression) (trace.Value, error) {
	for i, arg := range args {
		value, awaited, ok := s.attempt(arg)
		if len(awaited) == 0 {
			if ok {
				return value, nil
			}
			continue
		}
		result := trace.Veil(cty.DynamicVal, func() ([]trace.Need, trace.Value) {
			switch {
			case !ok || value.Absent():
				value = orBlameless(s.try(expr, args[i+1:]))
			case !value.IsKnown() && value.Need(trace.Surface).Tainted():
				value = trace.OneOf(value, orBlameless(s.try(expr, args[i+1:])))
			}
			return trace.Wholly(awaited...), value
		})
		if !ok || value.IsKnown() {
			result = s.via(result, trace.Call, expr, nil, true)
		}
		return result, nil
	}
	if s.e.limit != nil {
		return trace.Value{}, s.e.limit
	}
	return trace.Value{}, invalid{expr.Range()}
}

func (s *scope) can(expr *hclsyntax.FunctionCallExpr) trace.Value {
	value, awaited, ok := s.attempt(expr.Args[0])
	if len(awaited) == 0 {
		return trace.Plain(cty.BoolVal(ok))
	}
	result := trace.Veil(cty.UnknownVal(cty.Bool), func() ([]trace.Need, trace.Value) {
		// A function such as regex may yet fail on the real value; a plain reference cannot.
		if _, isCall := expr.Args[0].(*hclsyntax.FunctionCallExpr); isCall && ok && !value.Likely().IsKnown() {
			return trace.Wholly(awaited...), trace.Value{}
		}
		return trace.Wholly(awaited...), trace.Plain(cty.BoolVal(ok && !value.Absent()))
	})
	return s.via(result, trace.Call, expr, nil, true)
}
