package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// These are the calls that are not left to cty, which would be slow or know too little.

// shortcut reads one element, or the length, without cty's walk over the whole
// collection, which in a loop over that collection would take quadratic time.
func shortcut(name string, args []trace.Value) (trace.Value, bool) {
	if len(args) == 0 || !isPresent(args[0]) || args[0].IsMarked() || args[0].Type().IsSetType() {
		return trace.Value{}, false
	}
	collection := args[0]
	shape := trace.ShapeOf(collection.Type())
	if name == "length" && len(args) == 1 && shape != trace.Shapeless {
		return trace.Plain(cty.NumberIntVal(int64(collection.LengthInt()))), true
	}
	if len(args) < 2 || args[1].IsMarked() {
		return trace.Value{}, false
	}
	key, known := addr.KeyOf(args[1].Value)
	if !known {
		return trace.Value{}, false
	}
	position, isNumber := key.Int()
	switch {
	case name == "lookup" && shape == trace.Mapping:
		element, found := collection.Index(key)
		if !found && len(args) == 3 && collection.Type().IsObjectType() {
			return args[2], true
		}
		return element, found
	case name == "element" && shape == trace.Sequence && isNumber && position >= 0 && collection.LengthInt() > 0:
		return collection.Index(addr.IntKey(position % collection.LengthInt()))
	}
	return trace.Value{}, false
}

// unknownCall is a call that gave an unknown value.
type unknownCall struct {
	args   []cty.Value
	result cty.Value
}

// runCall is run for a function. Unknown values are alike, so the instances of a block often repeat a call.
func (s *scope) runCall(expr *hclsyntax.FunctionCallExpr, args []trace.Value) (cty.Value, error) {
	if last, ok := s.e.lastCalls[expr]; ok {
		if err := s.e.afford(expr, args...); err != nil {
			return cty.DynamicVal, err
		}
		if slices.EqualFunc(bare(args), last.args, cty.Value.RawEquals) {
			return last.result, nil
		}
	}
	result, err := s.run(expr, callOperation(FunctionName(expr)), args...)
	if err == nil && !result.IsKnown() {
		s.e.lastCalls[expr] = unknownCall{bare(args), result}
	}
	return result, err
}

// mergeToObject reports whether merging args, as most tags are, needs no more than their items.
func mergeToObject(args []trace.Value) bool {
	hasObject := false
	for _, arg := range args {
		if !isPresent(arg) || arg.IsMarked() || trace.ShapeOf(arg.Type()) != trace.Mapping {
			return false
		}
		hasObject = hasObject || arg.Type().IsObjectType()
	}
	return hasObject
}

// mergeObjects builds the object once, where cty would build it and the rule again.
func (s *scope) mergeObjects(expr *hclsyntax.FunctionCallExpr, args []trace.Value) (trace.Value, error) {
	if err := s.e.afford(expr, args...); err != nil {
		return trace.Value{}, err
	}
	fields := map[string]trace.Value{}
	for _, arg := range args {
		for _, item := range arg.Items() {
			fields[item.At.Name()] = item.Value
		}
	}
	return s.e.keep(expr, trace.Object(fields))
}

// maxUnknownsInSet is where building a real set stops being worth it: cty
// compares each unknown element with every other.
const maxUnknownsInSet = 500

// crowded reports whether a list has too many unknown elements to make a set of.
func crowded(list trace.Value) bool {
	if !partlyKnown(list) || trace.ShapeOf(list.Type()) != trace.Sequence {
		return false
	}
	if list.Bare().LengthInt() <= maxUnknownsInSet {
		return false
	}
	return len(slices.DeleteFunc(list.Bare().AsValueSlice(), cty.Value.IsKnown)) > maxUnknownsInSet
}

// crowdedSet is an unknown set with the list behind it. It has no cause of its
// own, so only what demands its elements is traced to them.
func crowdedSet(list trace.Value, ty cty.Type) trace.Value {
	unknown := cty.UnknownVal(ty.WithoutOptionalAttributesDeep()).RefineNotNull()
	return trace.Veil(unknown, func() ([]trace.Need, trace.Value) { return nil, list }).MarkedLike(list)
}

// maxUnavailableSlice bounds a slice that no real list has been checked against.
const maxUnavailableSlice = 1024

// sliceOfUnavailable keeps the length of a slice of a list that Terraform knows
// and we do not, such as the first three availability zones.
func (s *scope) sliceOfUnavailable(name string, args []trace.Value) (trace.Value, bool) {
	if name != "slice" || len(args) != 3 || args[0].IsKnown() {
		return trace.Value{}, false
	}
	from, _ := addr.KeyOf(args[1].Value)
	to, _ := addr.KeyOf(args[2].Value)
	start, hasStart := from.Int()
	end, hasEnd := to.Int()
	routes := s.e.Explain(args[0].Need(trace.Surface))
	inBounds := hasStart && hasEnd && 0 <= start && start <= end && end <= maxUnavailableSlice
	if !inBounds || len(routes) == 0 || !routes[0].Unavailable() {
		return trace.Value{}, false
	}
	var elements []trace.Value
	for i := start; i < end; i++ {
		element, ok := args[0].Index(addr.IntKey(i))
		if !ok {
			return trace.Value{}, false
		}
		elements = append(elements, element)
	}
	return trace.Tuple(elements).MarkedLike(args...), true
}
