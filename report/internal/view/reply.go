package view

import (
	"slices"

	"github.com/tftrace/tftrace/report/internal/lists"
)

// Reply is the answer of `tftrace why`, with nothing folded away.
type Reply struct {
	*Answer
	// Values are the unknown leaves of what was asked about.
	Values []Value
	// Sequel holds the findings that continue their chains.
	Sequel Sequel
	// Aside sums up the report's own findings, or is empty.
	Aside string
}

// Reply arranges the report's Answer, which must not be nil.
func (r *Report) Reply() Reply {
	_, index := r.symptoms(Full)
	var causes []*Symptom
	var reached []reach
	for _, u := range r.Unknowns {
		causes = append(causes, index.causes(u.Root, u.Traces)...)
		reached = append(reached, u.reaches()...)
	}
	reply := Reply{Answer: r.Answer, Values: newValues(reached), Sequel: teller{}.follow(causes)}
	routes := lists.Map(reached, reach.route)
	reply.Sequel.leadFrom(routes)
	markTraced(reply.Sequel.Because, routes)
	traces := slices.Concat(routes, tracesOf(reply.Sequel.Because))
	// Whoever asks about a whole resource that is replaced wants to know why it is.
	isReplaced := slices.ContainsFunc(r.Roots[0].Changes, func(c Change) bool {
		return c.Action == replace && c.Address.Block() == r.Answer.Address.Block()
	})
	reply.Sequel.FirstCauses = causeTeller{}.tell(r.Roots[0], traces, Full, isReplaced)
	if problems := tally(r.Findings); problems != "" {
		reply.Aside = "the configuration as a whole has " + problems
	}
	return reply
}

// AboveAnswer counts what the plan destroys, or says that it failed, or is empty.
func (r *Report) AboveAnswer() string {
	switch {
	case r.Destroys():
		return r.Losses() + " in the whole plan"
	case r.Roots[0].Outcome == planFailed:
		return r.Roots[0].Clause()
	default:
		return ""
	}
}

// markTraced spares the symptoms a chain that would only repeat some routes.
func markTraced(symptoms []*Symptom, routes []Trace) {
	shown := setOf(lists.Map(routes, Trace.routeKey))
	for _, s := range symptoms {
		s.traced = !slices.ContainsFunc(s.traces(), func(t Trace) bool { return !shown[t.routeKey()] })
	}
}

// NamesValues reports whether the values are other than just the one asked about.
func (r Reply) NamesValues() bool {
	return len(r.Values) != 1 || r.Values[0].Names[0] != r.Address.String()
}
