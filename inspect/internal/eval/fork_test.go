package eval_test

import (
	"testing"

	"github.com/tftrace/tftrace/inspect/internal/eval"
)

func TestForksHaveNoMoreStepsBetweenThemThanOneEvaluator(t *testing.T) {
	t.Parallel()
	for left, want := range map[int]bool{eval.MaxSteps * 2 / 3: true, eval.MaxSteps / 3: false} {
		e := exprScene(t, "").evaluator()
		forks := make([]*eval.Evaluator, 2)
		for i := range forks {
			forks[i], _ = e.Fork()
			forks[i].LeaveSteps(left)
		}
		if got := e.Join(forks...); got != want {
			t.Errorf("with %d steps left to each, joined is %t", left, got)
		}
	}
}
