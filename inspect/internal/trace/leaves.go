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
	items := v.sharedItems()
	for i := range items {
		if items[i].Value.why != nil && whole(v, items[i].At) {
			f(path, v)
			return
		}
	}
	for i := range items {
		if part := items[i].Value; part.why != nil || !part.IsKnown() {
			part.within(v).leaves(path.With(items[i].At), whole, f)
		}
	}
}
