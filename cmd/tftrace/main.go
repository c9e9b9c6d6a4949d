// Command tftrace traces Terraform's unknown values and cycles to their origins.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/tftrace/tftrace/cmd/tftrace/internal/worker"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFailure  = 1
	exitFindings = 2
)

// version is set by the linker in a release.
var version = ""

func main() {
	// A closed pipe must fail the write, not kill us while Terraform holds a lock.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	if !worker.IsSupervised() {
		a.supervise()
		os.Exit(exitFailure)
	}
	tuneMemory()
	// The signals stay caught to the end: Ctrl-C arrives twice, once through the supervisor.
	signalled, _ := signal.NotifyContext(context.Background(), worker.StopSignals...)
	ctx, stop := context.WithCancel(signalled)
	go stopIfOrphaned(stop)
	worker.Exit(a.run(ctx, os.Args[1:]))
}

// app is one invocation.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	timeout        time.Duration
	status         int
	// shields is read-locked by each shield under way, and locked for good when the command is given up.
	shields sync.RWMutex
}

func (a *app) run(ctx context.Context, args []string) int {
	command := a.rootCommand()
	args = longFlags(command, args)
	command.SetArgs(args)
	err := checkQuoting(command, args)
	if err == nil {
		err = survive(func() error { return command.ExecuteContext(ctx) })
	}
	if err != nil {
		a.complain(ctx, err)
		return exitFailure
	}
	return a.status
}

func (a *app) complain(ctx context.Context, err error) {
	switch {
	case ctx.Err() != nil:
		a.say("interrupted; any Terraform run was given time to stop and release its lock")
	case errors.Is(err, context.DeadlineExceeded) && a.timeout > 0:
		a.say("stopped after the --timeout of " + a.timeout.String() +
			"; any Terraform run was given time to release its lock")
	default:
		a.say(err.Error())
	}
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
