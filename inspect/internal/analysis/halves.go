package analysis

import (
	"sync"

	"github.com/tftrace/tftrace/inspect/internal/halt"
)

// manyItems are worth a second core, though what both halves need is then worked out twice.
const manyItems = 400

// InHalves gives the results of work on each part of items: on two halves at once where that pays
// and can be done, and otherwise on the whole. Work may use only the Result that it is given.
func InHalves[T, R any](r *Result, items []T, work func(*Result, []T) R) []R {
	if len(items) < manyItems {
		return []R{work(r, items)}
	}
	var forks [2]*Result
	for i := range forks {
		fork, ok := r.fork()
		if !ok {
			return []R{work(r, items)}
		}
		forks[i] = fork
	}
	halves := [2][]T{items[:len(items)/2], items[len(items)/2:]}
	results := make([]R, 2)
	var faults [2]error
	var running sync.WaitGroup
	for i, half := range halves {
		running.Go(func() {
			faults[i] = halt.Survive(func() error {
				results[i] = work(forks[i], half)
				return nil
			})
		})
	}
	running.Wait()
	for i, half := range halves {
		r.Eval.Join(forks[i].Eval)
		if faults[i] != nil {
			// It is met again where the caller can deal with it.
			results[i] = work(r, half)
		}
	}
	return results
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
