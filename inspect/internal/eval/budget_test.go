package eval_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// exprChain declares l0 as first, and each further local from the one before, written @.
func exprChain(first, link string, length int) string {
	var source strings.Builder
	fmt.Fprintf(&source, "locals {\nl0 = %s\n", first)
	for i := range length {
		fmt.Fprintf(&source, "l%d = %s\n", i+1, strings.ReplaceAll(link, "@", fmt.Sprint("$l", i)))
	}
	fmt.Fprintf(&source, "last = $l%d\n}\n", length)
	return source.String()
}

func TestBlowUpsEndAtALimit(t *testing.T) {
	const thousand = `range(1000)`
	for name, source := range map[string]string{
		"strings":          exprChain(`"0123456789abcdef"`, `"${@}${@}"`, 60),
		"tuples":           exprChain(`$u`, `[@, @]`, 60),
		"objects":          exprChain(`"a"`, `{ a = @, b = @ }`, 60),
		"types":            exprChain(`[$u]`, `$flag ? [@, @] : [@, @]`, 60),
		"concat":           exprChain(`[$u]`, `concat(@, @)`, 60),
		"flatten":          exprChain(`["a"]`, `flatten([@, @])`, 60),
		"hidden flatten":   exprChain(`$names`, `flatten([@, @])`, 60),
		"nested loops":     exprChain(thousand, `[for a in @ : [for b in @ : [for c in @ : 1]]]`, 1),
		"filtered loops":   exprChain(thousand, `[for a in @ : [for b in @ : [for c in @ : 1 if a < b - c - 2000]]]`, 1),
		"range":            exprChain(`1e12`, `range(@)`, 1),
		"setproduct":       exprChain(thousand, `setproduct(@, @, @)`, 1),
		"hidden product":   exprChain(`concat($names, `+thousand+`)`, `setproduct(@, @, @)`, 1),
		"a limit in a try": exprChain(`1e12`, `try(range(@), [])`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			s := exprScene(t, source)
			e := s.evaluator()
			e.LeaveSteps(200_000)
			m, decl, _ := s.find(e, "local.last")
			value := m.Value(decl)
			e.Explain(value.Need(trace.Whole))
			if e.Limit() == nil || value.IsWhollyKnown() {
				t.Errorf("the limit is %v, and the value is known: %t", e.Limit(), value.IsWhollyKnown())
			}
		})
	}
}

// Each of these has 2^levels paths to its origin, so it ends only if none is walked twice.
func TestDiamondsAreWalkedOnce(t *testing.T) {
	for _, c := range []struct{ first, link, want string }{
		{`$u`, `"${@}${@}"`, "u"},
		{`$u`, `md5(join("", [@, @]))`, "u"},
		{`{ a = $u, b = $v }`, `merge(@, @)`, "a: u; b: v"},
		{`[$u]`, `$status == "a" ? @ : @`, "status u"},
		{`[$u]`, `[for x in ($status == "a" ? @ : @) : x]`, "status"},
		{`$u`, `try([@, @], [])`, "u"},
		{`$u == ""`, `@ && @`, "u"},
	} {
		for _, levels := range []int{18, 60} {
			e, value := exprLocal(exprScene(t, exprChain(c.first, c.link, levels)), "last")
			got := exprLeaves(value, e.Explain)
			value.Likely()
			if got != c.want || e.Limit() != nil {
				t.Errorf("%d levels of %s blame %q, want %q; limit: %v", levels, c.link, got, c.want, e.Limit())
			}
		}
	}
}

// Allocation stands in for time: it grows the same way, and does not depend on the machine.
func TestWorkGrowsInProportion(t *testing.T) {
	chain := func(first, link string) func(int) (string, int) {
		return func(n int) (string, int) { return exprChain(first, link, n), 1 }
	}
	fan := func(expr string) func(int) (string, int) {
		return func(n int) (string, int) {
			return fmt.Sprintf("resource \"thing\" \"n\" { count = %d }\nlocals {\nids = thing.n[*].id\nlast = %s\n}", n, expr), n
		}
	}
	for name, build := range map[string]func(n int) (source string, origins int){
		"references":   chain(`$u`, `@`),
		"calls":        chain(`$u`, `upper(@)`),
		"conditionals": chain(`$u`, `@ != "" ? @ : "a"`),
		"choices":      chain(`$u`, `var.flag ? @ : @`),
		"tries":        chain(`[$u]`, `try(@, [])`),
		"sets":         chain(`[$u, "a"]`, `tolist(toset(@))`),
		"join":         fan(`join(",", $ids)`),
		"keys":         fan(`keys({ for id in $ids : id => 1 })`),
		"elements":     fan(`[for i, id in $ids : element($ids, i)]`),
		"shared":       fan(`[for id in $ids : [id, md5(join(",", $ids))]]`),
	} {
		t.Run(name, func(t *testing.T) {
			allocated := func(n int) uint64 {
				source, origins := build(n)
				s := exprScene(t, source)
				e := s.evaluator()
				m, decl, _ := s.find(e, "local.last")
				var before, after runtime.MemStats
				runtime.ReadMemStats(&before)
				routes := e.Causes(m.Value(decl).Need(trace.Whole))
				runtime.ReadMemStats(&after)
				if len(routes) != origins || e.Limit() != nil {
					t.Fatalf("%d origins, want %d; limit: %v", len(routes), origins, e.Limit())
				}
				return after.TotalAlloc - before.TotalAlloc
			}
			if small, large := allocated(2500), allocated(10_000); large > 6*small {
				t.Errorf("four times the size allocates %d bytes, against %d", large, small)
			}
		})
	}
}
