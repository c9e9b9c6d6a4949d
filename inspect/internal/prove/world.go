package prove

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/analysis"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Stand-ins start with standInPrefix. Those from a rekeyed block go on with
// rekeyedMark, since the order of such a block's instances changes with its keys.
const (
	standInPrefix = "tftrace0"
	rekeyedMark   = standInPrefix + "r"
)

// world is one configuration as it would be after apply, with stand-ins for
// what providers compute. It is the evaluator's Oracle.
type world struct {
	evidence eval.Evidence
	// coincide gives equal stand-ins to attributes that need not be unique.
	coincide bool
	rekeyed  map[addr.Object]bool

	order      []addr.Object
	instances  map[addr.Object][]addr.Instance
	given      map[addr.Instance]cty.Value
	incomplete map[addr.Object]bool

	values map[addr.Instance]trace.Value
	twins  map[string]int
	now    cty.Value
}

func newWorld(of *analysis.Result, evidence eval.Evidence, coincide bool, rekeyed map[addr.Object]bool) *world {
	w := &world{
		evidence: evidence, coincide: coincide, rekeyed: rekeyed,
		instances: map[addr.Object][]addr.Instance{}, given: map[addr.Instance]cty.Value{}, incomplete: map[addr.Object]bool{},
		values: map[addr.Instance]trace.Value{}, twins: map[string]int{},
	}
	evidence.Oracle = w
	e := eval.New(of.Tree, of.Eval.Graph, evidence)
	w.now = e.PlanTime()
	// Resources go first: a loop that is entered at one can be evaluated.
	for _, kinds := range [][]addr.Kind{{addr.Managed, addr.Data, addr.Ephemeral}, {addr.Provider, addr.Output}} {
		for _, module := range of.Tree.Modules {
			for _, decl := range module.Decls {
				if slices.Contains(kinds, decl.Kind) && (decl.Kind != addr.Output || module.Parent == nil) {
					w.record(e.InstancesOf(module), module.Addr.Object(decl.Symbol), decl)
				}
			}
		}
	}
	return w
}

func (w *world) record(modules []*eval.Module, object addr.Object, decl *config.Decl) {
	w.order = append(w.order, object)
	for _, m := range modules {
		for _, key := range m.Expansion(decl).Keys {
			at, value := m.Addr.Instance(decl.Symbol, key), trace.Value{}
			if decl.Kind == addr.Output {
				value = m.Value(decl)
			} else {
				m.Instance(decl, key)
				value = m.Arguments(decl, key)
			}
			w.instances[object] = append(w.instances[object], at)
			w.given[at], _ = value.UnmarkDeep()
			w.incomplete[object] = w.incomplete[object] || !value.IsWhollyKnown() || key == addr.AnyKey || m.Doubtful
		}
	}
}

// Resource fills the unknown parts of an instance.
func (w *world) Resource(m *eval.Module, decl *config.Decl, key addr.Key, planned func() trace.Value) trace.Value {
	at := m.Addr.Instance(decl.Symbol, key)
	if value, ok := w.values[at]; ok {
		return value
	}
	given := func(name string) cty.Value {
		value, _ := m.Argument(decl, key, name)
		if echoed := remedy.EchoedArgument(decl.Symbol, name); value.IsNull() && echoed != "" {
			value, _ = m.Argument(decl, key, echoed)
		}
		return value.Value
	}
	// This is what a false cycle finds: each attribute on its own.
	w.values[at] = trace.OpenObject(nil, func(name string) (trace.Value, bool) {
		return trace.Plain(w.fill(cty.DynamicVal, given(name), w.seed(at.String(), at, name))), true
	})
	value, identity := planned().Bare(), at.String()
	if w.rekeyed[at.Object()] {
		identity = rekeyedMark + at.Object().String() + canonical(m.Arguments(decl, key).Value)
		w.twins[identity]++
		identity += strconv.Itoa(w.twins[identity])
	}
	if !value.IsKnown() || value.IsNull() {
		w.values[at] = trace.Plain(standIn(cty.String, identity))
		return w.values[at]
	}
	fields := value.AsValueMap()
	prior, existed := w.evidence.Plan.Prior(at)
	if existed = existed && w.evidence.Plan.Change(at) == nil && !w.rekeyed[at.Object()]; existed {
		value = prior.Decode(value.Type())
	}
	for name, field := range fields {
		known := given(name)
		if existed && known.IsNull() && value.Type().IsObjectType() && value.Type().HasAttribute(name) {
			known = value.GetAttr(name)
		}
		fields[name] = w.fill(field, known, w.seed(identity, at, name))
	}
	w.values[at] = trace.Plain(cty.ObjectVal(fields))
	return w.values[at]
}

// unique matches the attributes that no two objects share.
var unique = regexp.MustCompile(`^(.*\.(id|arn|url|self_link|unique_id|uuid|name|email)|random_(id|uuid|string|password|pet)\..*)$`)

func (w *world) seed(identity string, at addr.Instance, attribute string) string {
	if kind := at.Type + "." + attribute; w.coincide && (at.Kind != addr.Managed || !unique.MatchString(kind)) {
		return kind
	}
	return identity + "." + attribute
}

// fill replaces the unknown parts of value: with those of known where it has them, and else with stand-ins.
func (w *world) fill(value, known cty.Value, seed string) cty.Value {
	if value.IsWhollyKnown() {
		return value
	}
	value, marks := value.Unmark()
	if !value.IsKnown() {
		if known.IsNull() {
			known = standIn(value.Type(), seed)
		}
		return known.WithMarks(marks)
	}
	fields, elements := map[string]cty.Value{}, []cty.Value{}
	for _, item := range trace.Plain(value).Items() {
		part, ok := trace.Plain(known).Index(item.At)
		if !ok {
			part = trace.Plain(cty.NullVal(cty.DynamicPseudoType))
		}
		filled := w.fill(item.Value.Value, part.Value, seed+item.At.String())
		fields[item.At.Name()], elements = filled, append(elements, filled)
	}
	switch {
	case trace.ShapeOf(value.Type()) == trace.Mapping:
		return cty.ObjectVal(fields).WithMarks(marks)
	case value.Type().IsSetType() && cty.CanSetVal(elements):
		return cty.SetVal(elements).WithMarks(marks)
	default:
		return cty.TupleVal(elements).WithMarks(marks)
	}
}

// standIn is a value of a type that is the same for the same seed, and for no other.
func standIn(ty cty.Type, seed string) cty.Value {
	sum := sha256.Sum256([]byte(seed))
	switch {
	case ty == cty.Number:
		return cty.NumberIntVal(int64(2 + binary.BigEndian.Uint16(sum[:])%200))
	case ty == cty.Bool:
		return cty.BoolVal(sum[0]%2 == 0)
	case ty.IsListType():
		return cty.ListVal([]cty.Value{standIn(ty.ElementType(), seed+"0"), standIn(ty.ElementType(), seed+"1")})
	case ty.IsSetType():
		return cty.SetVal([]cty.Value{standIn(ty.ElementType(), seed+"0"), standIn(ty.ElementType(), seed+"1")})
	case ty.IsMapType():
		return cty.MapVal(map[string]cty.Value{standInPrefix: standIn(ty.ElementType(), seed)})
	case ty.IsObjectType():
		fields := map[string]cty.Value{}
		for name, attributeType := range ty.AttributeTypes() {
			fields[name] = standIn(attributeType, seed+name)
		}
		return cty.ObjectVal(fields)
	case strings.HasPrefix(seed, rekeyedMark):
		return cty.StringVal(fmt.Sprintf("%s%x", rekeyedMark, sum[:8]))
	default:
		return cty.StringVal(fmt.Sprintf("%s%x", standInPrefix, sum[:8]))
	}
}

// Call gives equal calls equal results, where a function is impure or chokes on a stand-in.
func (w *world) Call(name string, args []cty.Value, failed bool) (cty.Value, bool) {
	all := cty.TupleVal(args)
	switch text := canonical(all); {
	case !all.IsWhollyKnown() || failed && !strings.Contains(text, standInPrefix):
		return cty.NilVal, false
	case name == "timestamp":
		return w.now, true
	default:
		return standIn(cty.String, name+text), true
	}
}

// canonical writes a value so that the conversions Terraform would make anyway do not show.
func canonical(v cty.Value) string {
	v, _ = v.Unmark()
	switch {
	case v == cty.NilVal || v.IsNull():
		return "null"
	case !v.IsKnown():
		return "?"
	case v.Type() == cty.String:
		return strconv.Quote(v.AsString())
	case v.Type() == cty.Number:
		return strconv.Quote(v.AsBigFloat().Text('f', -1))
	case v.Type() == cty.Bool:
		return strconv.Quote(strconv.FormatBool(v.True()))
	}
	var parts []string
	reordered := v.Type().IsSetType()
	for key, element := range v.Elements() {
		part := canonical(element)
		if trace.ShapeOf(v.Type()) == trace.Mapping {
			part = canonical(key) + "=" + part
		}
		parts, reordered = append(parts, part), reordered || strings.Contains(part, rekeyedMark)
	}
	if reordered {
		slices.Sort(parts)
	}
	return "[" + strings.Join(parts, ",") + "]"
}
