package trace

import "github.com/tftrace/tftrace/inspect/internal/addr"

// Leaves calls f for each unknown part of v that has no known part itself.
// It treats a collection as one leaf where whole says so.
func (v Value) Leaves(whole func(collection Value, key addr.Key) bool, f func(addr.Path, Value)) {
	v.leaves(nil, whole, f)
}

func (v Value) leaves(path addr.Path, whole func(Value, addr.Key) bool, f func(addr.Path, Value)) {
	if !v.IsKnown() {
		f(path, v)
		return
	}
	if v.why == nil {
		return
	}
	items := v.Items()
	for _, item := range items {
		if item.Value.why != nil && whole(v, item.At) {
			f(path, v)
			return
		}
	}
	for _, item := range items {
		if item.Value.why != nil || !item.Value.IsKnown() {
			item.Value.leaves(path.With(item.At), whole, f)
		}
	}
}
