package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// A rule says where the parts of a function's result come from, for the
// functions that move values about without reading them. It does not compute
// the result, and is run only on arguments that the real function accepted.
// Every other function needs all of its arguments.
type rule func(c *causes, args []trace.Value) trace.Value

var rules = map[string]rule{
	"assumeequal":  assumeequalRule,
	"chunklist":    chunklistRule,
	"coalesce":     coalesceRule,
	"coalescelist": coalescelistRule,
	"compact":      compactRule,
	"concat":       concatRule,
	"distinct":     distinctRule,
	"element":      elementRule,
	"flatten":      flattenRule,
	"formatlist":   formatlistRule,
	"keys":         keysRule,
	"length":       lengthRule,
	"lookup":       lookupRule,
	"matchkeys":    matchkeysRule,
	"merge":        mergeRule,
	"one":          oneRule,
	"reverse":      reverseRule,
	"setproduct":   setproductRule,
	"setunion":     concatRule,
	"slice":        sliceRule,
	"values":       valuesRule,
	"zipmap":       zipmapRule,
}

// conversions return their argument in another type, with other marks, or with more known about it.
var conversions = []string{
	"tolist", "tomap", "toset", "sensitive", "nonsensitive", "ephemeralasnull",
	"assumenotnull", "assumestringprefix",
	"assumelistlength", "assumelistlengthmin", "assumelistlengthmax",
	"assumemaplength", "assumemaplengthmin", "assumemaplengthmax",
	"assumesetlength", "assumesetlengthmin", "assumesetlengthmax",
}

// selectors return a part of an argument, so an unknown result loses nothing.
var selectors = map[string]bool{
	"assumeequal": true, "coalesce": true, "coalescelist": true, "element": true, "lookup": true, "one": true,
}

// questions can be answered, in part at least, from a part of their arguments.
var questions = []string{"alltrue", "anytrue", "contains", "index", "length", "sort", "startswith"}

// causes collects what hides the layout of a function's result.
type causes struct {
	needs []trace.Need
	// afford charges for items, and refuses too many.
	afford func(items int) bool
}

// applyRule returns the causes of a function's result, and what they hide.
func (s *scope) applyRule(at hclsyntax.Expression, r rule, args []trace.Value) ([]trace.Need, trace.Value) {
	handled := 0
	c := causes{afford: func(items int) bool {
		handled += items
		if handled > MaxItems {
			_ = s.e.tooMany(at) // The Evaluator keeps the error.
			return false
		}
		if handled > MaxItems/8 {
			// So many are rare, except in a blow-up, which starts afresh after each limit.
			items *= stepsPerHeapedItem
		}
		return s.e.spend(items, at) == nil
	}}
	model := r(&c, args)
	if len(c.needs) == 0 && model.IsKnown() {
		// If the result is unknown all the same, an argument that the rule passed over is why.
		c.needs = trace.Wholly(slices.DeleteFunc(slices.Clone(args), trace.Value.IsKnown)...)
	}
	if len(c.needs) == 0 && model.IsKnown() {
		c.needs = trace.Wholly(doubtAll(args, slices.ContainsFunc(args, trace.Value.Tainted))...)
	}
	return c.needs, model
}

func (c *causes) need(v trace.Value, demand trace.Demand) {
	if demand == trace.Keys && v.Explained() && v.Type().IsSetType() && certain(v.Items()) < 2 {
		// One element has nothing to turn out equal to.
		demand = trace.Surface
	}
	if !v.Explained() {
		return
	}
	if !v.IsKnown() || demand == trace.Whole || demand == trace.Keys && v.Type().IsSetType() {
		c.needs = append(c.needs, v.Need(demand))
	}
}

func (c *causes) items(v trace.Value, demand trace.Demand) []trace.Item {
	c.need(v, demand)
	if items := v.Items(); c.afford(len(items)) {
		return items
	}
	return nil
}

// number returns an argument that is, or is likely to be, a whole number.
func (c *causes) number(v trace.Value) (int, bool) {
	c.need(v, trace.Whole)
	key, _ := addr.KeyOf(v.Likely())
	return key.Int()
}

func sequence(items []trace.Item) trace.Value { return trace.Collect(trace.Sequence, items) }

func placed(v trace.Value, doubtful bool) trace.Item {
	return trace.Item{At: addr.IntKey(0), Value: v, Doubtful: doubtful}
}

func exact(items []trace.Item) bool { return !slices.ContainsFunc(items, trace.Item.IsUnsure) }

// certain counts the items that are sure to be there.
func certain(items []trace.Item) (n int) {
	for _, item := range items {
		if !item.Doubtful && !item.Value.Doubted() {
			n++
		}
	}
	return n
}

// someOf is a sequence that may hold any of the items.
func someOf(items []trace.Item) trace.Value {
	for i := range items {
		items[i].Doubtful = true
	}
	return sequence(items)
}

// doubtAll is for a result that an unavailable argument may settle alone, as by being empty.
func doubtAll(args []trace.Value, unsure bool) []trace.Value {
	doubted := make([]trace.Value, len(args))
	for i, arg := range args {
		doubted[i] = arg.DoubtIf(unsure)
	}
	return doubted
}
