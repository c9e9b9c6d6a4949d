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
	common map[place][]Route
}

// Certain returns the origins that surely make the needs unknown to us, the
// unavailable ones included.
func (f *Finder) Certain(needs ...Need) []Route { return f.search(needs, false) }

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
	possible := f.search(needs, true)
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
	doubting bool
	queue    []*visit
	places   map[place]*visit
	ends     map[Origin]*visit
	origins  []Origin
}

func (f *Finder) search(needs []Need, doubting bool) []Route {
	s := search{Finder: f, doubting: doubting, places: map[place]*visit{}, ends: map[Origin]*visit{}}
	for _, need := range needs {
		s.reach(need, nil)
	}
	for i := 0; i < len(s.queue); i++ {
		s.expand(s.queue[i])
	}
	routes := make([]Route, len(s.origins))
	for i, origin := range s.origins {
		routes[i] = s.ends[origin].route(origin)
	}
	return routes
}

func (s *search) reach(need Need, from *visit) {
	v := need.Value
	if v.why == nil || v.doubtful && !s.doubting {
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
	if options, ok := v.why.(*choice); ok && !s.doubting {
		for _, route := range s.commonRoutes(options, at.need) {
			var t *trail
			for _, hop := range route.Hops {
				t = join(t, &trail{hop: hop})
			}
			s.end(route.Origin, arrival{at, t})
		}
		return
	}
	for _, need := range v.why.needs(v, at.need.Demand) {
		s.reach(need, at)
	}
}

// commonRoutes leads to the origins that matter whichever option is taken.
func (f *Finder) commonRoutes(c *choice, need Need) []Route {
	at := place{c, need.Demand}
	if routes, ok := f.common[at]; ok {
		return routes
	}
	var routes []Route
	for i, option := range c.needs(need.Value, need.Demand) {
		own := f.Certain(option)
		if i == 0 {
			routes = own
			continue
		}
		has := make(map[Origin]bool, len(own))
		for _, route := range own {
			has[route.Origin] = true
		}
		if routes = slices.DeleteFunc(routes, func(r Route) bool { return !has[r.Origin] }); len(routes) == 0 {
			break
		}
	}
	if f.common == nil {
		f.common = map[place][]Route{}
	}
	f.common[at] = routes
	return routes
}

func (end *visit) route(origin Origin) Route {
	var chain []*trail
	branches := false
	for at := end; at != nil; at = at.arrivals[0].from {
		chain, branches = append(chain, at.arrivals[0].trail), branches || len(at.arrivals) > 1
	}
	route := Route{Origin: origin}
	for _, t := range slices.Backward(chain) {
		route.Hops = t.appendTo(route.Hops)
	}
	if branches {
		route.Asides = end.asides(route.Hops)
	}
	return route
}

func (end *visit) asides(shown []*Hop) []*Hop {
	type site struct {
		hcl.Range
		HopKind
	}
	seen := map[site]bool{}
	for _, hop := range shown {
		seen[site{hop.Range(), hop.Kind}] = true
	}
	var asides, hops []*Hop
	queue, queued := []*visit{end}, map[*visit]bool{nil: true}
	for i := 0; i < len(queue); i++ {
		for _, by := range queue[i].arrivals {
			hops = by.trail.appendTo(hops[:0])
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
