package report

import (
	"cmp"
	"slices"
	"strings"
)

const (
	maxCauses = 4
	maxFixes  = 4
	maxNames  = 5
)

// story is one problem told from end to end: a symptom, the others that share
// its cause, and the findings that lead to it.
type story struct {
	*symptom
	siblings []*symptom
	sequel
	fixes []Fix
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

// ownFixes are those of the story's first finding and of its causes, best first.
func (s story) ownFixes() []Fix {
	sources := append([]*symptom{s.symptom}, s.because...)
	if s.Kind == ForcedReplacement {
		slices.Reverse(sources) // Curing the first cause stops the whole cascade.
	}
	var fixes []Fix
	for _, source := range sources {
		fixes = append(fixes, source.Fixes...)
	}
	return fixes
}

// gatherFixes adds those of every other finding in the story, and puts proven ones first.
func (s story) gatherFixes(d detail) (shown []Fix, hidden int) {
	fixes := s.ownFixes()
	// Other instances and siblings mostly repeat the advice under other names.
	var variants []Fix
	for _, source := range s.symptoms() {
		for _, f := range source.instances {
			for _, fix := range f.Fixes {
				if d == full || fix.Verified {
					fixes = append(fixes, fix)
				} else {
					variants = append(variants, fix)
				}
			}
		}
	}
	fixes = unique(fixes, fixKey)
	total := len(unique(append(variants, fixes...), fixKey))
	slices.SortStableFunc(fixes, func(a, b Fix) int { return cmp.Compare(b.weight(), a.weight()) })
	shown, _ = capped(fixes, d.limit(maxFixes))
	return shown, total - len(shown)
}

func fixKey(f Fix) string {
	return cmp.Or(f.Diff, f.Title+"\n"+strings.Join(f.Commands, "\n"))
}

func (f Fix) weight() int {
	if f.Verified {
		return 1
	}
	return 0
}

// label introduces the fix at position i of a story's fixes.
func (f Fix) label(i int) string {
	label := "or"
	if i == 0 {
		label = "fix"
	}
	if f.Verified {
		label += ", proven by a plan"
	}
	return label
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
