package remedy

import (
	"regexp"
	"strings"

	"github.com/tftrace/tftrace/report"
)

// nextSteps pair Terraform's commonest errors with what to do. The first match
// counts, and TOOL stands for the binary's name.
var nextSteps = []struct {
	pattern       *regexp.Regexp
	title, detail string
	command       string
}{
	{
		regexp.MustCompile(`No value for required variable`), "Give the variable a value",
		"Pass -var or -var-file, or set TF_VAR_ and its name in the environment.", "",
	},
	{
		regexp.MustCompile(`(?i)acquiring the state lock`), "Wait for the run that holds the lock",
		"Pass -lock-timeout=5m to wait. If that run is dead, release the lock with `TOOL force-unlock` and the ID above. To look without locking, pass -lock=false.", "",
	},
	{
		regexp.MustCompile(`(?i)credential|unauthori[sz]ed|expired ?token|token (has )?expired|az login|invalidclienttokenid`), "Sign in to the provider or backend",
		"Without credentials you can still trace a pipeline's log with `tftrace explain --log`, or predict from source.", "tftrace check",
	},
	{
		regexp.MustCompile(`(?i)saving a generated plan|not supported.*-out|run variables are currently not supported`), "Explain the remote run's own plan",
		"Download the run's JSON plan or its log, and give it to `tftrace explain`.", "",
	},
	{
		regexp.MustCompile(`(?i)backend configuration changed|backend initialization required|migrat`), "Decide what happens to the state, and run init yourself",
		"tftrace never migrates state. Use -reconfigure to switch backends, or -migrate-state to copy it.", "TOOL init",
	},
	{
		regexp.MustCompile(`(?i)unsupported (terraform|opentofu) core version`), "Use a version that required_version allows",
		"Name the binary with --binary.", "",
	},
	{
		regexp.MustCompile(`(?i)failed to (query|install|download|resolve)|module (not installed|source has changed)|lock file|required plugins|initiali[sz]`),
		"Get init to succeed", "tftrace never upgrades providers, so a changed constraint needs your own `TOOL init -upgrade`.", "TOOL init",
	},
	{
		regexp.MustCompile(`(?is)for_each.*sensitive`), "Build the keys from values that are not sensitive",
		"Instance keys are printed and stored in clear. Keep the secret in the map's values.", "",
	},
	{
		regexp.MustCompile(`(?is)for_each.*null`), "Give for_each an empty collection instead of null",
		"Set a default, as in optional(map(string), {}), or use coalesce(value, {}).", "",
	},
}

func nextStep(p *problem) []Remedy {
	for _, step := range nextSteps {
		if step.pattern.MatchString(p.Error.Summary + "\n" + p.Error.Detail) {
			fix := report.Fix{Title: step.title, Detail: strings.ReplaceAll(step.detail, "TOOL", p.tool.Command())}
			if step.command != "" {
				fix.Commands = []string{strings.ReplaceAll(step.command, "TOOL", p.tool.Command())}
			}
			return advise(fix)
		}
	}
	fix := report.Fix{Title: "Mend this error, then run again", Detail: "It is not about an unknown value or a cycle, so tftrace passes it on as it is."}
	if p.Location != nil {
		fix.Title = "Mend " + p.Location.File + ", then run again"
	}
	return advise(fix)
}
