package plan

import (
	"slices"
	"time"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// New indexes a decoded plan.
func New(raw *tfjson.Plan, errored bool) *Plan {
	p := &Plan{
		Errored: errored, Version: raw.TerraformVersion,
		Variables: map[string]cty.Value{}, Outputs: map[string]Encoded{},
		PriorOutputs: map[string]Encoded{}, Drifted: map[addr.Instance]Encoded{},
		changes: make(map[addr.Instance]*Change, len(raw.ResourceChanges)), byObject: map[addr.Object][]*Change{},
		keys: map[addr.Instance][]addr.Key{}, prior: map[addr.Instance]Encoded{}, held: map[addr.Object]bool{},
		attributes: map[string]bool{}, read: map[string][]addr.Instance{},
	}
	p.Narrowed = raw.Complete != nil && !*raw.Complete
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
		if change != nil && change.Before != nil {
			p.PriorOutputs[name] = before(change)
		}
	}
	if raw.Config != nil {
		p.Config = raw.Config.RootModule
	}
	index := indexer{Plan: p, modules: moduleCache{}, listed: make(map[addr.Instance]bool, len(raw.ResourceChanges))}
	for _, change := range raw.ResourceChanges {
		if change != nil && change.Change != nil && change.DeposedKey == "" {
			index.addChange(change)
		}
	}
	for _, drift := range raw.ResourceDrift {
		if drift != nil && drift.Change != nil && !drift.Change.Actions.NoOp() {
			p.Drifted[index.address(drift)] = before(drift.Change)
		}
	}
	if raw.PriorState != nil && raw.PriorState.Values != nil {
		index.addPrior(raw.PriorState.Values.RootModule)
	}
	return p
}

// indexer fills in a Plan.
type indexer struct {
	*Plan
	modules moduleCache
	listed  map[addr.Instance]bool
}

func before(change *tfjson.Change) Encoded {
	return Encoded{known: change.Before, sensitive: change.BeforeSensitive}
}

func (x *indexer) address(raw *tfjson.ResourceChange) addr.Instance {
	return x.modules.parse(raw.ModuleAddress).Instance(symbolOf(raw.Mode, raw.Type, raw.Name), keyOf(raw.Index))
}

func (x *indexer) addChange(raw *tfjson.ResourceChange) {
	c := &Change{
		Addr:     x.address(raw),
		Actions:  actionsOf(raw.Change),
		Reason:   raw.ActionReason,
		Before:   before(raw.Change),
		After:    after(raw.Change),
		Imported: raw.Change.Importing != nil,
		Provider: raw.ProviderName,
	}
	if raw.PreviousAddress != "" {
		c.MovedFrom, _ = addr.ParseInstance(raw.PreviousAddress)
	}
	for _, path := range raw.Change.ReplacePaths {
		c.ReplacePaths = append(c.ReplacePaths, pathOf(path))
	}
	for _, tree := range []jsonValue{c.After.known, c.After.unknown} {
		attributes, _ := tree.(map[string]jsonValue)
		for name := range attributes {
			x.attributes[name] = true
		}
	}
	x.indexChange(c)
}

func (x *indexer) indexChange(c *Change) {
	x.Changes = append(x.Changes, c)
	x.changes[c.Addr] = c
	x.byObject[c.Addr.Object()] = append(x.byObject[c.Addr.Object()], c)
	if !c.Gone() {
		x.list(c.Addr)
	}
}

// actionsOf writes a replacement that leaves the old object alive, under destroy = false, like any other.
func actionsOf(change *tfjson.Change) tfjson.Actions {
	forget := slices.Index(change.Actions, tfjson.ActionForget)
	if forget < 0 || !slices.Contains(change.Actions, tfjson.ActionCreate) {
		return change.Actions
	}
	actions := slices.Clone(change.Actions)
	actions[forget] = tfjson.ActionDelete
	return actions
}

func (x *indexer) addPrior(module *tfjson.StateModule) {
	if module == nil {
		return
	}
	for _, r := range module.Resources {
		if r == nil || r.DeposedKey != "" {
			continue
		}
		at := x.modules.parse(module.Address).Instance(symbolOf(r.Mode, r.Type, r.Name), keyOf(r.Index))
		x.indexPrior(at, Encoded{known: r.AttributeValues, sensitive: r.SensitiveValues})
	}
	for _, child := range module.ChildModules {
		x.addPrior(child)
	}
}

func (x *indexer) indexPrior(at addr.Instance, value Encoded) {
	x.prior[at] = value
	x.held[at.Object()] = true
	if at.Kind == addr.Data {
		x.read[at.Type] = append(x.read[at.Type], at)
	}
	// A failed plan keeps the data sources it skipped, with their old keys.
	if at.Kind == addr.Data && !x.Errored {
		x.list(at)
	}
}

// list records an instance, and the module calls around it, under their blocks.
func (x *indexer) list(at addr.Instance) {
	instances := []addr.Instance{at}
	if marker := (addr.Instance{Module: at.Module}); !x.listed[marker] {
		x.listed[marker] = true
		instances = append(instances, at.Module.Calls()...)
	}
	for _, instance := range instances {
		if !x.listed[instance] {
			x.listed[instance] = true
			x.keys[instance.Block()] = append(x.keys[instance.Block()], instance.Key)
		}
	}
}
