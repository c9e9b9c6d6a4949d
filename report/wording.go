package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The sentences that more than one format uses.
const (
	verboseHint  = " (--verbose)"
	asAbove      = ", as above"
	applyPhase   = "The loop exists only in the order of this plan's create and destroy steps."
	turningPoint = "turning point:"
	idleValues   = "set at apply, and used by nothing else"
	noWholeLoop  = "The evidence does not show a whole loop."
)

// count writes "1 edge" or "2 edges".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// words joins the parts that are not empty.
func words(parts ...string) string { return strings.Join(nonEmpty(parts), " ") }

func capitalized(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return strings.ToUpper(string(first)) + s[size:]
}

func andList(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

// someNames lists the first few symptoms, each written by quote, and counts the rest.
func someNames(symptoms []*symptom, quote func(string) string) string {
	shown, hidden := capped(symptoms, maxNames)
	names := mapped(shown, func(s *symptom) string { return quote(s.name()) })
	if hidden > 0 {
		names = append(names, fmt.Sprintf("%d more", countFindings(symptoms[len(shown):])))
	}
	return andList(names)
}

func sharedCause(siblings []*symptom) string {
	return "the same cause is behind " + count(countFindings(siblings), "more "+string(siblings[0].Severity)) + ":"
}

func moreFixes(n int) string {
	if n == 1 {
		return "1 more fix"
	}
	return fmt.Sprintf("%d more fixes", n)
}

// otherReads sums up the deferred reads that no finding leads to. It calls them
// harmless only if nothing has failed, since an error without a trace may come from one.
func (r *Report) otherReads(reads []story) string {
	text := "1 data source is read at apply"
	if n := countFindings(symptomsOf(reads)); n != 1 {
		text = fmt.Sprintf("%d data sources are read at apply", n)
	}
	if r.planFailed() || r.Fails(Error) {
		return text
	}
	return text + ", which does no harm"
}

func (r *Report) planFailed() bool {
	return slices.ContainsFunc(r.Roots, func(root Root) bool { return root.Outcome == PlanFailed })
}

// tally counts findings as in "1 error and 2 warnings". It leaves out notes and
// what is ignored, and is empty if nothing remains.
func tally(findings []Finding) string {
	counts := map[Severity]int{}
	for i := range findings {
		if !findings[i].Ignored {
			counts[findings[i].Severity]++
		}
	}
	var parts []string
	for _, s := range []Severity{Error, Warning} {
		if counts[s] > 0 {
			parts = append(parts, count(counts[s], string(s)))
		}
	}
	return andList(parts)
}

// verdict sums up a report in one clause.
func (r *Report) verdict() string {
	problems := tally(r.Findings)
	if problems == "" {
		problems = "no problems found"
		if slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Ignored }) {
			problems = "only ignored findings"
		}
	}
	if len(r.Roots) == 1 {
		return problems + "; " + r.Roots[0].Outcome.clause()
	}
	failed := 0
	for _, root := range r.Roots {
		if root.Outcome == PlanFailed {
			failed++
		}
	}
	text := problems + " in " + count(len(r.Roots), "root")
	if failed > 0 {
		text += "; " + count(failed, "plan") + " failed"
	}
	return text
}

func (o Outcome) clause() string {
	switch o {
	case PlanSucceeded:
		return "the plan succeeded"
	case PlanFailed:
		return "the plan failed"
	default:
		return "no plan was seen"
	}
}

func spaced[T ~string](name T) string { return strings.ReplaceAll(string(name), "_", " ") }

// basis lists the evidence, and the program that gave it.
func (r Root) basis() string {
	text := strings.Join(mapped(r.Evidence, spaced), ", ")
	if r.Tool != nil {
		text += " (" + strings.TrimSpace(r.Tool.Name+" "+r.Tool.Version) + ")"
	}
	return strings.TrimSpace(text)
}

// page is the manual's page on a kind, or empty for a kind from a later version.
func (k Kind) page() string {
	if k.title() == string(k) {
		return ""
	}
	return "docs/findings/" + string(k) + ".md"
}

func (k Kind) title() string {
	switch k {
	case UnknownCount:
		return "count is unknown until apply"
	case UnknownForEach:
		return "for_each is unknown until apply"
	case UnknownImport:
		return "An import is unknown until apply"
	case DependencyCycle:
		return "Dependency cycle"
	case OtherError:
		return "Terraform reported an error"
	case ForcedReplacement:
		return "An unknown value forces a replacement"
	case UnknownProviderConfig:
		return "A provider's configuration is unknown until apply"
	case DeferredRead:
		return "A data source is read at apply"
	default:
		return string(k)
	}
}
