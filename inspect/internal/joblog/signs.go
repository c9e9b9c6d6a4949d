package joblog

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// ErrNotTerraform reports the log of something else.
var ErrNotTerraform = errors.New("the log holds no output of Terraform or OpenTofu that tftrace can read; " +
	"give the text that the plan's step printed, unpacked and decoded")

// UnreadError reports a log in which Terraform seems to have failed, but whose error could not be read.
type UnreadError struct{ Line int }

func (e *UnreadError) Error() string {
	return fmt.Sprintf("line %d of the log looks like part of a failure, but no Terraform error can be read from it; "+
		"give the plan's whole output as plain text, standard error (2>&1) included", e.Line)
}

// sign is a pattern, with words of which any match holds one. They spare most lines the pattern.
type sign struct {
	words   []string
	pattern *lazy.Regexp
}

func (s sign) in(text string) bool {
	return prose.ContainsAny(text, s.words...) && s.pattern.MatchString(text)
}

var (
	// failure is what Terraform and its wrappers print only when it has failed.
	failure = sign{
		[]string{"encountered a", "exited with code 1", "failed running", " CRASH"},
		lazy.Compile(`Planning failed\. \w+ encountered an error|but then encountered a problem` +
			`|(?:Terraform|OpenTofu) exited with code 1\b|Operation failed: failed running` +
			`|! (?:TERRAFORM|OPENTOFU) CRASH !`),
	}
	// errorMessage is one of -json output, however often it has been quoted.
	errorMessage = sign{
		[]string{`"error`, `"Error: `},
		lazy.Compile(`(?:@level\W+error\W|"Error: ).*@module\W+(?:terraform|tofu)\.ui`),
	}
	// errorColours are those of a header, however ESC is spelled.
	errorColours = sign{[]string{"[31mError: "}, lazy.Compile(`\[0m\S{0,12}\[1m\S{0,12}\[31mError: `)}
	// location is in every diagnostic about the source, be it an error or a warning.
	location = sign{[]string{" line "}, lazy.Compile(`on \S+\.(?:tf|tofu)\S* line \d+(?:, in |:)`)}
	// packedError follows a plan's counts in a line that holds many.
	packedError = sign{[]string{"Error: "}, lazy.Compile(`Plan: \d+ to .*Error: `)}
	// anyError may be another program's, or a script's that looks for one.
	anyError = sign{
		[]string{"rror", "RROR", "Cycle", " apply", "Invalid "},
		lazy.Compile(`(?i:error)\W{0,3}:|\bCycle\W{0,3}:|(?:until|only after) apply` +
			`|Invalid \w+ argument|(?:severity|@level)\W{1,9}error`),
	}
)

// signs are the last defence against calling a log clean. They are looked for
// without regard to how lines are wrapped. Each number is of the first line, or 0.
type signs struct {
	certain, possible int
	// header says that a line starts as an error does, and was not taken for Terraform's.
	header bool
	// understood says that some line was Terraform's, though neither progress nor an error.
	understood bool
	targeted   bool
}

// scanRaw looks at a line as the log has it.
func (s *signs) scanRaw(number int, text string) {
	if s.certain == 0 && (failure.in(text) || errorMessage.in(text) || errorColours.in(text)) {
		s.certain = number
	}
	s.suspect(number, text)
	s.header = s.header || packedError.in(text)
	s.targeted = s.targeted || strings.Contains(text, "Resource targeting is in effect")
	s.understood = s.understood || strings.Contains(text, " The configuration is valid")
}

// scan looks at a line that has been unpacked. A warning may own the location in it.
func (s *signs) scan(l line, ofWarning bool) {
	if s.certain == 0 && !ofWarning && location.in(l.text) {
		s.certain = l.number
	}
	s.suspect(l.number, l.text)
	s.understood = s.understood || ofWarning && (strings.HasPrefix(l.text, "│") || location.in(l.text))
	s.header = s.header || strings.HasPrefix(strings.TrimPrefix(l.text, "│ "), "Error: ")
}

func (s *signs) suspect(number int, text string) {
	if s.possible == 0 && anyError.in(text) {
		s.possible = number
	}
}

// judge refuses a log without errors, unless nothing in it speaks of a failure.
func (s *signs) judge(log *Log) error {
	ended := log.Finished && !log.Unfinished
	ofTerraform := s.understood || log.Tool != "" || log.Finished || log.Unfinished || log.size() > 0
	log.Targeted = s.targeted
	switch {
	case len(log.Errors) > 0 || log.Run.Loop:
		return nil
	case s.certain == 0 && !ofTerraform:
		return ErrNotTerraform
	case s.certain > 0 || s.possible > 0 && !ended:
		return &UnreadError{cmp.Or(s.certain, s.possible)}
	default:
		log.OtherErrors = s.header
		return nil
	}
}
