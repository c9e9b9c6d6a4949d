package eval

import (
	"cmp"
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

// Join takes what a fork has met as if e had.
func (e *Evaluator) Join(fork *Evaluator) {
	e.Tree.Join(fork.Tree)
	maps.Copy(e.gaps, fork.gaps)
	e.limit = cmp.Or(e.limit, fork.limit)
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
