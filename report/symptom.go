package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

// symptom is the findings that differ only in instance keys. It embeds the first.
type symptom struct {
	*Finding
	instances []*Finding
	// causes are the symptoms that continue its story.
	causes []*symptom
}

// symptomIndex finds the symptom that explains why a resource's values are unknown.
type symptomIndex map[rootedAddress]*symptom

type rootedAddress struct{ root, address string }

// newSymptoms groups findings and links each group to its causes.
func newSymptoms(findings []Finding) ([]*symptom, symptomIndex) {
	all := make([]*Finding, len(findings))
	for i := range findings {
		all[i] = &findings[i]
	}
	index := symptomIndex{}
	symptoms := mapped(grouped(all, symptomKey), func(instances []*Finding) *symptom {
		s := &symptom{Finding: instances[0], instances: instances}
		if s.Kind == DeferredRead || s.Kind == ForcedReplacement {
			for _, f := range instances {
				index[rootedAddress{f.Root, f.Address}] = s
			}
		}
		return s
	})
	for _, s := range symptoms {
		s.causes = slices.DeleteFunc(index.causes(s.Root, s.traces()), func(c *symptom) bool { return c == s })
	}
	return symptoms, index
}

func (index symptomIndex) causes(root string, traces []Trace) []*symptom {
	var causes []*symptom
	for _, t := range traces {
		if s := index[rootedAddress{root, t.Origin.owner()}]; s != nil {
			causes = append(causes, s)
		}
	}
	return unique(causes, itself)
}

func symptomKey(f *Finding) string {
	identity := originsKey(f)
	if f.Cycle != nil {
		identity = f.Summary + strings.Join(f.Cycle.Members, "\n")
	} else if identity == "" {
		identity = keys.Strip(f.Summary) + "\n" + f.Detail
	}
	return fmt.Sprintln(f.Root, f.Kind, f.Severity, f.Predicted, f.Ignored, f.Location.place(), keys.Strip(f.Address), identity)
}

// originsKey is equal for findings with the same origins, instance keys aside.
func originsKey(f *Finding) string {
	origins := mapped(f.Traces, func(t Trace) string { return originKey(t.Origin) })
	slices.Sort(origins)
	return strings.Join(slices.Compact(origins), "\n")
}

// originKey includes the place, to tell one call of timestamp() from another.
func originKey(o Origin) string { return keys.Strip(o.Ref) + " " + o.Location.place() }

// causeKey is equal for symptoms that have the same origins.
func (s *symptom) causeKey() string {
	if len(s.Traces) == 0 {
		return symptomKey(s.Finding)
	}
	return fmt.Sprintln(s.Root, s.Severity, s.Ignored, originsKey(s.Finding))
}

func (s *symptom) traces() []Trace {
	var traces []Trace
	for _, f := range s.instances {
		traces = append(traces, f.Traces...)
	}
	return traces
}

func (s *symptom) chain(d detail) chain {
	return newChain(s.Location, s.traces(), d).leadingTo(s.causes)
}

// leadingTo marks the branches that one of causes continues.
func (c chain) leadingTo(causes []*symptom) chain {
	explained := map[string]bool{}
	for _, s := range causes {
		explained[keys.Strip(s.Address)] = true
	}
	for i, b := range c.branches {
		c.branches[i].continued = b.origin.Kind != OriginPendingChange && explained[keys.Strip(b.origin.owner())]
	}
	return c
}

// owner is the address of the finding that would continue the story.
func (o Origin) owner() string { return cmp.Or(o.Resource, o.Ref) }

func (s *symptom) addresses() []string {
	return mapped(s.instances, func(f *Finding) string { return f.Address })
}

// name stands for every instance.
func (s *symptom) name() string {
	name, _ := keys.Fold(s.addresses())
	return cmp.Or(name, string(s.Kind))
}

// others names the instances that the summary leaves out.
func (s *symptom) others(d detail) []string {
	rest := s.addresses()[1:]
	switch {
	case len(rest) == 0 || s.Address == "":
		return nil
	case d == full:
		return keys.List(rest)
	default:
		folded, _ := keys.Fold(rest)
		return []string{folded}
	}
}

// serious is false for what a reader may skip.
func (s *symptom) serious() bool { return !s.Ignored && s.Kind != DeferredRead }

// label is the severity, with what qualifies it.
func (f *Finding) label() string { return f.qualified(string(f.Severity)) }

// beside qualifies word, unless the story's first finding has already said the same.
func (s *symptom) beside(first *symptom, word string) string {
	if s.Predicted == first.Predicted {
		return word
	}
	return s.qualified(word)
}

func (f *Finding) qualified(word string) string {
	switch {
	case f.Ignored && f.Predicted:
		return word + " (predicted, ignored)"
	case f.Ignored:
		return word + " (ignored)"
	case f.Predicted:
		return word + " (predicted)"
	default:
		return word
	}
}
