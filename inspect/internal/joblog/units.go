package joblog

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// Run is what Terragrunt itself says of a run.
type Run struct {
	// Loop is set if it refused units that wait for each other.
	Loop bool
	// Failed counts the units that failed, at least.
	Failed int
	// Skipped counts those that it then left out. Blocked has those that it names, each with the one that failed.
	Skipped int
	Blocked map[string]string

	// summing is set from the start of its summary to the count of failures, and summed after that.
	summing, summed bool
}

var (
	countedUnits = lazy.Compile(`^(Failed|Early Exits) +\(?(\d{1,9})\b`)
	blockedUnit  = lazy.Compile(`Unit '(.+?)' did not run(?: due to a failure in '(.+)')?`)
)

// maxBlocked bounds the names that are kept, far above real use.
const maxBlocked = 10000

func (r *Run) read(text string) {
	if strings.Contains(text, "' did not run") {
		r.readBlocked(text)
	}
	switch {
	case prose.ContainsAny(text, "cycle detected during queue construction", "Found a dependency cycle between"):
		r.Loop = true
	case strings.HasPrefix(text, "Run failed: "):
		r.Failed = max(r.Failed, 1)
	case strings.Contains(text, "Run Summary  "):
		r.summing = true
	case r.summing:
		r.readCount(text)
	case r.summed && strings.HasPrefix(text, "Early Exits "):
		r.readCount(text)
	}
}

func (r *Run) readCount(text string) {
	m := countedUnits.FindStringSubmatch(text)
	if m == nil {
		return
	}
	count, _ := strconv.Atoi(m[2]) // The pattern admits nine digits at most.
	if m[1] == "Failed" {
		r.Failed = max(r.Failed, count)
		r.summing, r.summed = false, true
	} else {
		r.Skipped = max(r.Skipped, count)
	}
}

func (r *Run) readBlocked(text string) {
	m := blockedUnit.FindStringSubmatch(text)
	if m == nil || len(r.Blocked) >= maxBlocked {
		return
	}
	if r.Blocked == nil {
		r.Blocked = map[string]string{}
	}
	r.Blocked[unitName(m[1])] = strings.ReplaceAll(m[2], `\`, "/")
}

// Units names, as Error.Unit does, each that has an error or a plan.
func (l *Log) Units() []string {
	names := slices.Concat(slices.Collect(maps.Keys(l.units)), slices.Collect(maps.Keys(l.ended)))
	names = slices.AppendSeq(names, maps.Keys(l.unended))
	for _, e := range l.Errors {
		names = append(names, e.Unit)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Of returns the log that one unit would have left by itself. It may go by several names.
func (l *Log) Of(names ...string) *Log {
	own := &Log{Progress: newProgress(), Tool: l.Tool, Version: l.Version, Targeted: l.Targeted}
	own.Run.Loop = l.Run.Loop
	for _, e := range l.Errors {
		if slices.Contains(names, e.Unit) {
			e.Unit = ""
			own.Errors = append(own.Errors, e)
		}
	}
	for _, name := range names {
		if progress, ok := l.units[name]; ok && own.size() == 0 {
			own.Progress = progress
		}
		if totals, ok := l.ended[name]; ok {
			own.Finished = true
			own.Totals = &totals
		}
		own.Unfinished = own.Unfinished || l.unended[name]
	}
	if own.Unfinished {
		own.Totals = nil
	}
	return own
}
