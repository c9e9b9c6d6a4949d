// Package advice is the vocabulary of remedies, as data. Rules choose it, and
// package present words it.
package advice

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/syntax"
)

// Remedy is one way out of a finding.
type Remedy struct {
	Advice Advice
	Risks  Risks
	// Edits are empty for a decision.
	Edits []syntax.Edit
}

// Only is a list of one remedy without edits.
func Only(a Advice) []Remedy { return []Remedy{{Advice: a}} }

// With returns r with its edits.
func (r Remedy) With(edits ...syntax.Edit) Remedy {
	r.Edits = edits
	return r
}

// Price ranks rewrites: by what they cost their user, and then by their size.
func (r Remedy) Price() int {
	const step, mostForSize = 10, 9
	price := step + min(len(r.Edits), mostForSize)
	for risk, weight := range weights {
		if r.Risks&risk != 0 {
			price += weight
		}
	}
	return price
}

// weights let three steps that end in names come before one that ends in positions.
var weights = map[Risks]int{
	KeysChange: 5, InterfaceChanges: 10, OrderLoosens: 10, BlocksAdded: 10, PositionsMove: 70,
	PassedTwice: 20, BrieflyExposed: 100,
}

// Advice is one of this package's types that embed marker.
type Advice interface{ isAdvice() }

type marker struct{}

func (marker) isAdvice() {}

// Risks is a set of the costs that many remedies share.
type Risks uint16

// The risks.
const (
	// KeysChange means that existing instances need moved blocks.
	KeysChange Risks = 1 << iota
	// PositionsMove means that keys are positions in a list.
	PositionsMove
	// MayRepeat means that equal elements are no longer merged.
	MayRepeat
	// InterfaceChanges means that a module's callers must change with it.
	InterfaceChanges
	// OrderLoosens means that something waits for less than it did.
	OrderLoosens
	// BlocksAdded means that there are new resources or data sources.
	BlocksAdded
	// BrieflyExposed means that something has its service's default policy for part of an apply.
	BrieflyExposed
	// PassedTwice means that a module is given one thing in two forms.
	PassedTwice
	// KeysMustDiffer means that an input which repeats a new key fails the plan.
	KeysMustDiffer
	// ReadersWait means that readers get the old keys back, and so an unknown map while one of those is unknown.
	ReadersWait
	// KeysChangeElsewhere is what a proof leaves of KeysChange.
	KeysChangeElsewhere
)

// Proven returns the risks that a proof does not rule out.
func (r Risks) Proven() Risks {
	if r&KeysChange != 0 {
		r |= KeysChangeElsewhere
	}
	return r &^ KeysChange
}

// Call is a function call in the source.
type Call = *hclsyntax.FunctionCallExpr

// Steps applies a change in several rounds.
type Steps struct {
	marker
	// Rounds are what each apply but the last names.
	Rounds [][]addr.Instance
	// Exclude is set when they name what to leave out, not what to target.
	Exclude bool
	// OthersRemain is set when a whole apply would still fail afterwards.
	OthersRemain bool
	// MayFail are the blocks at which it may, depending on what the rounds give.
	MayFail []addr.Object
}

// NextStep is what to do about an error that is passed on.
type NextStep struct {
	marker
	Topic diag.Topic
}

// SearchOn is for a finding that has no edit since the budget for trying them ran out.
type SearchOn struct{ marker }

// GetEvidence is for a trace that stopped short.
type GetEvidence struct{ marker }
