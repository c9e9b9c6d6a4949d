package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Expansion is the instances of one block in one module instance.
type Expansion struct {
	// Keys is only AnyKey when the instances cannot be told. That one instance
	// stands for them all, so that failures downstream can still be predicted.
	Keys []addr.Key
	// Need is what Terraform must know of count or for_each to tell them.
	Need trace.Need
	// Unknown is set when that is not known to us.
	Unknown bool
	// Planned is set when the plan shows instances, so Terraform could tell them.
	Planned bool
	// Doubtful is set when there may be no instance for AnyKey to stand for.
	Doubtful bool

	block addr.Instance
	shape trace.Shape
	// each holds each.value, by key.
	each map[addr.Key]trace.Value
}

// Has reports whether key is among the Keys.
func (x *Expansion) Has(key addr.Key) bool {
	_, ok := x.each[key]
	return ok
}

func (x *Expansion) normalise(key addr.Key) addr.Key {
	if position, ok := key.Int(); ok && x.shape == trace.Sequence {
		return addr.IntKey(position)
	}
	return addr.StringKey(key.Name())
}

func (x *Expansion) add(key addr.Key, value trace.Value) {
	x.Keys = append(x.Keys, key)
	x.each[key] = value
}

// Expansion returns the instances of a resource, module call or provider.
func (m *Module) Expansion(decl *config.Decl) *Expansion {
	x := m.expansions[decl]
	if x == nil {
		// Until it is replaced, this is what a cycle finds.
		m.expansions[decl] = m.scope(decl).emptyExpansion(decl)
		m.expansions[decl].standIn(trace.Value{})
		x = m.scope(decl).expand(decl)
		m.expansions[decl] = x
	}
	return x
}

// Keys returns those of an Expansion, without evaluating again what a fork has.
func (m *Module) Keys(decl *config.Decl) []addr.Key {
	if keys, ok := m.e.joinedKeys[m.Addr.Instance(decl.Symbol, addr.NoKey)]; ok {
		return keys
	}
	return m.Expansion(decl).Keys
}

func (s *scope) emptyExpansion(decl *config.Decl) *Expansion {
	x := &Expansion{block: s.in, each: map[addr.Key]trace.Value{}, Need: trace.Plain(cty.True).Need(trace.Whole)}
	if decl.Count != nil {
		x.shape = trace.Sequence
	} else if decl.ForEach != nil {
		x.shape = trace.Mapping
	}
	return x
}

func (s *scope) expand(decl *config.Decl) *Expansion {
	x := s.emptyExpansion(decl)
	attr := decl.Repetition()
	if attr == nil {
		s.enable(x, decl.Lifecycle.Enabled)
		return x
	}
	value := s.attr(attr)
	planned := s.e.evidence.Plan.Keys(s.in)
	x.Planned = len(planned) > 0
	if x.tell(s.e, attr, value) {
		return x
	}
	for _, key := range planned {
		x.add(key, eachValue(value, key))
	}
	if !x.Planned {
		x.standIn(value)
	}
	return x
}

// enable gives a block its one instance, unless OpenTofu's enabled argument is false.
func (s *scope) enable(x *Expansion, enabled *config.Attr) {
	if enabled == nil {
		x.add(addr.NoKey, trace.Value{})
		return
	}
	value := convertTo(s.attr(enabled), cty.Bool, nil, nil)
	x.Need = value.Need(trace.Whole)
	x.Unknown = !value.IsKnown()
	x.Planned = len(s.e.evidence.Plan.Keys(s.in)) > 0
	if x.Unknown && !x.Planned {
		likely, _ := value.LikelyBool()
		x.Doubtful = !likely
	}
	if !value.Bare().RawEquals(cty.False) {
		x.add(addr.NoKey, trace.Value{})
	}
}

// eachValue is each.value at a key that only the plan shows: an element of a map, or else the key itself.
func eachValue(collection trace.Value, key addr.Key) trace.Value {
	element, _ := collection.Index(key)
	shape := collection.Shape()
	if shape == trace.Mapping || shape == trace.Shapeless && collection.Type() == cty.DynamicPseudoType {
		return element
	}
	return trace.Plain(key.Value())
}

// tell lists the instances that value gives, if it is known well enough and valid.
func (x *Expansion) tell(e *Evaluator, attr *config.Attr, value trace.Value) bool {
	x.Need = value.Need(trace.Keys)
	x.Unknown = !value.IsKnown() || value.Type().IsSetType() && !value.IsWhollyKnown()
	// Terraform refuses sensitive keys, and we must not print them.
	if x.Unknown || value.IsNull() || x.shape == trace.Mapping && value.IsMarked() {
		return false
	}
	if x.shape == trace.Sequence {
		key, _ := addr.KeyOf(value.Value)
		count, ok := key.Int()
		if !ok || count < 0 || !e.admit(count, attr) {
			return false
		}
		for i := range count {
			x.add(addr.IntKey(i), trace.Value{})
		}
		return true
	}
	if trace.ShapeOf(value.Type()) == trace.Shapeless || !e.admit(value.LengthInt(), attr) {
		return false
	}
	for _, item := range value.Items() {
		key, ok := addr.KeyOf(item.Key.Value)
		if !ok || !key.IsName() {
			x.Keys = nil
			clear(x.each)
			return false
		}
		x.add(key, item.Value)
	}
	return true
}

// standIn gives the block the one instance that stands for all. Whatever the
// repair, its key is then known, and so is a set's element.
func (x *Expansion) standIn(value trace.Value) {
	x.add(addr.AnyKey, x.blocked())
	x.Doubtful = true
	switch {
	case value.Value == cty.NilVal || !x.Unknown:
	case x.shape == trace.Sequence:
		positive := value.Likely()
		if positive.Type() == cty.Number && !positive.IsNull() {
			positive = positive.GreaterThan(cty.Zero)
		}
		x.Doubtful = !positive.RawEquals(cty.True)
	default:
		items := value.Items()
		for _, item := range items {
			x.Doubtful = x.Doubtful && item.Doubtful
		}
		if value.Shape() == trace.Mapping {
			x.each[addr.AnyKey] = trace.OneOf(trace.ValuesOf(items)...)
		}
	}
}

func (x *Expansion) blocked() trace.Value {
	return unavailable(x.block, "", trace.UndeterminedInstances, cty.DynamicPseudoType)
}

// collect builds the value of a reference to the whole block.
func (x *Expansion) collect(instance func(addr.Key) trace.Value) trace.Value {
	switch {
	case x.Has(addr.AnyKey):
		return trace.Veil(cty.DynamicVal, func() ([]trace.Need, trace.Value) {
			standIn := trace.Loose(instance(addr.AnyKey), x.Doubtful)
			return trace.Wholly(x.blocked()), trace.Collect(x.shape, []trace.Item{standIn})
		})
	case x.Has(addr.NoKey):
		return instance(addr.NoKey)
	case x.shape == trace.Shapeless:
		return trace.Plain(cty.NullVal(cty.DynamicPseudoType))
	}
	items := make([]trace.Item, len(x.Keys))
	for i, key := range x.Keys {
		items[i] = trace.Item{At: key, Value: instance(key)}
	}
	return trace.Collect(x.shape, items)
}

// instanceScope binds count or each for one instance.
func (m *Module) instanceScope(decl *config.Decl, key addr.Key) *scope {
	s := m.scope(decl)
	if decl.Repetition() == nil {
		return s
	}
	x := m.Expansion(decl)
	item := trace.Item{Key: trace.Plain(key.Value()), Value: x.each[key]}
	if !x.Has(key) {
		item.Value = unavailable(s.in, "", trace.UnexpectedInstance, cty.DynamicPseudoType)
	}
	if key == addr.AnyKey {
		item.Key = x.blocked()
	}
	if decl.Count != nil {
		return s.bindObject("count", boundAttribute{"index", item.Key})
	}
	return s.bindItem("each", item)
}
