package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// summarise writes the one sentence that names a finding's symptom and origin.
func (r *Result) summarise(f *Finding) string {
	subject := cmp.Or(f.Address, "a block")
	switch f.Kind {
	case report.UnknownCount:
		return "count of " + subject + " " + r.needs(f.Routes)
	case report.UnknownForEach:
		return "for_each of " + subject + " " + r.needs(f.Routes)
	case report.UnknownImport:
		return argumentName(f, "id") + " of the import to " + subject + " " + r.needs(f.Routes)
	case report.UnknownProviderConfig:
		return argumentName(f, "an argument") + " of " + subject + " " + r.needs(f.Routes)
	case report.ForcedReplacement:
		// Only the attribute is named: the rest of a path may be a sensitive key.
		names := make([]string, len(f.Paths))
		for i, path := range f.Paths {
			names[i] = path[:min(len(path), 1)].String()
		}
		return subject + " will be replaced because its " + slices.Compact(names)[0] + " argument " + r.needs(f.Routes)
	default:
		return subject + " is not read until apply" + r.because(f)
	}
}

func argumentName(f *Finding, otherwise string) string {
	if f.Attr == nil {
		return otherwise
	}
	return f.Attr.Name
}

// because says why a read is put off.
func (r *Result) because(f *Finding) string {
	switch first := f.Routes[0]; {
	case first.Origin.Kind == trace.PendingChange && len(first.Hops) > 0 && first.Hops[0].Outer != nil:
		return " because depends_on makes it wait for " + r.origins(f.Routes)
	case first.Origin.Kind == trace.PendingChange:
		return " because it waits for " + r.origins(f.Routes)
	case first.Unavailable():
		return "; the trace stops at " + r.origins(f.Routes)
	default:
		if f.Attr == nil {
			return " because an argument needs " + r.origins(f.Routes)
		}
		return " because its " + f.Attr.Name + " argument needs " + r.origins(f.Routes)
	}
}

// needs finishes a sentence about an unknown value, following a deferred read to its cause.
func (r *Result) needs(routes []trace.Route) string {
	first, verb := routes[0], "needs "
	if first.Unavailable() {
		return "is not known until apply; the trace stops at " + r.origins(routes)
	}
	if first.Doubtful {
		verb = "probably needs "
	}
	if read := r.deferred[first.Origin.Instance]; read != nil && first.Origin.Kind == trace.DeferredRead && len(OriginNames(routes)) == 1 {
		return verb + r.origins(routes) + r.because(read)
	}
	return verb + r.origins(routes)
}

// origins names the origins and says why they are unknown.
func (r *Result) origins(routes []trace.Route) string {
	names, reason := OriginNames(routes), r.reason(routes[0].Origin)
	switch {
	case len(names) == 1:
	case routes[0].Unavailable():
		names = names[:1]
	case routes[0].Origin.Kind == trace.PendingChange:
		reason = "have changes pending"
	default:
		reason = "are not known until apply"
	}
	return List(names, 3) + ", which " + reason
}

// OriginNames names origins, folding the instances of one block.
func OriginNames(routes []trace.Route) []string {
	type attribute struct {
		addr.Object
		name string
	}
	var order []attribute
	groups := map[attribute][]trace.Origin{}
	for _, route := range routes {
		at := attribute{route.Origin.Instance.Object(), route.Origin.Name}
		if groups[at] == nil {
			order = append(order, at)
		}
		groups[at] = append(groups[at], route.Origin)
	}
	names := make([]string, len(order))
	for i, at := range order {
		names[i] = fold(groups[at])
	}
	return names
}

func fold(origins []trace.Origin) string {
	first := origins[0]
	if len(origins) == 1 {
		return first.Ref()
	}
	name, keys := strings.TrimSuffix("."+first.Name, "."), addr.AnyKey.String()
	if slices.ContainsFunc(origins, func(o trace.Origin) bool { return o.Instance.Module != first.Instance.Module }) {
		return first.Instance.Object().String() + name
	}
	byKey := func(a, b trace.Origin) int { return a.Instance.Key.Compare(b.Instance.Key) }
	low, _ := slices.MinFunc(origins, byKey).Instance.Key.Int()
	high, _ := slices.MaxFunc(origins, byKey).Instance.Key.Int()
	if !first.Instance.Key.IsName() && high-low+1 == len(origins) {
		keys = fmt.Sprintf("[%d..%d]", low, high)
	}
	return first.Instance.Block().String() + keys + name
}
