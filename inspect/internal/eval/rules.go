package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// A rule says where the parts of a function's result come from, for the
// functions that move values about without reading them. It does not compute
// the result, and is run only on arguments that the real function accepted.
// Every other function needs all of its arguments.
type rule func(c *causes, args []trace.Value) trace.Value

var rules = map[string]rule{
	"chunklist": chunklist, "coalesce": coalesce, "coalescelist": coalescelist, "compact": compact,
	"concat": concat, "distinct": distinct, "element": element, "flatten": flatten, "formatlist": formatlist,
	"keys": keys, "length": length, "lookup": lookup, "matchkeys": matchkeys, "merge": merge, "one": one,
	"reverse": reverse, "setproduct": setproduct, "setunion": concat, "slice": slice, "values": values, "zipmap": zipmap,
}

// conversions return their argument in another type, or with other marks.
var conversions = []string{"tolist", "tomap", "toset", "sensitive", "nonsensitive", "ephemeralasnull"}

// selectors return a part of an argument, so an unknown result loses nothing.
var selectors = map[string]bool{"coalesce": true, "coalescelist": true, "element": true, "lookup": true, "one": true}

// questions can be answered, in part at least, from a part of their arguments.
var questions = []string{"alltrue", "anytrue", "contains", "index", "length", "sort", "startswith"}

// causes collects what hides the layout of a function's result.
type causes struct {
	needs []trace.Need
	// afford charges for items, and refuses too many.
	afford func(items int) bool
}

// follow applies a rule, and returns the causes of its result and what they hide.
func (s *scope) follow(at hclsyntax.Expression, r rule, args []trace.Value) ([]trace.Need, trace.Value) {
	handled := 0
	c := causes{afford: func(items int) bool {
		if handled += items; handled > maxItems {
			_ = s.e.tooMany(at) // The Evaluator keeps the error.
			return false
		}
		if handled > maxItems/8 {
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
	if v.Explained() && (!v.IsKnown() || demand == trace.Whole || demand == trace.Keys && v.Type().IsSetType()) {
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

func exact(items []trace.Item) bool {
	return !slices.ContainsFunc(items, func(item trace.Item) bool { return item.At == addr.NoKey || item.Doubtful })
}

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

func concat(c *causes, args []trace.Value) trace.Value {
	var items []trace.Item
	for _, arg := range args {
		items = append(items, c.items(arg, trace.Surface)...)
	}
	return sequence(items)
}

func merge(c *causes, args []trace.Value) trace.Value {
	var items []trace.Item
	for _, arg := range args {
		items = append(items, c.items(arg, trace.Surface)...)
	}
	return trace.Collect(trace.Mapping, items)
}

func flatten(c *causes, args []trace.Value) trace.Value {
	var flat []trace.Item
	var add func(list trace.Item)
	add = func(list trace.Item) {
		for _, item := range c.items(list.Value.DoubtIf(list.Doubtful), trace.Keys) {
			if item.Doubtful = item.Doubtful || list.Doubtful; list.At == addr.NoKey {
				item.At = addr.NoKey
			}
			if item.Value.Shape() == trace.Sequence && !item.Value.IsNull() {
				add(item)
				continue
			}
			if item.Value.Type() == cty.DynamicPseudoType {
				// For all Terraform knows it is a list, unless it has a type that we lack.
				c.need(item.Value.DoubtIf(item.Doubtful || item.Value.Untyped()), trace.Surface)
			}
			flat = append(flat, item)
		}
	}
	add(placed(args[0], false))
	return sequence(flat)
}

func keys(c *causes, args []trace.Value) trace.Value {
	items := c.items(args[0], trace.Surface)
	for i := range items {
		items[i].Value = items[i].Key
	}
	return sequence(items)
}

func values(c *causes, args []trace.Value) trace.Value {
	items := c.items(args[0], trace.Surface)
	// A key that cannot be told sorts first, which leaves every position in doubt.
	slices.SortStableFunc(items, func(a, b trace.Item) int { return a.At.Compare(b.At) })
	return sequence(items)
}

func reverse(c *causes, args []trace.Value) trace.Value {
	items := c.items(args[0], trace.Surface)
	slices.Reverse(items)
	return sequence(items)
}

func distinct(c *causes, args []trace.Value) trace.Value {
	return sequence(trace.Distinct(c.items(args[0], trace.Whole)))
}

func compact(c *causes, args []trace.Value) trace.Value {
	return sequence(slices.DeleteFunc(c.items(args[0], trace.Whole), func(item trace.Item) bool { return isBlank(item.Value.Likely()) }))
}

func isBlank(v cty.Value) bool { return v.IsNull() || v.RawEquals(cty.StringVal("")) }

func slice(c *causes, args []trace.Value) trace.Value {
	items := c.items(args[0], trace.Surface)
	from, knownFrom := c.number(args[1])
	to, knownTo := c.number(args[2])
	if !knownFrom || !knownTo || !exact(items) || from < 0 || from > to || to > len(items) {
		return someOf(items)
	}
	return sequence(items[from:to])
}

func chunklist(c *causes, args []trace.Value) trace.Value {
	items := c.items(args[0], trace.Keys)
	size, known := c.number(args[1])
	if !known || size <= 0 || !exact(items) {
		// Each item is in some chunk, with who knows what else.
		for i, item := range items {
			chunk := []trace.Item{trace.Loose(item.Value, false), trace.Loose(trace.Plain(cty.DynamicVal), true)}
			items[i] = trace.Loose(sequence(chunk), item.Doubtful)
		}
		return sequence(items)
	}
	var chunks []trace.Item
	for chunk := range slices.Chunk(items, size) {
		chunks = append(chunks, placed(sequence(chunk), false))
	}
	return sequence(chunks)
}

func zipmap(c *causes, args []trace.Value) trace.Value {
	names, elements := c.items(args[0], trace.Whole), c.items(args[1], trace.Surface)
	var b builder
	if exact(names) {
		for i, name := range names {
			b.keyed(name.Value, args[1].Pick(trace.Plain(cty.NumberIntVal(int64(i)))), false)
		}
	} else {
		for _, element := range elements {
			b.items = append(b.items, trace.Loose(element.Value, element.Doubtful))
		}
	}
	return trace.Collect(trace.Mapping, b.items)
}

func setproduct(c *causes, args []trace.Value) trace.Value {
	rows, loose := [][]trace.Item{nil}, false
	for _, arg := range args {
		items := c.items(arg, trace.Keys)
		if !c.afford(len(rows) * len(items)) {
			return trace.Because(cty.DynamicVal, trace.Wholly(args...)...)
		}
		var longer [][]trace.Item
		for _, row := range rows {
			for _, item := range items {
				longer = append(longer, append(slices.Clip(row), item))
			}
		}
		rows, loose = longer, loose || !exact(items)
	}
	product := make([]trace.Item, len(rows))
	for i, row := range rows {
		doubtful := slices.ContainsFunc(row, func(item trace.Item) bool { return item.Doubtful })
		if product[i] = placed(trace.Tuple(trace.ValuesOf(row)), doubtful); loose {
			product[i].At = addr.NoKey
		}
	}
	return sequence(product)
}

// doubtAll is for a result that an unavailable argument may settle alone, as by being empty.
func doubtAll(args []trace.Value, unsure bool) []trace.Value {
	doubted := make([]trace.Value, len(args))
	for i, arg := range args {
		doubted[i] = arg.DoubtIf(unsure)
	}
	return doubted
}

func mayBeEmpty(v trace.Value) bool {
	return !v.Type().IsPrimitiveType() && v.Need(trace.Surface).Tainted() && certain(v.Items()) == 0
}

func formatlist(c *causes, args []trace.Value) trace.Value {
	args = doubtAll(args, slices.ContainsFunc(args, mayBeEmpty))
	var shared []trace.Value
	var rows [][]trace.Value
	for _, arg := range args {
		items := arg.Items()
		if arg.Shape() != trace.Sequence || !exact(items) {
			c.need(arg, trace.Whole)
			shared = append(shared, arg)
			continue
		}
		c.need(arg, trace.Keys)
		for i, item := range items {
			if i == len(rows) {
				rows = append(rows, nil)
			}
			rows[i] = append(rows[i], item.Value)
		}
	}
	if rows == nil {
		rows = [][]trace.Value{nil}
	}
	lines := make([]trace.Value, len(rows))
	for i, row := range rows {
		lines[i] = trace.Because(cty.UnknownVal(cty.String), trace.Wholly(append(row, shared...)...)...)
	}
	return trace.Tuple(lines)
}

func matchkeys(c *causes, args []trace.Value) trace.Value {
	args = doubtAll(args, mayBeEmpty(args[2]))
	items := c.items(args[0], trace.Whole)
	c.need(args[1], trace.Whole)
	c.need(args[2], trace.Whole)
	names, wanted := args[1].Likely(), args[2].Likely()
	if !names.IsWhollyKnown() || !wanted.IsWhollyKnown() || !exact(items) || names.LengthInt() != len(items) {
		return someOf(items)
	}
	var matching []trace.Item
	for i, name := range names.AsValueSlice() {
		if slices.ContainsFunc(wanted.AsValueSlice(), name.RawEquals) {
			matching = append(matching, items[i])
		}
	}
	return sequence(matching)
}

func length(c *causes, args []trace.Value) trace.Value {
	items := c.items(args[0], trace.Keys)
	if likely := args[0].Likely(); likely.IsKnown() && !likely.IsNull() && likely.Type() == cty.String {
		n, _ := stdlib.Strlen(trace.Blur(likely))
		return trace.Plain(n)
	}
	if args[0].Type().IsSetType() {
		items = trace.Distinct(items)
	}
	if exact(items) {
		return trace.Plain(cty.NumberIntVal(int64(len(items))))
	}
	return trace.Plain(cty.UnknownVal(cty.Number).Refine().NotNull().NumberRangeLowerBound(cty.NumberIntVal(int64(certain(items))), true).NewValue())
}
