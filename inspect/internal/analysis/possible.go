package analysis

// PossibleFailures explains each site that evaluation leaves unknown, with all that may make it so. Unlike
// findings, these include failures that depend on what an apply gives, as behind a count that may be 0.
func PossibleFailures(r *Result) []UnknownValue {
	a := newAnalyser(r.Input, r.Eval)
	var failures []UnknownValue
	selected := a.selection()
	for _, s := range sitesWhere(a.Tree, func(s site) bool { return selected(s.object()) }) {
		for _, m := range a.evaluator.InstancesOf(s.module) {
			failures = append(failures, s.examine(m, a.evaluator.Possible)...)
		}
	}
	return failures
}
