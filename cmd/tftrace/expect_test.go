package main_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/report"
)

var instanceKey = regexp.MustCompile(`\[(?:\d+|\*|"(?:[^"\\]|\\.)*")\]`)

func bare(address string) string { return instanceKey.ReplaceAllString(address, "") }

// bareSet sorts addresses, without their instance keys.
func bareSet(addresses []string) []string {
	set := map[string]bool{}
	for _, address := range addresses {
		set[bare(address)] = true
	}
	return slices.Sorted(maps.Keys(set))
}

func origins(traces []report.Trace) []string {
	var refs []string
	for _, trace := range traces {
		refs = append(refs, trace.Origin.Ref)
	}
	slices.Sort(refs)
	return refs
}

// verdicts gives a line for each finding, as in "unknown_count a.b <- c.d.id (predicted)".
func verdicts(r *report.Report) []string {
	var lines []string
	for _, f := range r.Findings {
		line := string(f.Kind) + " " + f.Address + " <- " + strings.Join(origins(f.Traces), ", ")
		switch f.Kind {
		case report.DependencyCycle:
			line = "cycle " + strings.Join(f.Cycle.Members, ", ")
		case report.OtherError:
			line = "other_error " + f.Summary
		}
		if f.Predicted {
			line += " (predicted)"
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return lines
}

// finds checks every finding of a JSON report, as verdicts words them.
func (r result) finds(t *testing.T, want ...string) *report.Report {
	t.Helper()
	decoded := r.report(t)
	equal(t, "findings of `"+r.command+"`", verdicts(decoded), slices.Sorted(slices.Values(want)))
	return decoded
}

// places lists every file:line that a finding shows.
func places(f report.Finding) []string {
	locations := []*report.Location{f.Location}
	for _, trace := range f.Traces {
		locations = append(locations, trace.Origin.Location)
		for _, hop := range trace.Hops {
			locations = append(locations, &hop.Location)
		}
	}
	if f.Cycle != nil {
		for _, edge := range f.Cycle.Edges {
			locations = append(locations, edge.Location)
		}
	}
	var shown []string
	for _, at := range locations {
		if at != nil {
			shown = append(shown, fmt.Sprintf("%s:%d", at.File, at.Line))
		}
	}
	return shown
}

// identity is what an expected finding and the reported ones have in common.
func identity(kind report.Kind, subject string, members []string) string {
	switch kind {
	case report.DependencyCycle:
		return "cycle " + strings.Join(bareSet(members), ", ")
	case report.OtherError:
		return string(kind)
	default:
		return string(kind) + " " + bare(subject)
	}
}

// wantFindings compares a report's findings with a case's.
func wantFindings(t *testing.T, reported []report.Finding, expected []fixtures.Finding) {
	t.Helper()
	got, want := map[string]fixtures.Finding{}, map[string]fixtures.Finding{}
	for _, f := range reported {
		cycle := f.Cycle
		if cycle == nil {
			cycle = &report.Cycle{}
		}
		id := identity(f.Kind, f.Address, cycle.Members)
		got[id] = fixtures.Finding{Origins: append(got[id].Origins, origins(f.Traces)...), Through: append(got[id].Through, places(f)...), Phase: string(cycle.Phase)}
	}
	for _, f := range expected {
		id := identity(report.Kind(f.Kind), f.Subject, f.Members)
		f.Origins, f.Through = append(f.Origins, want[id].Origins...), append(f.Through, want[id].Through...)
		want[id] = f
	}
	equal(t, "findings", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	for id, f := range want {
		if f.Origins != nil {
			equal(t, "origins of "+id, bareSet(got[id].Origins), bareSet(f.Origins))
		}
		if f.Phase != "" {
			equal(t, "phase of "+id, got[id].Phase, f.Phase)
		}
		for _, place := range f.Through {
			if !slices.Contains(got[id].Through, place) {
				t.Errorf("%s does not show %s, only %v", id, place, got[id].Through)
			}
		}
	}
}

func wantUnknowns(t *testing.T, reported []report.Unknown, expected []fixtures.Unknown) {
	t.Helper()
	for _, want := range expected {
		var blamed []string
		for _, u := range reported {
			if (u.Address == want.Subject || bare(u.Address) == want.Subject) && u.Attribute == want.Attribute {
				blamed = append(blamed, origins(u.Traces)...)
			}
		}
		equal(t, "origins of "+want.Subject+"."+want.Attribute, bareSet(blamed), bareSet(want.Origins))
	}
}
