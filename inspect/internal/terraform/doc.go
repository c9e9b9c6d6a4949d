// Package terraform runs Terraform or OpenTofu and returns what it said as
// data. Differences between their versions end here.
//
// A plan must be the one that the user's own command would give, and must leave
// nothing behind. terraform-exec cannot promise that: it deletes TF_WORKSPACE,
// reorders -var and -var-file, overrides TF_CLI_ARGS_plan with its defaults and,
// outside Linux, lets one Ctrl-C arrive twice, which strands the state lock. So
// it runs version, show and graph, and the commands that depend on those
// inputs are started directly.
package terraform
