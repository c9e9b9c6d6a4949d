package terraform

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-exec/tfexec"
	tfjson "github.com/hashicorp/terraform-json"
)

// Show returns the JSON form of a binary plan. A relative planFile starts at the root module.
func (s *Session) Show(ctx context.Context, planFile string) ([]byte, error) {
	s.progress("reading the plan")
	return s.read(ctx, slices.Concat([]string{"show", "-json", "-no-color"}, s.earlyVars(), []string{resolve(s.dir, planFile)})...)
}

// prepareLibrary reports whether terraform-exec can work in this session. It
// checks the version before its first command, so that check runs beside the plan.
func (s *Session) prepareLibrary(ctx context.Context) <-chan bool {
	ready := make(chan bool, 1)
	if s.env["TF_WORKSPACE"] != "" || s.env["TF_REATTACH_PROVIDERS"] != "" { // It would drop these.
		ready <- false
		return ready
	}
	go func() {
		_, err := probe(ctx, s.library)
		ready <- err == nil && s.library.SetEnv(tfexec.CleanEnv(maps.Clone(s.env))) == nil
	}()
	return ready
}

func (s *Session) decodePlan(ctx context.Context, planFile string, useLibrary bool) (*tfjson.Plan, error) {
	if useLibrary {
		s.progress("reading the plan")
		if plan, err := s.library.ShowPlanFile(ctx, planFile, tfexec.JSONNumber(true)); err == nil {
			return plan, nil
		}
		// The library passes no variables, which module sources or an encrypted plan may need.
	}
	data, err := s.Show(ctx, planFile)
	if err != nil {
		return nil, err
	}
	plan := &tfjson.Plan{}
	plan.UseJSONNumber(true)
	if err := plan.UnmarshalJSON(data); err != nil {
		return nil, fmt.Errorf("cannot read the output of %s show: %w", s.binary.Name, err)
	}
	return plan, nil
}
