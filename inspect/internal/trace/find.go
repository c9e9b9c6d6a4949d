package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
)

// Route leads from a value to one origin.
type Route struct {
	Origin Origin
	// Hops are one shortest chain, outermost first.
	Hops []*Hop
	// Asides are the hops of other chains to the same origin.
	Asides []*Hop
	// Doubtful is set when the origin is a cause only on an assumption.
	Doubtful bool
}

// Finder follows values to their origins, and remembers what it can reuse.
type Finder struct {
	common map[place][]finish
}

// Certain returns the origins that surely make the needs unknown to us, the
// unavailable ones included.
func (f *Finder) Certain(needs ...Need) []Route { return f.certain(needs).routes() }

func (f *Finder) certain(needs []Need) *search {
	s := f.search(needs, sole)
	if s.passedJoint && !slices.ContainsFunc(s.origins, func(o Origin) bool { return o.Kind != Unavailable }) {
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
	certain := f.Certain(needs...)
	if causes := slices.DeleteFunc(slices.Clone(certain), Route.Unavailable); len(causes) > 0 {
		return causes
	}
	possible := f.Possible(needs...)
	if causes := slices.DeleteFunc(slices.Clone(possible), Route.Unavailable); len(causes) > 0 {
		for i := range causes {
			causes[i].Doubtful = true
		}
		return causes
	}
	return possible
}

// Unavailable reports whether the route ends where our evidence does.
func (r Route) Unavailable() bool { return r.Origin.Kind == Unavailable }

type place struct {
	node   node
	demand Demand
}

// visit is a place, or an origin, that a search has reached.
type visit struct {
	need Need
	// arrivals are the ways in; the first is on a shortest chain.
	arrivals []arrival
}

type arrival struct {
	from  *visit
	trail *trail
}

type search struct {
	*Finder
	// weakest is the least blame that the search follows.
	weakest     blame
	passedJoint bool
	queue       []*visit
	places      map[place]*visit
	ends        map[Origin]*visit
	origins     []Origin
}

func (f *Finder) search(needs []Need, weakest blame) *search {
	s := &search{Finder: f, weakest: weakest, places: map[place]*visit{}, ends: map[Origin]*visit{}}
	for _, need := range needs {
		s.reach(need, nil)
	}
	for i := 0; i < len(s.queue); i++ {
		s.expand(s.queue[i])
	}
	return s
}

// Each origin gets a share of asideBudget, counted in arrivals, but at least
// asideShare. Many origins under one much used value would take quadratic time.
const asideBudget, asideShare = 1 << 18, 64

func (s *search) routes() []Route {
	routes := make([]Route, len(s.origins))
	for i, origin := range s.origins {
		chain, branches := s.ends[origin].chain()
		if routes[i] = (Route{Origin: origin, Hops: chain.appendTo(nil)}); branches {
			routes[i].Asides = s.ends[origin].asides(routes[i].Hops, max(asideShare, asideBudget/len(routes)))
		}
	}
	return routes
}

func (s *search) reach(need Need, from *visit) {
	v := need.Value
	if v.why == nil || v.blame > s.weakest {
		s.passedJoint = s.passedJoint || v.blame == joint
		return
	}
	if source, ok := v.why.(*source); ok {
		s.end(source.origin, arrival{from, v.trail})
		return
	}
	at := place{v.why, need.demand()}
	if s.places[at] == nil {
		s.places[at] = &visit{need: Need{v, at.demand}}
		s.queue = append(s.queue, s.places[at])
	}
	s.places[at].arrivals = append(s.places[at].arrivals, arrival{from, v.trail})
}

func (s *search) end(origin Origin, by arrival) {
	if s.ends[origin] == nil {
		s.ends[origin] = &visit{}
		s.origins = append(s.origins, origin)
	}
	s.ends[origin].arrivals = append(s.ends[origin].arrivals, by)
}

func (s *search) expand(at *visit) {
	v := at.need.Value
	if options, ok := v.why.(*choice); ok && s.weakest != doubtful {
		for _, common := range s.commonOrigins(options, at.need) {
			s.end(common.origin, arrival{at, common.trail})
		}
		return
	}
	for _, need := range v.why.needs(v, at.need.Demand) {
		s.reach(need, at)
	}
}

// finish is an origin and the way there.
type finish struct {
	origin Origin
	trail  *trail
}

// commonOrigins returns the origins that matter whichever option is taken.
func (f *Finder) commonOrigins(c *choice, need Need) []finish {
	at := place{c, need.Demand}
	common, ok := f.common[at]
	if ok {
		return common
	}
	for i, option := range c.needs(need.Value, need.Demand) {
		own := f.certain([]Need{option})
		if i == 0 {
			for _, origin := range own.origins {
				chain, _ := own.ends[origin].chain()
				common = append(common, finish{origin, chain})
			}
		}
		if common = slices.DeleteFunc(common, func(end finish) bool { return own.ends[end.origin] == nil }); len(common) == 0 {
			break
		}
	}
	if f.common == nil {
		f.common = map[place][]finish{}
	}
	f.common[at] = common
	return common
}

// chain is a shortest way to end. It branches if there are other ways.
func (end *visit) chain() (hops *trail, branches bool) {
	for at := end; at != nil; at = at.arrivals[0].from {
		hops, branches = join(at.arrivals[0].trail, hops), branches || len(at.arrivals) > 1
	}
	return hops, branches
}

func (end *visit) asides(shown []*Hop, budget int) []*Hop {
	type site struct {
		hcl.Range
		HopKind
	}
	seen := map[site]bool{}
	for _, hop := range shown {
		seen[site{hop.Range(), hop.Kind}] = true
	}
	var asides, hops []*Hop
	walked := map[*trail]bool{}
	queue, queued := []*visit{end}, map[*visit]bool{nil: true}
	for i := 0; i < len(queue); i++ {
		// Those beyond its share mostly repeat one place, once for each element of a loop.
		arrivals := queue[i].arrivals
		arrivals = arrivals[:min(len(arrivals), max(budget/2, 1))]
		budget -= len(arrivals)
		for _, by := range arrivals {
			hops = by.trail.appendNew(hops[:0], walked)
			for _, hop := range hops {
				if at := (site{hop.Range(), hop.Kind}); !seen[at] {
					seen[at], asides = true, append(asides, hop)
				}
			}
			if !queued[by.from] {
				queued[by.from], queue = true, append(queue, by.from)
			}
		}
	}
	return asides
}
