// Package plan indexes Terraform's JSON plan and decodes its values.
//
// A plan holds secrets in clear text. Nothing here formats a value.
package plan

import (
	"slices"
	"time"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Plan is a plan, or the part of one that a failed run left.
type Plan struct {
	// Errored is set when the plan is known to be partial.
	Errored bool
	// SaysIfErrored is unset for a saved plan from a version that does not record it.
	SaysIfErrored bool
	Version       string
	Time          time.Time
	// Variables are the root's, before type conversion.
	Variables map[string]cty.Value
	// Changes are in Terraform's order, without those to deposed objects.
	Changes []*Change
	Outputs map[string]Encoded
	// Config is the configuration that was planned, as far as JSON shows it.
	Config *tfjson.ConfigModule

	changes    map[addr.Instance]*Change
	byObject   map[addr.Object][]*Change
	keys       map[addr.Instance][]addr.Key
	prior      map[addr.Instance]Encoded
	held       map[addr.Object]bool
	attributes map[string]bool
}

// Change is what the plan does to one resource instance.
type Change struct {
	Addr          addr.Instance
	Actions       tfjson.Actions
	Reason        tfjson.ActionReason
	Before, After Encoded
	// ReplacePaths are the attributes that the provider cannot update in place.
	ReplacePaths []addr.Path
	// MovedFrom is the previous address, if it differs.
	MovedFrom addr.Instance
	Imported  bool
	// Provider is the source address of the resource's provider.
	Provider string
}

// Gone reports whether the instance is no longer wanted.
func (c *Change) Gone() bool { return c.Actions.Delete() || c.Actions.Forget() }

// New indexes a decoded plan.
func New(raw *tfjson.Plan, errored bool) *Plan {
	p := &Plan{
		Errored: errored, Version: raw.TerraformVersion,
		Variables: map[string]cty.Value{}, Outputs: map[string]Encoded{},
		changes: map[addr.Instance]*Change{}, byObject: map[addr.Object][]*Change{},
		keys: map[addr.Instance][]addr.Key{}, prior: map[addr.Instance]Encoded{}, held: map[addr.Object]bool{},
		attributes: map[string]bool{},
	}
	p.Time, _ = time.Parse(time.RFC3339, raw.Timestamp)
	for name, variable := range raw.Variables {
		if variable != nil {
			p.Variables[name] = Encoded{known: variable.Value}.Decode(cty.DynamicPseudoType)
		}
	}
	for name, change := range raw.OutputChanges {
		if change != nil {
			p.Outputs[name] = after(change)
		}
	}
	if raw.Config != nil {
		p.Config = raw.Config.RootModule
	}
	modules := moduleIndex{plan: p, known: map[string]addr.ModuleInstance{}, listed: map[addr.Instance]bool{}}
	for _, change := range raw.ResourceChanges {
		if change != nil && change.Change != nil && change.DeposedKey == "" {
			p.addChange(change, &modules)
		}
	}
	if raw.PriorState != nil && raw.PriorState.Values != nil {
		p.addPrior(raw.PriorState.Values.RootModule, &modules)
	}
	return p
}

func (p *Plan) addChange(raw *tfjson.ResourceChange, modules *moduleIndex) {
	c := &Change{
		Addr:    modules.instance(raw.ModuleAddress, raw.Mode, raw.Type, raw.Name, raw.Index),
		Actions: raw.Change.Actions, Reason: raw.ActionReason,
		Before:   Encoded{known: raw.Change.Before, sensitive: raw.Change.BeforeSensitive},
		After:    after(raw.Change),
		Imported: raw.Change.Importing != nil, Provider: raw.ProviderName,
	}
	if raw.PreviousAddress != "" {
		c.MovedFrom, _ = addr.ParseInstance(raw.PreviousAddress)
	}
	for _, steps := range raw.Change.ReplacePaths {
		steps, _ := steps.([]jsonValue)
		var path addr.Path
		for _, step := range steps {
			path = append(path, keyOf(step))
		}
		c.ReplacePaths = append(c.ReplacePaths, path)
	}
	for _, tree := range []jsonValue{c.After.known, c.After.unknown} {
		attributes, _ := tree.(map[string]jsonValue)
		for name := range attributes {
			p.attributes[name] = true
		}
	}
	p.Changes, p.changes[c.Addr] = append(p.Changes, c), c
	p.byObject[c.Addr.Object()] = append(p.byObject[c.Addr.Object()], c)
	if !c.Gone() {
		modules.list(c.Addr)
	}
}

func (p *Plan) addPrior(module *tfjson.StateModule, modules *moduleIndex) {
	if module == nil {
		return
	}
	for _, r := range module.Resources {
		if r == nil || r.DeposedKey != "" {
			continue
		}
		at := modules.instance(module.Address, r.Mode, r.Type, r.Name, r.Index)
		p.prior[at] = Encoded{known: r.AttributeValues, sensitive: r.SensitiveValues}
		p.held[at.Object()] = true
		// A failed plan keeps the data sources it skipped, with their old keys.
		if at.Kind == addr.Data && !p.Errored {
			modules.list(at)
		}
	}
	for _, child := range module.ChildModules {
		p.addPrior(child, modules)
	}
}

// Change returns the change to an instance, or nil.
func (p *Plan) Change(at addr.Instance) *Change {
	if p == nil {
		return nil
	}
	return p.changes[at]
}

// ChangesTo returns the changes to every instance of a resource.
func (p *Plan) ChangesTo(resource addr.Object) []*Change {
	if p == nil {
		return nil
	}
	return p.byObject[resource]
}

// Keys returns the instances that the plan shows a resource or module call to have.
func (p *Plan) Keys(block addr.Instance) []addr.Key {
	if p == nil {
		return nil
	}
	return slices.SortedFunc(slices.Values(p.keys[block]), addr.Key.Compare)
}

// Prior returns an instance as the state had it, or a data source as it was read.
func (p *Plan) Prior(at addr.Instance) (Encoded, bool) {
	if p == nil {
		return Encoded{}, false
	}
	value, ok := p.prior[at]
	return value, ok
}

// Holds reports whether the state had any instance of a resource.
func (p *Plan) Holds(resource addr.Object) bool { return p != nil && p.held[resource] }

// HasAttribute reports whether a planned resource has an attribute of this
// name. Such a name comes from a schema, so it is no secret.
func (p *Plan) HasAttribute(name string) bool { return p != nil && p.attributes[name] }

// moduleIndex parses each module address once.
type moduleIndex struct {
	plan   *Plan
	known  map[string]addr.ModuleInstance
	listed map[addr.Instance]bool
}

func (m *moduleIndex) instance(module string, mode tfjson.ResourceMode, typeName, name string, index jsonValue) addr.Instance {
	in, ok := m.known[module]
	if !ok {
		if call, err := addr.ParseInstance(module); err == nil {
			in = call.Callee()
		}
		m.known[module] = in
	}
	symbol := addr.Symbol{Kind: addr.Managed, Type: typeName, Name: name}
	if mode == tfjson.DataResourceMode {
		symbol.Kind = addr.Data
	}
	return in.Instance(symbol, keyOf(index))
}

// list records an instance, and the module calls around it, under their blocks.
func (m *moduleIndex) list(at addr.Instance) {
	instances := []addr.Instance{at}
	if marker := (addr.Instance{Module: at.Module}); !m.listed[marker] {
		m.listed[marker] = true
		instances = append(instances, at.Module.Calls()...)
	}
	for _, instance := range instances {
		if !m.listed[instance] {
			m.listed[instance] = true
			m.plan.keys[instance.Block()] = append(m.plan.keys[instance.Block()], instance.Key)
		}
	}
}
