package live

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

// log reads what Terragrunt writes to standard error. Hooks write there too, in any form.
type log struct {
	partial []byte
	// failure is the last error of the run as a whole, which repeats those of its units.
	failure string
	mocked  []link
	// stray is the start of what is not Terragrunt's log, for a run that says nothing else.
	stray strings.Builder
}

const maxStray = 4 << 10

var mockWarning = lazy.Compile(`^Config (.+) is a dependency of (.+) that has no outputs, but mock outputs`)

// Write never fails, since Terragrunt could then not finish.
func (l *log) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		l.partial = append(l.partial, piece...)
		if piece[len(piece)-1] == '\n' {
			l.finish()
		}
	}
	return len(data), nil
}

// finish takes in the line that has been begun.
func (l *log) finish() *log {
	line := l.partial
	l.partial = l.partial[:0]
	var entry struct {
		Level, Msg string
		Binary     string `json:"tf-path"`
	}
	err := json.Unmarshal(line, &entry)
	mocked := mockWarning.FindStringSubmatch(entry.Msg)
	switch {
	case err != nil || entry.Level == "":
		l.stray.Write(line[:min(len(line), maxStray-l.stray.Len())])
	case mocked != nil:
		l.mocked = append(l.mocked, linkOf(mocked))
	case entry.Level == "error" && entry.Binary == "":
		l.failure = ansi.Strip(entry.Msg)
	}
	return l
}
