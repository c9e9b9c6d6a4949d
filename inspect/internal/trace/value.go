// Package trace answers "why is this unknown?".
//
// A Value is a cty value with a record of where its unknown parts come from.
// The record is built forward, as expressions are evaluated, and read backward
// by Find. It has five kinds of node:
//
//   - a source is an origin;
//   - a composite is a known collection with unknown parts;
//   - a veil is a value hidden by some causes, with what lies behind it: the
//     value there would be if those causes were known. That is how one cause
//     is kept from masking another;
//   - a heap is a collection behind a veil, whose layout may be partly unknown;
//   - a choice is one of several values, where nothing tells which.
//
// Nodes are filled in lazily, so a value that nobody asks about costs little.
// Values are not safe for concurrent use.
package trace

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Value is a value and the reasons for its unknown parts.
type Value struct {
	cty.Value
	why   node
	trail *trail
	// doubtful marks blame that holds only on an assumption we cannot check.
	doubtful bool
}

type node interface {
	// needs lists what the demanded part of a value with this node depends on.
	needs(v Value, demand Demand) []Need
	// element explains the part of v at key.
	element(v Value, key addr.Key) Value
}

// Plain is a value with nothing to explain.
func Plain(v cty.Value) Value { return Value{Value: v} }

// blameless is an unknown that adds no origin to a trace.
func blameless() Value { return Plain(cty.DynamicVal) }

// Explained reports whether any part of v has an origin.
func (v Value) Explained() bool { return v.why != nil }

// Via records that v passed through hop.
func (v Value) Via(hop Hop) Value {
	if v.why != nil {
		v.trail = join(&trail{hop: &hop}, v.trail)
	}
	return v
}

// Doubt marks v as possibly not part of the result it is used in.
func (v Value) Doubt() Value { return v.DoubtIf(true) }

// DoubtIf is Doubt under a condition.
func (v Value) DoubtIf(doubtful bool) Value {
	v.doubtful = v.doubtful || doubtful
	return v
}

// As gives v's reasons to another form of the same value, such as a marked one.
func (v Value) As(same cty.Value) Value {
	v.Value = same
	return v
}

// within records that v was reached through outer.
func (v Value) within(outer Value) Value {
	if v.why != nil {
		v.trail, v.doubtful = join(outer.trail, v.trail), v.doubtful || outer.doubtful
	}
	if outer.IsMarked() {
		v.Value = v.WithSameMarks(outer.Value)
	}
	return v
}

// Bare is v's cty value without its outermost marks.
func (v Value) Bare() cty.Value {
	bare, _ := v.Unmark()
	return bare
}

// Demand says how much of a value must be known.
type Demand uint8

// The demands, weakest first.
const (
	// Surface is enough to iterate over a collection.
	Surface Demand = iota
	// Keys is its keys or length, which for a set are its elements.
	Keys
	// Whole is every part.
	Whole
)

// Need is a demand on a value.
type Need struct {
	Value  Value
	Demand Demand
}

// Need demands part of v.
func (v Value) Need(demand Demand) Need { return Need{v, demand} }

// Wholly demands all of each value.
func Wholly(values ...Value) []Need {
	var needs []Need
	for _, v := range values {
		if v.why != nil {
			needs = append(needs, v.Need(Whole))
		}
	}
	return needs
}
