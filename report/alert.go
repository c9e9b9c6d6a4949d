package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/report/internal/keys"
)

// alert is a symptom as CI platforms want it: on one line of the repository,
// and complete without the others.
type alert struct {
	*symptom
	// at is nil if nothing in the finding has a place.
	at *Location
	// file is at's file, or else the root's directory, relative to the repository.
	file        string
	fingerprint string
}

// newAlerts leaves out harmless deferred reads, unless d is full.
func newAlerts(r *Report, repo repository, d detail) []alert {
	symptoms, _ := newSymptoms(r.Findings)
	harmful := upstreamOfSerious(symptoms)
	var alerts []alert
	seen := map[string]int{}
	for _, s := range symptoms {
		if s.Kind == DeferredRead && !harmful[s] && d == brief {
			continue
		}
		a := alert{symptom: s, at: s.anchor(repo)}
		a.file = repo.path(s.Root, cmp.Or(a.at, &Location{}).File)
		identity := repo.path(s.Root, "") + "\n" + s.identity()
		seen[identity]++
		sum := sha256.Sum256(fmt.Appendln(nil, identity, seen[identity]))
		a.fingerprint = fmt.Sprintf("%x", sum[:16])
		alerts = append(alerts, a)
	}
	return alerts
}

// identity holds no line number, so that it survives edits around the finding.
func (f *Finding) identity() string {
	parts := []string{string(f.Kind), keys.Strip(f.Address)}
	switch {
	case f.Cycle != nil:
		parts = append(parts, slices.Sorted(slices.Values(mapped(f.Cycle.Members, keys.Strip)))...)
	case len(f.Traces) == 0:
		parts = append(parts, keys.Strip(f.Summary), f.Location.source())
	}
	return strings.Join(parts, "\n")
}

// anchor prefers a line that the reader can edit to one in an installed module.
func (s *symptom) anchor(repo repository) *Location {
	places := []*Location{s.Location}
	if c := s.Cycle; c != nil {
		for _, i := range slices.Concat(c.Cut, c.Loop) {
			places = append(places, c.Edges[i].Location)
		}
		places = append(places, mapped(c.Edges, func(e Edge) *Location { return e.Location })...)
	}
	for _, t := range s.Traces {
		for i := range t.Hops {
			places = append(places, &t.Hops[i].Location)
		}
		places = append(places, t.Origin.Location)
	}
	if i := slices.IndexFunc(places, func(at *Location) bool { return repo.holds(s.Root, at) }); i >= 0 {
		return places[i]
	}
	return s.Location
}

// line is never 0, which platforms refuse.
func (a alert) line() int { return max(cmp.Or(a.at, &Location{}).Line, 1) }

func (a alert) headline() string {
	text := a.Summary
	if len(a.instances) > 1 {
		text += fmt.Sprintf(" (and likewise %d more)", len(a.instances)-1)
	}
	if a.Predicted {
		text = "Predicted: " + text
	}
	return text
}

// nearCauses are the first links of the cascade behind the alert.
func (a alert) nearCauses() []*symptom {
	var causes []*symptom
	for s := a.symptom; len(s.causes) > 0 && len(causes) < maxCauses; s = s.causes[0] {
		if s.causes[0] == a.symptom || slices.Contains(causes, s.causes[0]) {
			break
		}
		causes = append(causes, s.causes[0])
	}
	return causes
}

// route lists the chain or loop, one place a line.
func (a alert) route(repo repository) []string {
	var lines []string
	add := func(at *Location, text string) {
		if at != nil {
			text = words((&Location{File: repo.path(a.Root, at.File), Line: at.Line}).place(), text)
		}
		lines = append(lines, text)
	}
	if a.Cycle != nil {
		for _, e := range newLoop(a.Cycle, brief).edges {
			add(e.Location, e.caption())
		}
		return lines
	}
	c := newChain(nil, a.traces(), brief).leadingTo(a.causes)
	for _, b := range c.branches {
		for _, s := range b.steps {
			add(s.location(), s.hops[0].caption())
			for _, h := range s.hops[1:] {
				lines[len(lines)-1] += ", " + h.caption()
			}
		}
		add(nil, b.sentence())
	}
	if c.hidden > 0 {
		add(nil, "and "+count(c.hidden, "more origin"))
	}
	return lines
}

// advice lists what follows the route: causes, Terraform's own text, and fixes.
func (a alert) advice() []string {
	causes := a.nearCauses()
	lines := mapped(causes, func(s *symptom) string { return "cause: " + s.Summary })
	if a.Detail != "" {
		lines = append(lines, a.Detail)
	}
	fixes, _ := capped(unique(story{symptom: a.symptom, sequel: sequel{because: causes}}.ownFixes(), fixKey), maxFixes)
	for i, f := range fixes {
		lines = append(lines, offer{Fix: f, alternative: i > 0}.label(itself)+": "+f.Title)
		lines = append(lines, f.Commands...)
	}
	return lines
}

func (a alert) message(repo repository) []string {
	return slices.Concat([]string{a.headline()}, a.route(repo), a.advice())
}

func withoutIgnored(alerts []alert) []alert {
	return slices.DeleteFunc(alerts, func(a alert) bool { return a.Ignored })
}
