package terraform

import (
	"maps"
	"path/filepath"
	"strings"
)

// detour is a reason to start the binary directly, instead of through terraform-exec.
type detour string

const (
	noDetour detour = ""

	// The library would do harm.
	unsafeInterrupt detour = "outside Linux, the library cannot interrupt Terraform exactly once"
	behindLauncher  detour = "the library interrupts only the launcher"
	mustBeKilled    detour = "the library interrupts a mirror's plan, which may then write an empty state"
	slowDecoding    detour = "the library decodes every schema, which takes seconds"

	// The library would change the environment.
	ownEnvironment    detour = "the library gives every root the environment of the process"
	namedWorkspace    detour = "the library deletes TF_WORKSPACE"
	extraArguments    detour = "the library lets TF_CLI_ARGS through unread, and overrides some of it"
	usersLog          detour = "the library turns the user's log off"
	relativeCLIConfig detour = "the library leaves TF_CLI_CONFIG_FILE to be read from the root module"
	linkedRoot        detour = "the library sets no PWD, so path.cwd would follow a link"

	// The library would change the flags.
	variableOrder detour = "the library puts every -var after every -var-file"
	missingOption detour = "the library has no option for a flag"
)

// circumstances are all that decide a command's route, apart from its flags.
type circumstances struct {
	system   string      // as runtime.GOOS
	process  Environment // tftrace's own, which the library passes on
	root     Environment
	launcher bool // the binary may stay between tftrace and Terraform
	linked   bool // a child that works in the root module would know it by another path
	mirror   bool
}

// route returns the reason to start c directly, if there is one.
func route(c command, in circumstances) detour {
	cliConfig := in.root["TF_CLI_CONFIG_FILE"]
	extra := in.root["TF_CLI_ARGS"] + in.root["TF_CLI_ARGS_"+strings.ReplaceAll(c.name, " ", "_")]
	switch {
	case in.system != "linux":
		return unsafeInterrupt
	case in.launcher:
		return behindLauncher
	case in.mirror:
		return mustBeKilled
	case !maps.Equal(in.root, in.process):
		return ownEnvironment
	case in.root["TF_WORKSPACE"] != "":
		return namedWorkspace
	case extra != "":
		return extraArguments
	case in.root.logsToFile():
		return usersLog
	case cliConfig != "" && !filepath.IsAbs(cliConfig):
		return relativeCLIConfig
	case in.linked:
		return linkedRoot
	default:
		return c.detour
	}
}
