package analysis_test

import (
	"slices"
	"testing"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
)

// shared is an item, and whether a fork worked on it.
type shared struct {
	Item   int
	ByFork bool
}

func TestSharedWorkIsDoneAgainAfterALimitOrAFault(t *testing.T) {
	t.Parallel()
	const source = `locals { huge = format("%9999999999s", "") }`
	evaluateHuge := func(r *analysis.Result) {
		decl := r.Input.Tree.Root.Decl(addr.Symbol{Kind: addr.Local, Name: "huge"})
		r.Eval.Module(addr.ModuleInstance{}).Value(decl)
	}
	for name, c := range map[string]struct {
		size       int
		inFork     func(*analysis.Result)
		wantByFork bool
	}{
		"few":     {10, func(*analysis.Result) {}, false},
		"many":    {1001, func(*analysis.Result) {}, true},
		"a limit": {1001, evaluateHuge, false},
		"a fault": {1001, func(*analysis.Result) { panic("a fault") }, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			items := make([]int, c.size)
			want := make([]shared, c.size)
			for i := range items {
				items[i] = i
				want[i] = shared{i, c.wantByFork}
			}
			whole := analysis.Analyse(analysis.Input{Tree: load(t, source)})
			got := analysis.Share(whole, items, func(r *analysis.Result) func(int) shared {
				return func(item int) shared {
					if r != whole && item == c.size/2 {
						c.inFork(r)
					}
					return shared{item, r != whole}
				}
			})
			if !slices.Equal(got, want) {
				t.Errorf("got %d results, from %v to %v", len(got), got[0], got[len(got)-1])
			}
		})
	}
}
