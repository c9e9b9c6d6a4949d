// Package live runs the real Terragrunt, and takes over one Terraform command in each unit.
//
// Terragrunt prepares a unit as it always does, and starts a stand-in for the binary of its
// choice. The command that was asked for goes to the caller, with its exact directory,
// arguments and environment. Any other, such as a dependency's output, runs as it is.
package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/halt"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/overlay"
	"github.com/tftrace/tftrace/inspect/internal/shim"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// Job is one run of Terragrunt.
type Job struct {
	// Dir is the unit, or with All the directory at or below which the units lie. GenerateStacks comes first.
	Dir string
	All bool
	// Omit are the directories of units that All is to leave out.
	Omit []string
	// Command is Terraform's, with its arguments.
	Command []string
	// Binary outranks Terragrunt's choice, if it is set.
	Binary string
	// UnitBinaries has the terraform_binary of each unit, by directory, or an empty one.
	// Terragrunt 1.0 overlooks it under All.
	UnitBinaries map[string]string
	Environment  terraform.Environment
	NoInit       bool
}

// Call is a job's command, as Terragrunt gave it in one unit. It comes again if Terragrunt retries.
type Call struct {
	Binary string
	// Dir is Terragrunt's copy of the module.
	Dir string
	// Args follow the command's name.
	Args        []string
	Environment terraform.Environment
	// Products is shared by the calls of a run.
	Products *terraform.Products
}

// Handler does the work of a call, and returns Terraform's error. Many run at once.
type Handler func(Call) error

// Run returns when Terragrunt and every handler have, even if ctx ends: only they can release their locks.
func Run(ctx context.Context, job Job, handle Handler) (result *Result, err error) {
	err = halt.Shield(ctx, func() (err error) {
		result, err = run(ctx, job, handle)
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return result, err
}

func run(ctx context.Context, job Job, handle Handler) (*Result, error) {
	var err error
	job.Dir, err = startingPoint(job.Dir)
	if err != nil {
		return nil, err
	}
	program, err := locate(job.Dir, job.Environment)
	if err != nil {
		return nil, err
	}
	choice, err := job.binaries()
	if err != nil {
		return nil, err
	}
	server, err := shim.Listen(choice.names())
	if err != nil {
		return nil, err
	}
	defer server.Close()

	reportFile := filepath.Join(server.Dir, "report.json")
	flags := []string{"--report-file=" + reportFile}
	if choice.mixed {
		// Terragrunt shares a cache of providers if it takes a binary for OpenTofu, and only that can bear it.
		flags = append(flags, "--no-auto-provider-cache-dir")
	}
	env := program.env
	env[shim.Variable] = server.Dir
	if choice.imposed != "" {
		flags = append(flags, "--tf-path="+server.Path(choice.imposed))
	} else {
		env[pathVariable(env)] = server.Links() + string(os.PathListSeparator) + env[pathVariable(env)]
	}

	var log log
	cmd := program.command(ctx, job.args(flags)...)
	cmd.Stderr = &log
	s := &switchboard{command: job.Command[0], binaries: choice, links: server.Links(), handle: handle}
	server.Serve(func(call shim.Call) shim.Reply { return s.answer(ctx, call) }, func() { err = cmd.Run() })
	if cmd.ProcessState == nil {
		return nil, fmt.Errorf("cannot start terragrunt: %w", err)
	}
	if errors.Is(err, exec.ErrWaitDelay) { // It succeeded, but a hook left a child that holds its output open.
		err = nil
	}
	if !s.handled.Load() {
		program.env = s.withoutStandIns(cmd.Env)
		if err := program.checkVersion(ctx); err != nil {
			return nil, err
		}
	}
	return newResult(job, log.finish(), reportFile, err), nil
}

// startingPoint is absolute, and no link, in which Terragrunt would find no units.
func startingPoint(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if info, statErr := os.Lstat(absolute); statErr == nil && !info.IsDir() {
		return overlay.RealPath(absolute), nil
	}
	return absolute, err
}

// unattended are the flags that let a program run Terragrunt.
var unattended = []string{"--non-interactive", "--no-color", "--log-format=json", "--log-level=warn"}

// special matches what a filter would not take for itself. Some of it cannot be escaped.
var special = lazy.Compile(`[][{}*\\]`)

func (j Job) args(more []string) []string {
	args := append([]string{"run"}, unattended...)
	if j.NoInit {
		args = append(args, "--no-auto-init")
	}
	if j.All {
		args = append(args, "--all", "--no-stack-generate")
	}
	for _, dir := range j.Omit {
		below, _ := filepath.Rel(overlay.RealPath(j.Dir), overlay.RealPath(dir)) // Both are absolute.
		args = append(args, "--filter=!{./"+special.ReplaceAllString(filepath.ToSlash(below), "?")+"}")
	}
	return slices.Concat(args, more, []string{"--"}, j.Command)
}

// pathVariable is PATH as env spells it, which on Windows may be in any case.
func pathVariable(env terraform.Environment) string {
	for name := range env {
		if env["PATH"] == "" && strings.EqualFold(name, "PATH") {
			return name
		}
	}
	return "PATH"
}
