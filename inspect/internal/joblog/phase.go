package joblog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// activity is what Terraform is doing in one unit.
type activity struct {
	phase diag.Phase
	// failed is the last test that did. Its errors may come after the lines of later ones.
	failed diag.TestRun
	// testFile is the one being run, and is empty once the tests have ended.
	testFile string
}

// turn is where in the log an activity starts.
type turn struct {
	activity
	position int
}

// timeline holds the turns of each unit, in order.
type timeline map[string][]turn

func (t timeline) at(unit string, position int) activity {
	turns := t[unit]
	next, _ := slices.BinarySearchFunc(turns, position+1, func(t turn, at int) int { return t.position - at })
	if next == 0 {
		return activity{}
	}
	return turns[next-1].activity
}

func (p *parser) activityOf(l line) activity { return p.timeline.at(p.unitOf(l), p.position) }

func (p *parser) turnTo(l line, next activity) {
	if next != p.activityOf(l) {
		unit := p.unitOf(l)
		p.timeline[unit] = append(p.timeline[unit], turn{next, p.position})
		p.kept += overhead + len(next.failed.File) + len(next.failed.Name)
	}
}

// enter notes a sign of a plan or an apply, unless it is a test's.
func (p *parser) enter(l line, phase diag.Phase) {
	if p.activityOf(l).testFile == "" {
		p.turnTo(l, activity{phase: phase})
	}
}

// follow notes the phase that a line of progress shows, and returns what its action means there.
func (p *parser) follow(l line, instance addr.Instance, action Action) Action {
	switch {
	case action.begun():
		p.enter(l, diag.Apply)
	case instance.Kind == addr.Managed:
		p.enter(l, diag.Plan)
	case action == 0 && p.activityOf(l).phase == diag.Apply:
		return Reading
	}
	return action
}

// placed gives an error its phase.
func (p *parser) placed(f found) diag.Error {
	during := p.timeline.at(f.Unit, f.position)
	return f.During(during.phase, cmp.Or(f.Run, during.failed))
}

var (
	fileProgress = lazy.Compile(`^(\S.*)\.\.\. (?:in progress|tearing down|pass|fail|skip)$`)
	runProgress  = lazy.Compile(`^run "([^"]+)"\.\.\. (pass|fail|skip)$`)
	testTotals   = lazy.Compile(`^(Success|Failure)! \d+ passed, \d+ failed`)
)

// readTest reports whether l tells how tests are going.
func (p *parser) readTest(l line) bool {
	if !prose.ContainsAny(l.text, "... ", " passed, ") {
		return false
	}
	text := strings.TrimSpace(l.text)
	next := p.activityOf(l)
	next.phase = diag.Test
	file := fileProgress.FindStringSubmatch(text)
	run := runProgress.FindStringSubmatch(text)
	totals := testTotals.FindStringSubmatch(text)
	switch {
	case file != nil && diag.IsTestFile(file[1]):
		next.testFile = strings.ReplaceAll(strings.Clone(file[1]), `\`, "/")
	case run != nil && run[2] == "fail":
		next.failed = diag.TestRun{File: next.testFile, Name: strings.Clone(run[1])}
	case totals != nil && totals[1] == "Success":
		next = activity{}
	case totals != nil:
		next.testFile = ""
	case run == nil:
		return false
	}
	p.signs.understood = true
	p.turnTo(l, next)
	return true
}
