package terraform

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"
)

// Show returns the JSON form of a binary plan. A relative planFile starts at the root module.
func (s *Session) Show(ctx context.Context, planFile string) ([]byte, error) {
	s.progress("reading the plan")
	return s.read(ctx, showCommand(resolve(s.dir, planFile), func(*tfjson.Plan) {}))
}

// decodePlan is Show for a plan of this session's own, whose failure is already known.
func (s *Session) decodePlan(ctx context.Context, planFile string) (*tfjson.Plan, error) {
	s.progress("reading the plan")
	var plan *tfjson.Plan
	data, err := s.read(ctx, showCommand(planFile, func(decoded *tfjson.Plan) { plan = decoded }))
	if err != nil || plan != nil {
		return plan, err
	}
	plan = &tfjson.Plan{}
	plan.UseJSONNumber(true)
	if err := plan.UnmarshalJSON(data); err != nil {
		return nil, fmt.Errorf("cannot read the output of %s show: %w", s.binary.Name, err)
	}
	return plan, nil
}

// Schemas returns the output of `providers schema -json`, undecoded.
func (s *Session) Schemas(ctx context.Context) ([]byte, error) {
	if !exists(s.private) {
		return nil, errors.New("the session is closed")
	}
	s.progress("reading provider schemas")
	return s.read(ctx, schemasCommand())
}

// StatePull returns the raw state, which is empty before the first apply.
func (s *Session) StatePull(ctx context.Context) ([]byte, error) {
	if s.mirror != nil {
		return s.mirror.original.StatePull(ctx)
	}
	s.progress("reading the state")
	return s.read(ctx, statePullCommand())
}

// read returns a command's output, initialising the root if the command asks for that.
func (s *Session) read(ctx context.Context, c command) ([]byte, error) {
	var output bytes.Buffer
	r, err := s.withInit(ctx, false, func() (result, error) {
		output.Reset()
		return s.run(ctx, c.withVars(s.earlyVars), &output)
	})
	if err != nil {
		return nil, err
	}
	if r.failed() {
		return nil, r.asError()
	}
	return output.Bytes(), nil
}
