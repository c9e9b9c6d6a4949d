package terraform

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRouteByCircumstances(t *testing.T) {
	with := func(entries ...string) circumstances {
		return circumstances{system: "linux", process: ParseEnvironment(entries), root: ParseEnvironment(entries)}
	}
	plan := planCommand(Flags{}, "")
	for name, c := range map[string]struct {
		command command
		in      circumstances
		want    detour
	}{
		"nothing set":       {plan, with(), noDetour},
		"variables":         {plan, with("TF_VAR_a=1", "TF_DATA_DIR=data", "TF_REATTACH_PROVIDERS={}"), noDetour},
		"empty settings":    {plan, with("TF_WORKSPACE=", "TF_CLI_ARGS=", "TF_CLI_CONFIG_FILE="), noDetour},
		"macOS":             {plan, circumstances{system: "darwin"}, unsafeInterrupt},
		"Windows":           {plan, circumstances{system: "windows"}, unsafeInterrupt},
		"launcher":          {plan, circumstances{system: "linux", launcher: true}, behindLauncher},
		"mirror":            {plan, circumstances{system: "linux", mirror: true}, mustBeKilled},
		"link":              {plan, circumstances{system: "linux", linked: true}, linkedRoot},
		"added to a root":   {plan, circumstances{system: "linux", root: Environment{"A": ""}}, ownEnvironment},
		"kept from a root":  {plan, circumstances{system: "linux", process: Environment{"A": ""}}, ownEnvironment},
		"workspace":         {plan, with("TF_WORKSPACE=prod"), namedWorkspace},
		"arguments for all": {plan, with("TF_CLI_ARGS=-no-color"), extraArguments},
		"its arguments":     {plan, with("TF_CLI_ARGS_plan=-lock=false"), extraArguments},
		"of two words":      {statePullCommand(), with("TF_CLI_ARGS_state_pull=-x"), extraArguments},
		"others' arguments": {plan, with("TF_CLI_ARGS_init=-upgrade", "TF_CLI_ARGS_apply=-x"), noDetour},
		"log file":          {plan, with("TF_LOG=info", "TF_LOG_PATH=log"), usersLog},
		"log level alone":   {plan, with("TF_LOG=info"), noDetour},
		"relative settings": {plan, with("TF_CLI_CONFIG_FILE=rc"), relativeCLIConfig},
		"absolute settings": {plan, with("TF_CLI_CONFIG_FILE=" + filepath.Join(t.TempDir(), "rc")), noDetour},
	} {
		if got := route(c.command, c.in); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRouteByCommand(t *testing.T) {
	file := Var{File: "a.tfvars"}
	value := Var{Name: "a", Value: "1"}
	plan := func(f Flags) command { return planCommand(f, "") }
	usual := Flags{
		Vars: []Var{file, file, value}, Targets: []string{"a.b"}, Replace: []string{"a.b"},
		Destroy: true, Refresh: new(false), Lock: new(false), LockTimeout: "1s", Parallelism: 2,
	}
	for name, c := range map[string]struct {
		command command
		want    detour
	}{
		"usual flags":         {plan(usual), noDetour},
		"file after a value":  {plan(Flags{Vars: []Var{file, value, file}}), variableOrder},
		"exclude":             {plan(Flags{Excludes: []string{"a.b"}}), missingOption},
		"unknown flag":        {plan(Flags{Other: []string{"-new"}}), missingOption},
		"refresh only":        {plan(Flags{RefreshOnly: true}), noDetour},
		"contradiction":       {plan(Flags{RefreshOnly: true, Refresh: new(false)}), missingOption},
		"init":                {initCommand(nil, []string{"a=b"}, nil), noDetour},
		"init with variables": {initCommand(nil, nil, []Var{value}), missingOption},
		"show":                {showCommand("plan", nil).withVars(nil), noDetour},
		"show with variables": {showCommand("plan", nil).withVars([]Var{file}), missingOption},
		"state":               {statePullCommand(), noDetour},
		"graph":               {graphCommand(""), noDetour},
		"schemas":             {schemasCommand(), slowDecoding},
	} {
		if got := route(c.command, circumstances{system: "linux"}); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMayBeLauncher(t *testing.T) {
	path := filepath.Join(t.TempDir(), "terraform")
	for text, want := range map[string]bool{
		"#!/bin/sh\nset -e\nexec manager run terraform \"$@\"\n\n": false,
		"#!/bin/sh\nmanager run terraform \"$@\"\n":                true,
		"#!/bin/sh\nexec 2>log\nmanager run terraform\n":           true,
		"\x7fELF a small program\nexec ":                           true,
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if mayBeLauncher(path) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
	if err := os.Truncate(path, 60<<20); err != nil {
		t.Fatal(err)
	}
	if mayBeLauncher(path) {
		t.Error("a program of Terraform's size was taken for a launcher")
	}
}
