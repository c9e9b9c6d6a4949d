package main

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// progress keeps one line of a terminal up to date. Elsewhere it is silent.
type progress struct {
	mutex sync.Mutex
	out   io.Writer
	width int
}

func (a *app) progress() *progress {
	width, isTerminal := terminalWidth(a.stderr)
	if !isTerminal || os.Getenv("TERM") == "dumb" {
		return &progress{out: io.Discard}
	}
	return &progress{out: a.stderr, width: width}
}

func (p *progress) show(line string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	_, _ = fmt.Fprint(p.out, "\r"+ansi.EraseEntireLine+ansi.Truncate(printable(line), max(p.width-1, 0), "…"))
}

func (p *progress) clear() { p.show("") }
