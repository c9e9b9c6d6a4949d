package eval

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

const (
	// stepsPerItem is the cost of one operation or turn of a loop, beyond its expressions.
	stepsPerItem = 4
	// stepsPerHeapedItem charges for the memory of an item in a very long list.
	stepsPerHeapedItem = 48
	// sizePerStep is how much of a value cty walks in the time of one step.
	sizePerStep = 4
	// maxItems bounds a list that a function makes, even behind an unknown. Each element costs cty far more than a step.
	maxItems = MaxInstances
	// maxLikelySize bounds a presumed string, which is not worth reaching a limit for.
	maxLikelySize = 1 << 12
)

func (e *Evaluator) spend(steps int, at hclsyntax.Expression) error {
	select {
	case <-e.evidence.Done:
		return e.exceed(at.Range(), "evaluation was interrupted")
	default:
	}
	if e.steps += steps; e.steps > MaxSteps {
		return e.exceed(at.Range(), fmt.Sprintf("evaluation takes more than the limit of %d steps", MaxSteps))
	}
	return nil
}

func (e *Evaluator) tooLarge(at hclsyntax.Expression) error {
	return e.exceed(at.Range(), fmt.Sprintf("a value is larger than the limit of %d elements", trace.MaxSize))
}

func (e *Evaluator) tooMany(at hclsyntax.Expression) error {
	return e.exceed(at.Range(), fmt.Sprintf("a function handles more than the limit of %d elements", maxItems))
}

// afford charges for an operation that walks values, before it does. Values
// share their parts, so one that is small in memory can take forever to walk.
func (e *Evaluator) afford(at hclsyntax.Expression, values ...trace.Value) error {
	size := 0
	for _, value := range values {
		if size += value.Size(); size > trace.MaxSize {
			return e.tooLarge(at)
		}
	}
	return e.spend(stepsPerItem+size/sizePerStep, at)
}

// keep charges for the memory of a value that an operation has made.
func (e *Evaluator) keep(at hclsyntax.Expression, value trace.Value) (trace.Value, error) {
	value = value.Measured()
	if value.Type() == cty.String {
		return value, e.spend(value.Size(), at)
	}
	if trace.ShapeOf(value.Type()) == trace.Sequence && value.IsKnown() && !value.IsNull() && value.Bare().LengthInt() > maxItems {
		return value, e.tooMany(at)
	}
	return value, e.spend(value.Size()/sizePerStep, at)
}

// isLimit tells a limit, which try must not hide, from an error in an expression.
func isLimit(err error) bool { return err != nil && !errors.As(err, &invalid{}) }
