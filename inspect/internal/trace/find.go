package trace

import (
	"slices"
)

// Finder follows values to their origins, and remembers what it can reuse.
type Finder struct {
	common map[place][]finish
}

// Certain returns the origins that surely make the needs unknown to us, the
// unavailable ones included.
func (f *Finder) Certain(needs ...Need) []Route {
	if only, ok := soleRoute(needs); ok {
		return []Route{only}
	}
	return f.certain(needs).routes()
}

// soleRoute spares a search where a short way leads to an origin without a fork, as for most of a plan's values.
func soleRoute(needs []Need) (Route, bool) {
	const maxSteps = 8
	var way *trail
	for range maxSteps {
		if len(needs) != 1 || needs[0].Value.blame != sole {
			break
		}
		v := needs[0].Value
		way = join(way, v.trail)
		switch n := v.why.(type) {
		case *source:
			return Route{Origin: n.origin, Hops: way.appendTo(nil)}, true
		case nil, *choice:
			return Route{}, false
		}
		needs = v.why.needs(v, needs[0].demand())
	}
	return Route{}, false
}

func (f *Finder) certain(needs []Need) *search {
	s := f.search(needs, sole)
	isCause := func(o Origin) bool { return o.Kind != Unavailable }
	if s.passedJoint && !slices.ContainsFunc(s.origins, isCause) {
		return f.search(needs, joint)
	}
	return s
}

// Possible is Certain with the origins that matter only on an assumption.
func (f *Finder) Possible(needs ...Need) []Route { return f.search(needs, doubtful).routes() }

// Causes returns the certain origins that are unknown to Terraform too. With
// none, Terraform may well know the value.
func (f *Finder) Causes(needs ...Need) []Route {
	return slices.DeleteFunc(f.Certain(needs...), Route.Unavailable)
}

// Explain returns the best account of needs that Terraform says are unknown:
// their Causes or else, in doubt, what could cause it or else, where the
// traces stop.
func (f *Finder) Explain(needs ...Need) []Route {
	if causes := f.Causes(needs...); len(causes) > 0 {
		return causes
	}
	possible := f.Possible(needs...)
	causes := slices.DeleteFunc(slices.Clone(possible), Route.Unavailable)
	if len(causes) == 0 {
		return possible
	}
	for i := range causes {
		causes[i].Doubtful = true
	}
	return causes
}
