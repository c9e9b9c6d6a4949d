package report_test

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/tftrace/tftrace/report"
)

func largeShapes() map[string]func(n int) *report.Report {
	return map[string]func(int) *report.Report{
		"unknowns": func(n int) *report.Report { return wideSample(n, n/10) },
		"errors":   failingSample,
		"cascade":  longCascade,
		"instances": func(n int) *report.Report {
			r := newReport(report.PlanFailed)
			for i := range n {
				r.Findings = append(r.Findings, countFinding(fmt.Sprintf("module.m[%d]", i)))
			}
			return r
		},
	}
}

// Bytes allocated stand in for work, since they do not depend on the machine's load.
func TestRenderingGrowsLinearly(t *testing.T) {
	allocated := func(r *report.Report, f report.Format) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		render(t, r, f, report.Options{Verbose: true})
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	for name, shape := range largeShapes() {
		small, large := shape(100), shape(1000)
		for _, f := range report.Formats() {
			if a, b := allocated(small, f), allocated(large, f); b > 25*a {
				t.Errorf("%s as %s: ten times the report took %d times the memory", name, f, b/a)
			}
		}
	}
}

func BenchmarkRender(b *testing.B) {
	for name, shape := range largeShapes() {
		for _, f := range report.Formats() {
			for _, n := range []int{1_000, 10_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", name, f, n), func(b *testing.B) {
					r := shape(n)
					for b.Loop() {
						if err := r.Render(io.Discard, f, report.Options{}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}
