package main

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/tftrace/tftrace/cmd/tftrace/internal/worker"
)

const pleaseReport = "Please report this at https://github.com/tftrace/tftrace/issues"

// survive turns a panic into an error.
func survive(work func() error) (err error) {
	defer func() {
		// The panic's own text may quote a value.
		if recover() != nil {
			err = fmt.Errorf("a fault in tftrace stopped it. %s:\n%s", pleaseReport, debug.Stack())
		}
	}()
	return work()
}

// supervise leaves the command to a worker. It returns only if that gave no verdict, having said why.
func (a *app) supervise() {
	ended, err := worker.Supervise()
	switch {
	case err != nil:
		a.say("cannot start its own program: " + err.Error())
	case worker.WasInterrupted(ended):
		a.say("interrupted before it had started anything")
	case ended.Exited():
		a.say("a fault or a lack of memory stopped it, so there is no verdict. " + pleaseReport +
			", with the output above")
	default:
		a.say(fmt.Sprintf("it was stopped from outside (%s), so there is no verdict. "+
			"If the cause is a lack of memory: %s", ended, pleaseReport))
	}
}

// stopIfOrphaned stops a worker whose supervisor has been killed.
func stopIfOrphaned(stop context.CancelFunc) {
	for worker.IsSupervised() {
		time.Sleep(100 * time.Millisecond)
	}
	stop()
}
