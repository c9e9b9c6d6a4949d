package diag

import (
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

var (
	// header may follow the "Error: " that GitHub shows for an annotation. A Notice is a linter's.
	header = lazy.Compile(`^(?:Error: )?(Error|Warning|Notice): +`)
	// unmistakable summaries start a diagnostic wherever they stand.
	unmistakable = lazy.Compile(`^Error: (?:Invalid (?:count|for_each|import \w+) argument$` +
		`|Self-referen[\w ]+$|Cycle:(?:$| \S+\.\S))`)
	// bareSummary was pasted without its header, or is one of a list of problems.
	bareSummary = lazy.Compile(`^(?:[-*] )?(Cycle:(?:$| [\w-]+[.\[].*,.*)` +
		`|Invalid (?:count|for_each|import \w+) argument$)`)
)

// Begin returns the diagnostic that a line starts, if any. Current is the one
// that is open in the same stream, or nil.
func Begin(text string, current *Draft) *Draft {
	if !mayBegin(text) || current != nil && current.quotes(text) {
		return nil
	}
	d := begin(text, current)
	if d != nil {
		d.size += 2*overhead + len(text)
	}
	return d
}

// mayBegin spares most lines the patterns.
func mayBegin(text string) bool {
	return prose.ContainsAny(text, "Error: ", "Warning: ", "Notice: ", cyclePrefix, " line ", " argument") ||
		mayHoldOpening(text)
}

// begin tries each part of a diagnostic in turn, as a paste may start at any.
func begin(text string, current *Draft) *Draft {
	f, content := frameOf(text, current)
	afterDetail := current != nil && current.stage == inDetail
	// A box holds one diagnostic, though its detail may quote another.
	inBox := afterDetail && current.gutter == bar && f.gutter == bar

	if m := header.FindStringSubmatch(content); m != nil && (!inBox || unmistakable.MatchString(content)) {
		summary := strings.Clone(content[len(m[0]):])
		return &Draft{frame: f, warning: m[1] != "Error", summary: []string{summary}}
	}
	if m := bareSummary.FindStringSubmatch(content); m != nil {
		return &Draft{frame: f, summary: []string{strings.Clone(m[1])}}
	}
	locationIsNew := current == nil || current.head.File != "" && afterDetail && (!inBox || current.warning)
	if locationIsNew && location.MatchString(content) {
		d := &Draft{frame: frame{gutter: f.gutter}, stage: inHead}
		d.Add(text)
		return d
	}
	start, summary := findOpening(content)
	if summary == "" || current != nil && current.expects(summary, f) {
		return nil
	}
	// In a -json line that was cut short, values come after the detail.
	detail, _, _ := strings.Cut(content[start:], `","`)
	d := &Draft{frame: f, stage: inDetail}
	d.addDetail(detail)
	return d
}
