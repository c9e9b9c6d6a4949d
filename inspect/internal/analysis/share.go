package analysis

import (
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/tftrace/tftrace/inspect/internal/halt"
)

// manyItems are worth a second core, though what both need is then worked out twice.
const manyItems = 400

// Worker prepares to work on items one at a time. It may use no Result but the one that it is given.
type Worker[T, R any] func(*Result) func(item T) R

// Share gives a worker's result for each item. It shares them between two workers where that pays.
func Share[T, R any](r *Result, items []T, worker Worker[T, R]) []R {
	results := make([]R, len(items))
	if len(items) >= manyItems && fromBothEnds(r, items, results, worker) {
		return results
	}
	work := worker(r)
	for i := range items {
		results[i] = work(items[i])
	}
	return results
}

// fromBothEnds has two forks work until they meet, since neighbours need the same values.
// It fails after a limit or a fault, whose effect would depend on where they met.
func fromBothEnds[T, R any](r *Result, items []T, results []R, worker Worker[T, R]) bool {
	forward, canFork := r.fork()
	if !canFork {
		return false
	}
	backward, _ := r.fork()
	var taken atomic.Int64
	walk := func(fork *Result, first, step int) error {
		return halt.Survive(func() error {
			work := worker(fork)
			for i := first; fork.Eval.Limit() == nil && taken.Add(1) <= int64(len(items)); i += step {
				results[i] = work(items[i])
			}
			return nil
		})
	}
	var beside errgroup.Group
	beside.Go(func() error { return walk(backward, len(items)-1, -1) })
	fault := errors.Join(walk(forward, 0, 1), beside.Wait())
	return fault == nil && r.Eval.Join(forward.Eval, backward.Eval)
}

func (r *Result) fork() (*Result, bool) {
	evaluator, ok := r.Eval.Fork()
	if !ok {
		return nil, false
	}
	fork := *r
	fork.Eval = evaluator
	fork.Input.Tree = evaluator.Tree
	return &fork, true
}
