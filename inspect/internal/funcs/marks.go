package funcs

import (
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// Mark is a cty mark that the language itself gives to values.
type Mark string

const (
	// Sensitive marks a value that Terraform does not print.
	Sensitive Mark = "sensitive"
	// Ephemeral marks a value that Terraform keeps out of plans and state.
	Ephemeral Mark = "ephemeral"
)

// remark builds a function whose result has the type of its argument.
func remark(impl func(cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params: params{anyValue("value")},
		Type:   func(args []cty.Value) (cty.Type, error) { return args[0].Type(), nil },
		Impl:   func(args []cty.Value, _ cty.Type) (cty.Value, error) { return impl(args[0]) },
	})
}

func without(mark Mark, v cty.Value) cty.Value {
	v, marks := v.Unmark()
	for m := range marks {
		if m != mark {
			v = v.Mark(m)
		}
	}
	return v
}

func sensitiveFunc() function.Function {
	return remark(func(v cty.Value) (cty.Value, error) { return v.Mark(Sensitive), nil })
}

func nonsensitiveFunc() function.Function {
	return remark(func(v cty.Value) (cty.Value, error) { return without(Sensitive, v), nil })
}

func isSensitiveFunc() function.Function {
	return function.New(&function.Spec{
		Params: params{anyValue("value")},
		Type:   function.StaticReturnType(cty.Bool),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			result := cty.BoolVal(args[0].HasMark(Sensitive))
			if result.False() && !args[0].IsKnown() {
				// The final value may still arrive with a mark.
				result = cty.UnknownVal(cty.Bool)
			}
			return without(Sensitive, without(Ephemeral, result.WithSameMarks(args[0]))), nil
		},
	})
}

func ephemeralAsNullFunc() function.Function {
	return remark(func(whole cty.Value) (cty.Value, error) {
		return cty.Transform(whole, func(_ cty.Path, v cty.Value) (cty.Value, error) {
			if !v.HasMark(Ephemeral) {
				return v, nil
			}
			blank := cty.NullVal(v.Type())
			if !v.IsKnown() {
				blank = cty.UnknownVal(v.Type())
			}
			return without(Ephemeral, blank.WithSameMarks(v)), nil
		})
	})
}
