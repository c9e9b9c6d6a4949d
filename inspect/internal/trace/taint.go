package trace

type verdict uint8

const (
	undecided verdict = iota
	clean
	tainted
)

// Tainted reports whether v depends on something that Terraform may know and
// we do not.
func (v Value) Tainted() bool { return v.Need(Whole).Tainted() }

// Tainted reports whether the demanded part depends on something that
// Terraform may know and we do not.
func (n Need) Tainted() bool {
	v := n.Value
	if v.why == nil {
		return false
	}
	memo := new(verdict)
	switch node := v.why.(type) {
	case *source:
		return v.Doubted() || node.origin.Kind == Unavailable
	case *veil:
		memo = &node.taint[n.demand()]
	case *composite:
		memo = &node.taint[n.demand()]
	case *heap:
		memo = &node.taint[n.demand()]
	case *choice:
		memo = &node.taint[n.demand()]
	}
	if *memo == undecided {
		*memo = clean
		for _, next := range v.why.needs(v, n.demand()) {
			if next.Tainted() {
				*memo = tainted
				break
			}
		}
	}
	return *memo == tainted || v.Doubted() && (n.demand() == Whole || !v.IsKnown())
}
