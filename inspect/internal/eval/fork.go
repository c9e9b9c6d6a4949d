package eval

import (
	"maps"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
)

// Fork returns an evaluator of the same evidence that may run beside other forks, if there can be one.
// Until they have all ended, e must not be used.
func (e *Evaluator) Fork() (fork *Evaluator, ok bool) {
	tree, ok := e.Tree.Fork()
	if !ok {
		return nil, false
	}
	evidence := e.evidence
	evidence.Time = e.now
	return New(tree, refgraph.New(tree), evidence), true
}

// Join takes what some forks have met as if e had. It refuses if they have met a limit, or e would have.
func (e *Evaluator) Join(forks ...*Evaluator) bool {
	steps, instances := e.steps, e.instances
	for _, fork := range forks {
		steps += fork.steps
		instances += fork.instances
		if fork.limit != nil || steps > MaxSteps || instances > MaxInstances {
			return false
		}
	}
	for _, fork := range forks {
		e.join(fork)
	}
	return true
}

func (e *Evaluator) join(fork *Evaluator) {
	e.Tree.Join(fork.Tree)
	maps.Copy(e.gaps, fork.gaps)
	e.lackedSchema = e.lackedSchema || fork.lackedSchema
	e.readWorkspace = e.readWorkspace || fork.readWorkspace
	if e.joinedKeys == nil {
		e.joinedKeys = map[addr.Instance][]addr.Key{}
	}
	fork.root.copyKeys(e.joinedKeys)
}

// copyKeys records the instances of the blocks that m and the modules below it have expanded so far.
func (m *Module) copyKeys(to map[addr.Instance][]addr.Key) {
	for _, expansion := range m.expansions {
		to[expansion.block] = expansion.Keys
	}
	for _, child := range m.children {
		child.copyKeys(to)
	}
}
