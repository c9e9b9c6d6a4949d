package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tftrace/tftrace/inspect"
)

func (a *app) checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check [flags] [DIR...]",
		Short: "Predict a first deployment from source alone",
		Long: `Predict the cycles and the unknown count, for_each and imports that a first
deployment into an empty environment would hit. Needs no Terraform, init,
network or credentials. What it cannot see never raises an alarm.`,
		Example: `  tftrace check
  tftrace check -var-file=staging.tfvars envs/staging
  tftrace check --recursive`,
	}
	var options inspect.Options
	addValueFlags(command.Flags(), &options)
	roots, out := addRootsFlags(command.Flags()), addOutputFlags(command)
	out.addFailOnFlag(command)
	command.RunE = a.action(func(ctx context.Context, args []string) error {
		_, err := a.inspectAll(ctx, args, roots, inspect.Check, options, out)
		return err
	})
	return command
}
