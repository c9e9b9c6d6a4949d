package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Match pairs each element of a known sequence with the element of model that
// it came from, although a set may have reordered or merged them. An element
// that matches none gets every unknown element of model, in doubt.
func Match(sequence cty.Value, model Value) []Value {
	sequence, _ = sequence.Unmark()
	items := model.Items()
	candidates, elements := ValuesOf(items), sequence.AsValueSlice()
	matched, used := make([]Value, len(elements)), make([]bool, len(candidates))
	inOrder := !sequence.Type().IsSetType() && len(candidates) == len(elements)
	for i := 0; inOrder && i < len(elements); i++ {
		inOrder = fits(elements[i], candidates[i].Value, false)
	}
	if inOrder {
		return candidates
	}
	// Most elements come through unchanged, and finding them by hash saves quadratic time.
	alike := map[int][]int{}
	for j, candidate := range candidates {
		if items[j].At != addr.NoKey {
			alike[hash(candidate.Value)] = append(alike[hash(candidate.Value)], j)
		}
	}
	for i, element := range elements {
		if free := alike[hash(element)]; len(free) > 0 && fits(element, candidates[free[0]].Value, true) {
			matched[i], used[free[0]], alike[hash(element)] = candidates[free[0]], true, free[1:]
		}
	}
	// Exact fits go first, so that a vague candidate cannot take another's place.
	for _, exactly := range []bool{true, false} {
		firstFree := 0
		for i, element := range elements {
			for firstFree < len(used) && used[firstFree] {
				firstFree++
			}
			for j := firstFree; j < len(used) && matched[i].Value == cty.NilVal; j++ {
				if !used[j] && fits(element, candidates[j].Value, exactly) {
					matched[i], used[j] = candidates[j], items[j].At != addr.NoKey
				}
			}
		}
	}
	unmatched := func(v Value) bool { return v.Value == cty.NilVal }
	if i, j := slices.IndexFunc(matched, unmatched), slices.Index(used, false); len(matched) == len(used) && i >= 0 && j >= 0 &&
		!slices.ContainsFunc(matched[i+1:], unmatched) {
		matched[i] = candidates[j]
	}
	for i := range matched {
		if unmatched(matched[i]) {
			matched[i] = OneOf(append(candidates[:len(candidates):len(candidates)], blameless())...)
		}
		if !model.IsKnown() {
			matched[i] = Veil(cty.DynamicVal, keep(model.Need(Surface), matched[i]))
		}
	}
	return matched
}

func hash(v cty.Value) int {
	v, _ = v.UnmarkDeep()
	return v.Hash()
}

// fits reports whether result could have been made from model by converting it
// and filling in what it leaves null. To fit exactly, they must also agree on
// which of the given parts are unknown.
func fits(result, model cty.Value, exactly bool) bool {
	result, _ = result.Unmark()
	model, _ = model.Unmark()
	switch {
	case !model.IsKnown():
		return !exactly || !result.IsKnown()
	case model.IsNull():
		return true
	case !result.IsKnown():
		return !exactly || !model.IsWhollyKnown()
	case result.IsNull():
		return !exactly || ShapeOf(model.Type()) != Shapeless && model.LengthInt() == 0
	case ShapeOf(result.Type()) != ShapeOf(model.Type()):
		return !exactly
	case ShapeOf(model.Type()) == Mapping:
		for key, field := range model.Elements() {
			if other, _, ok := index(result, addr.StringKey(key.AsString())); ok && !fits(other, field, exactly) {
				return false
			}
		}
		return true
	case ShapeOf(model.Type()) == Sequence:
		return allFit(result.AsValueSlice(), model.AsValueSlice(), exactly)
	default:
		converted, err := convert.Convert(model, result.Type())
		return err == nil && converted.RawEquals(result)
	}
}

// allFit ignores order, which a set does not keep.
func allFit(results, models []cty.Value, exactly bool) bool {
next:
	for i, model := range models {
		for j := range results {
			if fits(results[(i+j)%len(results)], model, exactly) {
				continue next
			}
		}
		return false
	}
	return true
}
