package terraform

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
)

// command is one start of the binary, spelled for both routes.
type command struct {
	name string // such as "state pull"
	// args follow the name on the direct route.
	args []string
	// operands follow args.
	operands []string
	// input is what the command reads, on the direct route.
	input string
	// call runs the command through the library, and writes its output to stdout.
	call func(ctx context.Context, library *tfexec.Terraform, stdout io.Writer) error
	// detour is set if call cannot stand for args.
	detour detour
	// errorLog is a file for Terraform's log of errors, if that is wanted.
	errorLog string
}

// withVars adds variables to a command for which the library has no such option.
func (c command) withVars(vars []Var) command {
	if len(vars) > 0 {
		c.args = slices.Concat(c.args, varArgs(vars))
		c.detour = missingOption
	}
	return c
}

// initCommand never upgrades or moves state: with -input=false, Terraform
// refuses a migration, and the library adds -force-copy only when asked.
func initCommand(fromEnvironment, backendConfig []string, vars []Var) command {
	args := slices.Concat([]string{"-input=false", "-no-color"}, fromEnvironment)
	var options []tfexec.InitOption
	for _, setting := range backendConfig {
		args = append(args, "-backend-config="+setting)
		options = append(options, tfexec.BackendConfig(setting))
	}
	call := func(ctx context.Context, library *tfexec.Terraform, _ io.Writer) error {
		return library.Init(ctx, options...)
	}
	return command{name: "init", args: args, call: call}.withVars(vars)
}

// errNoPlanFile stands for the exit status that the library took for success.
var errNoPlanFile = errors.New("exit status 2")

// planCommand saves the plan at f.Out, if that is set.
func planCommand(f Flags, errorLog string) command {
	call := func(ctx context.Context, library *tfexec.Terraform, stdout io.Writer) error {
		exitedWith2, err := library.PlanJSON(ctx, stdout, f.options()...)
		// Status 2 means changes, but is also how Go's runtime dies for lack of memory.
		if exitedWith2 && f.Out != "" && !exists(f.Out) {
			return errNoPlanFile
		}
		return err
	}
	args := slices.Concat([]string{"-json", "-input=false", "-no-color"}, f.Args())
	return command{name: "plan", args: args, call: call, detour: f.detour(), errorLog: errorLog}
}

// showCommand prints a plan as JSON. The library cannot help decoding that, so
// decoded gets the result, which is nil if it could not.
func showCommand(planFile string, decoded func(*tfjson.Plan)) command {
	call := func(ctx context.Context, library *tfexec.Terraform, stdout io.Writer) error {
		library.SetStdout(stdout)
		plan, err := library.ShowPlanFile(ctx, planFile, tfexec.JSONNumber(true))
		decoded(plan)
		_, failed := errors.AsType[*exec.ExitError](err)
		_, unstarted := errors.AsType[*fs.PathError](err)
		if failed || unstarted {
			return err
		}
		return nil // Whoever reads the output says what is wrong with it, on either route.
	}
	return command{name: "show", args: []string{"-json", "-no-color"}, operands: []string{planFile}, call: call}
}

func schemasCommand() command {
	return command{name: "providers schema", args: []string{"-json"}, detour: slowDecoding}
}

func statePullCommand() command {
	call := func(ctx context.Context, library *tfexec.Terraform, stdout io.Writer) error {
		library.SetStdout(stdout)
		_, err := library.StatePull(ctx)
		return err
	}
	return command{name: "state pull", call: call}
}

// graphCommand draws the graph of planFile, or without one that of the configuration.
func graphCommand(planFile string) command {
	var source tfexec.GraphOption = tfexec.GraphType("plan")
	sourceArg := "-type=plan"
	if planFile != "" {
		source = tfexec.GraphPlan(planFile)
		sourceArg = "-plan=" + planFile
	}
	call := func(ctx context.Context, library *tfexec.Terraform, stdout io.Writer) error {
		library.SetStdout(stdout)
		_, err := library.Graph(ctx, source, tfexec.DrawCycles(true))
		return err
	}
	return command{name: "graph", args: []string{sourceArg, "-draw-cycles"}, call: call}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
