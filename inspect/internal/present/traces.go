package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/syntax"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// traces shows routes. Making a set loses nothing unless keys are wanted.
func (p *Presenter) traces(routes []trace.Route, keysWanted bool) []report.Trace {
	traces := make([]report.Trace, len(routes))
	for i, route := range routes {
		traces[i] = report.Trace{
			Origin: p.originOf(route), Hops: p.hops(route, keysWanted), Approximate: route.Doubtful,
		}
	}
	return traces
}

func (p *Presenter) hops(route trace.Route, keysWanted bool) []report.Hop {
	hops := make([]report.Hop, 0, len(route.Hops)+len(route.Asides))
	turned := false
	for _, hop := range endingAtAttribute(route) {
		shown := p.hop(hop)
		if !keysWanted && makesSet(hop) {
			shown.Note = ""
		} else if hop.Turning && !turned {
			// Of several losses, the one nearest the symptom is the one to undo.
			shown.TurningPoint, turned = true, true
		}
		if n := len(hops); n == 0 || hops[n-1].Name != shown.Name || hops[n-1].Location != shown.Location {
			hops = append(hops, shown)
		}
	}
	for _, hop := range route.Asides {
		shown := p.hop(hop)
		shown.Aside = true
		hops = append(hops, shown)
	}
	return hops
}

func makesSet(hop *trace.Hop) bool {
	return hop.Kind == trace.Conversion || hop.Kind == trace.Call && syntax.CallTo(hop.Expr, "toset") != nil
}

// endingAtAttribute orders a route's hops so that the last names the origin. In
// `for node in aws_instance.node : node.id`, that is the use, not the collection.
func endingAtAttribute(route trace.Route) []*trace.Hop {
	hops := route.Hops
	last := len(hops) - 1
	// Only a declaration's own hops change places, and it mostly has just one.
	if route.Origin.Kind != trace.Attribute || last < 1 || hops[last-1].In.Object() != hops[last].In.Object() {
		return hops
	}
	for i, hop := range slices.Backward(hops) {
		if hop.Turning || hop.In.Object() != hops[last].In.Object() {
			break
		}
		namesOrigin := slices.Contains(config.ChainPath(hop.Expr), addr.StringKey(route.Origin.Name))
		if hop.Kind != trace.Reference || !namesOrigin {
			continue
		}
		// The use may be a key or a filter as well.
		first := i
		if i > 0 && hops[i-1].Range() == hop.Range() {
			first--
		}
		return slices.Concat(hops[:first], hops[i+1:], hops[first:i+1])
	}
	return hops
}

// hopLook is all that decides how a hop is shown, and is the same for every instance of a block.
type hopLook struct {
	expr    hclsyntax.Expression
	kind    trace.HopKind
	hold    trace.Hold
	turning bool
}

func (p *Presenter) hop(hop *trace.Hop) report.Hop {
	look := hopLook{hop.Expr, hop.Kind, hop.Hold, hop.Turning}
	shown, ok := p.shownHops[look]
	if !ok {
		shown = p.wordHop(look)
		p.shownHops[look] = shown
	}
	return shown
}

func (p *Presenter) wordHop(hop hopLook) report.Hop {
	if call, ok := hop.expr.(*hclsyntax.FunctionCallExpr); ok && hop.kind == trace.Call {
		note := callNote(call, hop.turning)
		return report.Hop{Name: call.Name + "()", Location: *p.locate(call.NameRange), Note: note}
	}
	note := cmp.Or(holdNotes[hop.hold], hopNotes[hop.kind])
	return report.Hop{Name: p.hopName(hop.expr), Location: *p.locate(hop.expr.Range()), Note: note}
}

const maxNameLength = 80

func (p *Presenter) hopName(expr hclsyntax.Expression) string {
	name := p.source.Quote(expr)
	path := config.ChainPath(expr)
	_, isReference := config.ChainRoot(expr).(*hclsyntax.ScopeTraversalExpr)
	if isReference && (len(name) > maxNameLength || !strings.HasPrefix(name, path[0].Name())) {
		// Too long, or displaced by the escapes of JSON syntax.
		return path.String()
	}
	if runes := []rune(name); len(runes) > maxNameLength {
		return string(runes[:maxNameLength-1]) + "…"
	}
	return name
}

var hopNotes = map[trace.HopKind]string{
	trace.Key:        "the keys come from here, and one unknown key hides them all",
	trace.Filter:     "this filter is unknown, so which elements remain is too",
	trace.Condition:  "this condition is unknown, so the result is too",
	trace.Lookup:     "this index is unknown, so the element is too",
	trace.Conversion: "converts to or from a set, whose length and order are unknown while any element is",
	trace.Repetition: "decides which blocks there are",
}

var holdNotes = map[trace.Hold]string{
	trace.ModuleDependsOn: "a module's depends_on delays all its data sources",
	trace.OwnDependsOn:    "depends_on holds the read back while anything it names has a change pending",
	trace.DirectReference: "a direct reference to a changing resource holds the read back, " +
		"even when the value is known",
	trace.OwnConditions: "a data source with a precondition or postcondition " +
		"waits for everything behind its references",
}

func callNote(call *hclsyntax.FunctionCallExpr, turning bool) string {
	if !turning {
		return ""
	}
	switch eval.FunctionName(call) {
	case "toset", "convert":
		return "a set's elements are its keys, so each must be known"
	case "tolist":
		return "a set with an unknown element has no order or length, so the whole list is unknown"
	case "distinct", "compact", "sort", "contains", "index", "setintersection", "setsubtract", "transpose", "matchkeys":
		return "compares every element, so one unknown hides the whole result"
	case "try", "can":
		return "gives up if any part of its argument is unknown"
	case "jsonencode", "yamlencode", "templatefile", "templatestring", "join", "format":
		return "makes one string, so one unknown part hides the rest"
	case "length":
		return "a set's length is unknown while any element is"
	case "zipmap":
		return "one unknown key hides the whole map"
	default:
		return "an unknown in its arguments hides the whole result"
	}
}
