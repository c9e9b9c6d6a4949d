package report

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const maxFixes = 4

// offer is a fix in its place in a story.
type offer struct {
	Fix
	// alternative is set when it may be taken instead of the story's first fix.
	alternative bool
	// only lists the siblings that it is for, when they need an edit of their own.
	only []*symptom
	// repeated is set when an earlier story has shown the same commands or patch.
	repeated bool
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
func (s story) gatherFixes(d detail) (shown []offer, hidden int) {
	separate := s.siblingFixes()
	apart := map[string]bool{}
	for _, o := range separate {
		apart[editKey(o.Fix)] = true
	}
	fixes := s.ownFixes()
	// Other instances and siblings mostly repeat the advice under other names.
	var variants []Fix
	for _, source := range s.symptoms() {
		for _, f := range source.instances {
			for _, fix := range f.Fixes {
				switch {
				case apart[editKey(fix)]:
				case d == full || fix.Verified:
					fixes = append(fixes, fix)
				default:
					variants = append(variants, fix)
				}
			}
		}
	}
	fixes = provenFirst(unique(fixes, fixKey))
	total := len(unique(append(variants, fixes...), fixKey)) + len(separate)
	for i, f := range shortlist(fixes, d.limit(maxFixes)) {
		shown = append(shown, offer{Fix: f, alternative: i > 0})
	}
	separate, _ = capped(separate, d.limit(maxFixes))
	shown = append(shown, separate...)
	return shown, total - len(shown)
}

// siblingFixes are the best fixes of the errors that the story's own would leave standing.
func (s story) siblingFixes() []offer {
	if s.Severity != Error {
		return nil
	}
	own := mapped(s.ownFixes(), editKey)
	best := func(sibling *symptom) Fix { return provenFirst(sibling.Fixes)[0] }
	left := slices.DeleteFunc(slices.Clone(s.siblings), func(sibling *symptom) bool {
		return len(sibling.Fixes) == 0 || slices.Contains(own, editKey(best(sibling)))
	})
	groups := grouped(left, func(sibling *symptom) string { return editKey(best(sibling)) })
	offers := mapped(groups, func(group []*symptom) offer { return offer{Fix: best(group[0]), only: group} })
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.weight(), a.weight()) })
	return offers
}

// shortlist keeps the best fixes. The last place goes to commands if no other
// has any, since they get a reader going without an edit.
func shortlist(fixes []Fix, limit int) []Fix {
	shown, _ := capped(fixes, limit)
	i := slices.IndexFunc(fixes, func(f Fix) bool { return len(f.Commands) > 0 })
	if i >= len(shown) && !shown[len(shown)-1].Verified {
		return append(slices.Clone(shown[:len(shown)-1]), fixes[i])
	}
	return shown
}

func provenFirst(fixes []Fix) []Fix {
	return slices.SortedStableFunc(slices.Values(fixes), func(a, b Fix) int { return cmp.Compare(b.weight(), a.weight()) })
}

func (f Fix) weight() int {
	if f.Verified {
		return 1
	}
	return 0
}

// fixKey is equal for the same advice, whatever names its example uses.
func fixKey(f Fix) string {
	return cmp.Or(f.Diff, f.Title+"\n"+strings.Join(f.Commands, "\n"))
}

// editKey is equal for the same advice with the same example.
func editKey(f Fix) string { return cmp.Or(f.Diff, fixKey(f)+"\n"+f.Code) }

// markRepeats takes stories in reading order.
func markRepeats(stories []story) {
	seen := map[[2]string]bool{}
	for _, s := range stories {
		for i, o := range s.fixes {
			if o.Diff != "" || len(o.Commands) > 0 {
				key := [2]string{s.Root, editKey(o.Fix)}
				s.fixes[i].repeated, seen[key] = seen[key], true
			}
		}
	}
}

// label introduces the offer. It writes addresses with quote.
func (o offer) label(quote func(string) string) string {
	label := "fix"
	if o.alternative {
		label = "or"
	}
	if len(o.only) > 0 {
		label += " for " + quote(o.only[0].name())
	}
	if len(o.only) > 1 {
		label += " and " + count(countFindings(o.only[1:]), "other")
	}
	if o.Verified {
		label += ", proven by a plan"
	}
	return label
}

// weakensSecurity marks the one kind of cost that is never folded away.
func (f Fix) weakensSecurity() bool { return strings.Contains(f.Cost, "security") }

var shellWord = regexp.MustCompile(`^[\w./-]+$`)

// fixCommand is `tftrace fix` for the root at dir, safe to paste into a shell.
func fixCommand(dir string, flags ...string) string {
	switch {
	case dir == ".":
		dir = ""
	case strings.HasPrefix(dir, "-"):
		dir = "./" + dir
	}
	if dir != "" && !shellWord.MatchString(dir) {
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	}
	return words("tftrace fix", words(flags...), dir)
}
