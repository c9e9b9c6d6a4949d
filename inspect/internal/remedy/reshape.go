package remedy

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// reshaping says how a collection's new form relates to its old one. What it lacks cannot be done.
type reshaping struct {
	// oldKey and oldValue stand for each.key and each.value. An empty oldValue means no change.
	oldKey, oldValue string
	// restore gives a collection of the new form its old one.
	restore func(expr hclsyntax.Expression) []Edit
	// adapt gives the new form to another collection, which takes the same way.
	adapt func(p *problem, expr hclsyntax.Expression) []Edit
	// retype changes a variable's set(...) or map(...), or returns nil.
	retype func(constraint *hclsyntax.FunctionCallExpr) []Edit
}

// elements is a set that has become a map with the same values.
var elements = reshaping{
	oldKey:  "each.value",
	restore: func(expr hclsyntax.Expression) []Edit { return surround(expr, "toset(values(", "))") },
	adapt: func(p *problem, expr hclsyntax.Expression) []Edit {
		if !p.valueAt(expr).IsWhollyKnown() {
			if choices := p.mapChoices(expr); len(choices) > 0 {
				return choices[0].edits
			}
		}
		return keyByElement(expr)
	},
	retype: func(constraint *hclsyntax.FunctionCallExpr) []Edit {
		if constraint.Name != "set" {
			return nil
		}
		return []Edit{{constraint.NameRange, "map"}}
	},
}

// entries is a map whose values have become { key = ..., value = ... }.
var entries = reshaping{
	oldKey: "each.value.key", oldValue: "each.value.value",
	restore: func(expr hclsyntax.Expression) []Edit {
		return surround(expr, "{ for entry in ", " : entry.key => entry.value }")
	},
	adapt: func(_ *problem, expr hclsyntax.Expression) []Edit {
		return surround(expr, "{ for key, value in ", " : key => { key = key, value = value } }")
	},
	retype: func(constraint *hclsyntax.FunctionCallExpr) []Edit {
		if constraint.Name != "map" {
			return nil
		}
		return surround(constraint.Args[0], "object({ key = string, value = ", " })")
	},
}
