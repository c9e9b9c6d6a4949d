package terraform

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
)

// Show returns the JSON form of a binary plan. A relative planFile starts at the root module.
func (s *Session) Show(ctx context.Context, planFile string) ([]byte, error) {
	s.progress("reading the plan")
	args := []string{"show", "-json", "-no-color"}
	if s.binary.Name == OpenTofu {
		args = append(args, s.earlyVars()...) // They may hold the key to an encrypted plan.
	}
	return s.read(ctx, append(args, resolve(s.dir, planFile))...)
}

// prepareLibrary reports whether terraform-exec can read this session's plan.
// It checks the version before it does, so that check runs beside the plan.
func (s *Session) prepareLibrary(ctx context.Context) <-chan bool {
	ready := make(chan bool, 1)
	if s.libraryLosesInput() {
		ready <- false
		return ready
	}
	go func() {
		_, err := probe(ctx, s.library)
		ready <- err == nil && s.library.SetEnv(tfexec.CleanEnv(maps.Clone(s.env))) == nil
	}()
	return ready
}

// libraryLosesInput reports whether show may need something that terraform-exec
// withholds: the workspace, a provider under a debugger, or OpenTofu's variables.
func (s *Session) libraryLosesInput() bool {
	if s.env["TF_WORKSPACE"] != "" || s.env["TF_REATTACH_PROVIDERS"] != "" {
		return true
	}
	isVariable := func(name string) bool { return strings.HasPrefix(name, "TF_VAR_") }
	return s.binary.Name == OpenTofu && (len(s.vars) > 0 || slices.ContainsFunc(tfexec.ProhibitedEnv(s.env), isVariable))
}

func (s *Session) decodePlan(ctx context.Context, planFile string, useLibrary bool) (*tfjson.Plan, error) {
	if useLibrary {
		s.progress("reading the plan")
		plan, err := s.library.ShowPlanFile(ctx, planFile, tfexec.JSONNumber(true))
		if err != nil {
			return nil, s.showError(err)
		}
		return plan, nil
	}
	data, err := s.Show(ctx, planFile)
	if err != nil {
		return nil, err
	}
	plan := &tfjson.Plan{}
	plan.UseJSONNumber(true)
	if err := plan.UnmarshalJSON(data); err != nil {
		return nil, s.showError(err)
	}
	return plan, nil
}

// showError drops the source and values that Terraform's message may quote.
func (s *Session) showError(err error) error {
	r := result{command: s.binary.Name + " show", diagnostics: parseText(err.Error())}
	if slices.ContainsFunc(r.diagnostics, isError) {
		return r.asError()
	}
	return fmt.Errorf("%s failed: %w", r.command, err)
}
