package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tftrace/tftrace/report/internal/plain"
)

func renderJSON(r *Report) (string, error) {
	out := *r
	out.FormatVersion = cmp.Or(r.FormatVersion, FormatVersion)
	out.Roots = mapped(r.Roots, func(root Root) Root {
		root.Evidence = orEmpty(root.Evidence)
		return root
	})
	out.Findings = mapped(r.Findings, func(f Finding) Finding {
		f.Traces = mapped(f.Traces, withHops)
		if f.Cycle != nil {
			c := *f.Cycle
			c.Members, c.Edges = orEmpty(c.Members), orEmpty(c.Edges)
			f.Cycle = &c
		}
		return f
	})
	out.Unknowns = mapped(r.Unknowns, func(u Unknown) Unknown {
		u.Traces = mapped(u.Traces, withHops)
		return u
	})
	return encodeJSON(out)
}

func withHops(t Trace) Trace {
	t.Hops = orEmpty(t.Hops)
	return t
}

// encodeJSON writes indented JSON that is safe to print in a job's log.
func encodeJSON[T any](value T) (string, error) {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return "", fmt.Errorf("encoding the report: %w", err)
	}
	return inertJSON(b.String()), nil
}

// inertJSON escapes what encoding/json leaves for a terminal or a CI runner to
// act on. All of it can only be inside strings, so the value does not change.
func inertJSON(s string) string {
	s = strings.ReplaceAll(strings.ReplaceAll(s, "##[", `#\u0023[`), "##vso[", `#\u0023vso[`)
	active := func(r rune) bool { return r != '\n' && plain.Active(r) }
	if !strings.ContainsFunc(s, active) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if active(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
