package eval

import (
	"github.com/hashicorp/go-version"
	"github.com/zclconf/go-cty/cty"
)

// Dialect says what an older Terraform fails to work out about unknown values.
// The zero value is the newest.
type Dialect struct {
	// NoRefinements: an unknown is never known to be non-null or to have a prefix.
	NoRefinements bool
	// CoarseTry: try and can give up if anything that they mention is unknown.
	CoarseTry bool
	// NoShortCircuit: false && unknown is unknown.
	NoShortCircuit bool
}

// OldestDialect knows least.
var OldestDialect = Dialect{true, true, true}

// DialectOf returns the dialect of a release, or the newest for nil.
func DialectOf(tofu bool, v *version.Version) Dialect {
	if v == nil || v.Segments()[0] > 1 {
		return Dialect{}
	}
	minor, shortCircuits := v.Segments()[1], 12
	if v.Segments()[0] == 0 {
		return OldestDialect
	}
	if tofu {
		shortCircuits = 10
	}
	return Dialect{NoRefinements: minor < 6, CoarseTry: minor < 6, NoShortCircuit: minor < shortCircuits}
}

func (d Dialect) result(v cty.Value) cty.Value {
	if d.NoRefinements {
		return unrefined(v)
	}
	return v
}

func unrefined(v cty.Value) cty.Value {
	if v.IsKnown() {
		return v
	}
	return cty.UnknownVal(v.Type()).WithSameMarks(v)
}
