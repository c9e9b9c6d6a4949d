package live

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/overlay"
)

// Result is what Terragrunt says of a run.
type Result struct {
	all bool
	// runs are by real path.
	runs   map[string]unitRun
	mocked []link
	// errors are those of the run as a whole. There is one at least if it failed.
	errors []string
	// unreadable names the unit that has kept all others from running, if any.
	unreadable string
}

// unitRun is an entry of Terragrunt's report.
type unitRun struct {
	Name, Result, Cause string

	// dir is the unit as Terragrunt's errors spell it.
	dir string
}

// Ending is how Terragrunt left a unit.
type Ending uint8

// The endings.
const (
	Finished Ending = iota
	Failed
	// Excluded is by an exclude block or a filter.
	Excluded
	// Blocked is by the failure of another unit.
	Blocked
	// Looped is by a loop of units, which keeps all from running.
	Looped
)

// Fate is what became of one unit.
type Fate struct {
	Ending Ending
	// Errors are in Terragrunt's words, and may quote any value.
	Errors []diag.Error
	// Blocker names the unit that failed, if Terragrunt does.
	Blocker string
	// Mocked are the real paths of the dependencies that gave only mocks, and Unapplied of those without even that.
	Mocked, Unapplied []string
}

func newResult(job Job, log *log, reportFile string, failure error) *Result {
	r := &Result{all: job.All, runs: map[string]unitRun{}, mocked: log.mocked}
	if failure != nil {
		r.errors = log.errors(failure)
	}
	var runs []unitRun
	if data, err := os.ReadFile(reportFile); err == nil && job.All {
		_ = json.Unmarshal(data, &runs) // A run that fails early has no units to tell apart.
	}
	for _, run := range runs {
		run.dir = run.Name
		if !filepath.IsAbs(run.dir) {
			run.dir = filepath.Join(job.Dir, run.Name)
		}
		// A unit in the job's own directory goes by that directory's name.
		if _, err := os.Stat(run.dir); err != nil && run.Name == filepath.Base(job.Dir) {
			run.dir = job.Dir
		}
		r.runs[overlay.RealPath(run.dir)] = run
	}
	if job.All && len(runs) == 0 {
		r.findUnreadable(job)
	}
	return r
}

// findUnreadable blames the unit whose own file has stopped the whole run before it began.
func (r *Result) findUnreadable(job Job) {
	if len(r.errors) == 0 {
		return
	}
	found := placed.FindStringSubmatch(r.errors[0])
	if found == nil || filepath.Base(found[1]) != "terragrunt.hcl" {
		return
	}
	// Older repositories give that name to the file that the units below it include.
	dir := filepath.Dir(found[1])
	if name, err := filepath.Rel(job.Dir, dir); err == nil && name != "." && filepath.IsLocal(name) {
		r.runs[overlay.RealPath(dir)] = unitRun{Result: "failed", dir: dir}
		r.unreadable = filepath.ToSlash(name)
	}
}

func (l *log) errors(failure error) []string {
	return splitErrors(cmp.Or(l.failure, strings.TrimSpace(l.stray.String()), failure.Error()))
}

// Failures lists the directories of the units that failed.
func (r *Result) Failures() []string {
	var dirs []string
	for _, run := range r.runs {
		if run.Result == "failed" {
			dirs = append(dirs, run.dir)
		}
	}
	slices.Sort(dirs)
	return dirs
}

// FateOf says what became of the unit in dir.
func (r *Result) FateOf(dir string) Fate {
	dir = overlay.RealPath(dir)
	var fate Fate
	var errors []string
	run, reported := r.runs[dir]
	switch {
	case len(r.runs) == 0 && slices.ContainsFunc(r.errors, isQueueLoop):
		fate.Ending = Looped
	case len(r.runs) == 0 && r.errors != nil, !reported && r.errors != nil && r.Failures() == nil:
		fate.Ending = Failed
		errors = r.errors
	case !r.all, run.Result == "succeeded":
	case !reported && r.unreadable != "":
		fate.Ending = Blocked
		fate.Blocker = r.unreadable
	case !reported, run.Result == "excluded":
		fate.Ending = Excluded
	case run.Result == "early exit":
		fate.Ending = Blocked
		fate.Blocker = run.Cause
	default:
		fate.Ending = Failed
		errors = r.errorsOf(run)
	}
	for _, l := range r.mocked {
		if l.reader == dir {
			fate.Mocked = append(fate.Mocked, l.upstream)
		}
	}
	for _, text := range errors {
		if found := noOutputs.FindStringSubmatch(text); found != nil && linkOf(found).reader == dir {
			fate.Unapplied = append(fate.Unapplied, linkOf(found).upstream)
		}
		fate.Errors = append(fate.Errors, diagnose(dir, text)...)
	}
	return fate
}

func isQueueLoop(text string) bool {
	return strings.Contains(text, "cycle detected during queue construction")
}

// errorsOf has to pick them out if the unit's configuration failed, since the report then gives no cause.
func (r *Result) errorsOf(run unitRun) []string {
	if run.Cause != "" {
		return splitErrors(ansi.Strip(run.Cause))
	}
	var own, unowned []string
	for _, text := range r.errors {
		switch r.owner(text) {
		case overlay.RealPath(run.dir):
			own = append(own, text)
		case "":
			unowned = append(unowned, text)
		}
	}
	if own != nil {
		return own
	}
	return unowned
}

// owner is the real path of the unit that an error of the whole run is about, or empty.
func (r *Result) owner(text string) string {
	if found := noOutputs.FindStringSubmatch(text); found != nil {
		return linkOf(found).reader
	}
	for dir, run := range r.runs {
		isCause := run.Cause != "" && slices.Contains(splitErrors(ansi.Strip(run.Cause)), text)
		isInFile := run.Result == "failed" && strings.Contains(text, filepath.Join(run.dir, "terragrunt.hcl"))
		if isCause || isInFile || strings.HasPrefix(text, "Unit '"+run.dir+"' did not run") {
			return dir
		}
	}
	return ""
}

var noOutputs = lazy.Compile(
	`(?:^|outputs: )((?:/|[A-Za-z]:)[^"]+?) is a dependency of (.+) but detected no outputs`)

// link is a dependency of one unit on another, by their real paths.
type link struct{ reader, upstream string }

// linkOf reads a match that names the upstream unit's file, and then the reader's.
func linkOf(match []string) link {
	return link{upstream: overlay.RealPath(filepath.Dir(match[1])), reader: overlay.RealPath(filepath.Dir(match[2]))}
}
