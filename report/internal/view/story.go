package view

import (
	"cmp"
	"slices"

	"github.com/tftrace/tftrace/report/internal/lists"
	"github.com/tftrace/tftrace/report/phrase"
)

// Story is one problem told from end to end: a symptom, the others that share
// its cause, and the findings that lead to it.
type Story struct {
	*Symptom
	Siblings []*Symptom
	Sequel
	Advice Advice
	// Twins are the same story in other roots, which are only named.
	Twins Stories
}

// Sequel is how a chain goes on through other findings.
type Sequel struct {
	// Because runs from the nearest cause to the furthest.
	Because []*Symptom
	// Earlier are causes that a previous story has told.
	Earlier []*Symptom
	// FirstCauses are the edits at the far ends.
	FirstCauses []FirstCause
}

// Symptoms lists all that the story tells for the first time.
func (s Story) Symptoms() []*Symptom {
	return slices.Concat([]*Symptom{s.Symptom}, s.Siblings, s.Because)
}

// Opening is the sentence that opens the story.
func (s Story) Opening() string { return cmp.Or(s.Lead(), s.Summary) }

// Module is the one that the Opening has said, and that the rest need not say again.
func (s Story) Module() phrase.Module { return phrase.ModuleOf(s.Opening()) }

// SharedCause introduces the siblings, of which there must be some.
func (s Story) SharedCause() string {
	noun := "more " + string(s.Siblings[0].Severity)
	if !slices.ContainsFunc(s.Siblings, func(sibling *Symptom) bool { return sibling.Kind != forcedReplacement }) {
		noun = "more replacement"
	}
	return "the same cause is behind " + Count(countFindings(s.Siblings), noun) + ":"
}

// MentionedSiblings are the siblings that a Brief view lists by place and name.
func (s Story) MentionedSiblings() Folded[*Symptom] { return foldSymptoms(s.Siblings, maxSiblings) }

// Abridged keeps both ends of a long cascade, and returns its middle apart.
func (q Sequel) Abridged(d Detail) (near, middle, far []*Symptom) {
	if len(q.Because) <= d.limit(maxCauses) {
		return q.Because, nil, nil
	}
	from := maxCauses / 2
	to := len(q.Because) - maxCauses/2
	return q.Because[:from], q.Because[from:to], q.Because[to:]
}

// leadFrom has each cause speak of an instance that some traces lead to, where it has several.
func (q Sequel) leadFrom(traces []Trace) {
	unreached := map[string][]*Finding{}
	for _, s := range q.Because {
		for _, f := range s.instances {
			unreached[f.Address.String()] = append(unreached[f.Address.String()], f)
		}
	}
	for queue := slices.Clone(traces); len(queue) > 0; queue = queue[1:] {
		owner := queue[0].Origin.owner().String()
		for _, f := range unreached[owner] {
			queue = append(queue, f.Traces...)
		}
		delete(unreached, owner)
	}
	isReached := func(f *Finding) bool { return unreached[f.Address.String()] == nil }
	for _, s := range q.Because {
		if i := slices.IndexFunc(s.instances, isReached); i > 0 {
			s.Finding = s.instances[i]
			s.instances = slices.Concat(s.instances[i:i+1], s.instances[:i], s.instances[i+1:])
		}
	}
}

// teller remembers which symptoms have been told.
type teller map[*Symptom]bool

// tell makes stories of the wanted symptoms that are still untold.
func (told teller) tell(symptoms []*Symptom, wanted func(*Symptom) bool) Stories {
	var stories Stories
	candidates := lists.Without(symptoms, func(s *Symptom) bool { return !wanted(s) })
	for _, group := range lists.Group(candidates, (*Symptom).causeKey) {
		untold := lists.Without(group, func(s *Symptom) bool { return told[s] })
		if len(untold) > 0 {
			stories = append(stories, told.story(untold))
		}
	}
	return stories
}

// story tells symptoms that share a cause.
func (told teller) story(group []*Symptom) Story {
	var causes []*Symptom
	for _, s := range group {
		told[s] = true
		causes = append(causes, s.causes...)
	}
	story := Story{Symptom: group[0], Siblings: group[1:], Sequel: told.follow(causes)}
	story.leadFrom(story.Traces)
	story.Advice = story.advise()
	story.markEchoes()
	return story
}

// follow walks from causes to theirs, depth first so that each comes right after what it explains.
func (told teller) follow(causes []*Symptom) Sequel {
	var q Sequel
	seen := map[*Symptom]bool{}
	stack := slices.Clone(causes)
	slices.Reverse(stack)
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case seen[s]:
		case told[s]:
			q.Earlier = append(q.Earlier, s)
		default:
			told[s] = true
			q.Because = append(q.Because, s)
			for _, cause := range slices.Backward(s.causes) {
				stack = append(stack, cause)
			}
		}
		seen[s] = true
	}
	return q
}

// upstreamOfSerious is the set of symptoms that a serious one leads to.
func upstreamOfSerious(symptoms []*Symptom) map[*Symptom]bool {
	upstream := teller{}
	for _, s := range symptoms {
		if s.serious() {
			upstream.follow(s.causes)
		}
	}
	return upstream
}
