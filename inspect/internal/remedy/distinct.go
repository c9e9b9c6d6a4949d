package remedy

import (
	"fmt"

	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// dropDeduplication removes the calls that compare every element, and so hide them all.
func dropDeduplication(p *problem) []Remedy {
	calls := p.calls("distinct")
	if len(calls) == 0 {
		return nil
	}
	var edits []Edit
	for _, call := range calls {
		edits = append(edits, p.unwrap(call)...)
	}
	fix := report.Fix{
		Title: "Drop distinct(), key by index or source key, and look the id up in the body",
		Detail: fmt.Sprintf("distinct() at %s cannot compare elements that hold %s. Build the keys from what is known, and leave the unknown in the values.",
			place(calls[0].Range()), p.origins()),
		Cost: mayRepeat,
	}
	if !p.hasHop(trace.Key) && len(p.calls("toset")) == 0 {
		fix.Title = "Drop distinct()"
		fix.Detail = fmt.Sprintf("distinct() at %s cannot compare elements that hold %s.", place(calls[0].Range()), p.origins())
	}
	return []Remedy{{Fix: fix, Edits: edits}}
}

// keepSet iterates over a set as it is. As a list it would need an order.
func keepSet(p *problem) []Remedy {
	var remedies []Remedy
	for _, call := range p.calls("tolist") {
		remedies = append(remedies, p.patch(report.Fix{
			Title:  "Drop tolist(), and iterate over the set itself",
			Detail: fmt.Sprintf("A for expression can read the known parts of a set's elements; tolist() at %s hides them.", place(call.Range())),
		}, call, p.unwrap(call)...))
	}
	return remedies
}

// countList measures a list without making a set of it first.
func countList(p *problem) []Remedy {
	var remedies []Remedy
	for _, call := range p.calls("toset", "sort") {
		if callTo(p.parent(call), "length") == nil {
			continue
		}
		fix := report.Fix{
			Title:  fmt.Sprintf("Count the list without %s()", call.Name),
			Detail: fmt.Sprintf("%s() at %s cannot compare elements that hold %s.", call.Name, place(call.Range()), p.origins()),
		}
		if call.Name == "toset" {
			fix.Cost = mayRepeat
		}
		remedies = append(remedies, p.patch(fix, call, p.unwrap(call)...))
	}
	return remedies
}
