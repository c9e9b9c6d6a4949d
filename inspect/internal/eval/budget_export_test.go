package eval

// LeaveSteps uses up all but some of the steps, so that a test reaches the limit sooner.
func (e *Evaluator) LeaveSteps(steps int) { e.steps = MaxSteps - steps }
