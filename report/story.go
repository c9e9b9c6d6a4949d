package report

import (
	"slices"
)

const (
	maxCauses   = 4
	maxNames    = 5
	maxSiblings = 10
)

// story is one problem told from end to end: a symptom, the others that share
// its cause, and the findings that lead to it.
type story struct {
	*symptom
	siblings []*symptom
	sequel
	fixes []offer
	// hiddenFixes counts the fixes left out.
	hiddenFixes int
}

// sequel is how a chain goes on through other findings.
type sequel struct {
	// because runs from the nearest cause to the furthest.
	because []*symptom
	// earlier are causes that a previous story has told.
	earlier []*symptom
}

// stories is every finding of a report, each told once.
type stories struct {
	main    []story
	ignored []story
	// harmless are the deferred reads that no other finding leads to.
	harmless []story
}

// teller remembers which symptoms have been told.
type teller map[*symptom]bool

func newStories(findings []Finding, d detail) stories {
	symptoms, _ := newSymptoms(findings)
	// A cascade is told from its far end, so that it reads as one chain.
	upstream := upstreamOfSerious(symptoms)
	told := teller{}
	tell := func(wanted func(*symptom) bool) []story {
		return told.tell(slices.DeleteFunc(slices.Clone(symptoms), func(s *symptom) bool { return !wanted(s) }), d)
	}
	var all stories
	all.main = tell(func(s *symptom) bool { return s.serious() && !upstream[s] })
	all.main = append(all.main, tell((*symptom).serious)...) // Findings that lead to each other.
	all.ignored = tell(func(s *symptom) bool { return s.Ignored })
	all.harmless = tell(func(*symptom) bool { return true })
	markRepeats(slices.Concat(all.main, all.ignored, all.harmless))
	return all
}

// upstreamOfSerious is the set of symptoms that a serious one leads to.
func upstreamOfSerious(symptoms []*symptom) map[*symptom]bool {
	upstream := teller{}
	for _, s := range symptoms {
		if s.serious() {
			upstream.follow(s.causes)
		}
	}
	return upstream
}

func (told teller) tell(symptoms []*symptom, d detail) []story {
	var out []story
	for _, group := range grouped(symptoms, (*symptom).causeKey) {
		group = slices.DeleteFunc(group, func(s *symptom) bool { return told[s] })
		if len(group) == 0 {
			continue
		}
		var causes []*symptom
		for _, s := range group {
			told[s] = true
			causes = append(causes, s.causes...)
		}
		s := story{symptom: group[0], siblings: group[1:], sequel: told.follow(causes)}
		s.fixes, s.hiddenFixes = s.gatherFixes(d)
		out = append(out, s)
	}
	return out
}

// follow walks from causes to theirs, depth first so that each comes right after what it explains.
func (told teller) follow(causes []*symptom) sequel {
	var q sequel
	seen := map[*symptom]bool{}
	stack := slices.Clone(causes)
	slices.Reverse(stack)
	for len(stack) > 0 {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case seen[s]:
		case told[s]:
			q.earlier = append(q.earlier, s)
		default:
			told[s] = true
			q.because = append(q.because, s)
			for _, cause := range slices.Backward(s.causes) {
				stack = append(stack, cause)
			}
		}
		seen[s] = true
	}
	return q
}

// abridged keeps both ends of a long cascade, and returns its middle apart.
func (q sequel) abridged(d detail) (near, middle, far []*symptom) {
	n := len(q.because)
	if n <= d.limit(maxCauses) {
		return q.because, nil, nil
	}
	return q.because[:maxCauses/2], q.because[maxCauses/2 : n-maxCauses/2], q.because[n-maxCauses/2:]
}

// symptoms lists all that the story tells for the first time.
func (s story) symptoms() []*symptom {
	return slices.Concat([]*symptom{s.symptom}, s.siblings, s.because)
}

func symptomsOf(stories []story) []*symptom {
	var all []*symptom
	for _, s := range stories {
		all = append(all, s.symptoms()...)
	}
	return all
}

func countFindings(symptoms []*symptom) int {
	n := 0
	for _, s := range symptoms {
		n += len(s.instances)
	}
	return n
}
