// Package worker runs the command in a second process.
//
// Go's runtime exits 2 when it runs out of memory or stack, and nothing in the process can prevent that.
// Here 2 means findings, so a second process does the work, and the first tells its crash from its verdict.
//
// The package imports so little that it is initialised before nearly all others. So the first
// process does not spend the time on those, unless it has a crash to report.
package worker

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

const (
	// supervisorVariable holds the id of the first process.
	supervisorVariable = "TFTRACE_SUPERVISOR"
	// exitBase is added to the second's exit status, to set it apart from any crash.
	exitBase   = 80
	maxVerdict = 2
)

// StopSignals ask either process to stop.
var StopSignals = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}

var runOnce = sync.OnceValues(run)

func init() {
	// Under another name the program may be a test, or a stand-in for Terraform, which never reaches main.
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "tftrace" && !IsSupervised() {
		_, _ = Supervise() // Main asks again what went wrong.
	}
}

// Supervise runs the same command in a worker, once, and exits with its verdict. It returns only if there is none.
func Supervise() (*os.ProcessState, error) {
	ended, err := runOnce()
	if err != nil {
		return nil, err
	}
	if verdict := ended.ExitCode() - exitBase; 0 <= verdict && verdict <= maxVerdict {
		os.Exit(verdict)
	}
	return ended, nil
}

// WasInterrupted reports whether one of the StopSignals came before the worker could catch it.
func WasInterrupted(ended *os.ProcessState) bool {
	status, ok := ended.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && slices.Contains(StopSignals, os.Signal(status.Signal()))
}

// Exit ends a worker with its verdict.
func Exit(verdict int) { os.Exit(exitBase + verdict) }

// IsSupervised reports whether this process is a worker. A tftrace that Terraform starts has another parent.
func IsSupervised() bool { return os.Getenv(supervisorVariable) == strconv.Itoa(os.Getppid()) }

func run() (*os.ProcessState, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	worker := &exec.Cmd{
		Path:   program,
		Args:   os.Args,
		Env:    append(os.Environ(), supervisorVariable+"="+strconv.Itoa(os.Getpid())),
		Stdin:  os.Stdin,
		Stdout: os.Stdout,
		Stderr: os.Stderr,
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, StopSignals...)
	if err := worker.Start(); err != nil {
		return nil, err
	}
	go func() {
		for received := range signals {
			_ = worker.Process.Signal(received) // Windows cannot, but its console tells both.
		}
	}()
	_ = worker.Wait() // Its state says more.
	return worker.ProcessState, nil
}
