package eval

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/facts"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/inspect/internal/schema"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// resource is one resource instance whose value is being worked out.
type resource struct {
	*Module
	resourceType
	decl *config.Decl
	at   addr.Instance
}

// resourceType is what is known of a block's type. Either part may be nil.
type resourceType struct {
	schema *schema.Resource
	fields facts.Fields
}

func (m *Module) typeOf(decl *config.Decl) resourceType {
	found, ok := m.e.types[decl]
	if !ok {
		source := refgraph.ProviderSource(m.Config, decl.Provider.Type)
		found = resourceType{m.e.evidence.Schemas.Lookup(decl.Symbol, source), facts.FieldsOf(decl.Symbol, source)}
		m.e.types[decl] = found
	}
	return found
}

func (m *Module) resource(decl *config.Decl, key addr.Key) trace.Value {
	r := &resource{Module: m, decl: decl, at: m.Addr.Instance(decl.Symbol, key)}
	if borrowed, ok := m.e.loan.value(r.at); ok {
		return borrowed
	}
	r.resourceType = m.typeOf(decl)
	m.e.lackedSchema = m.e.lackedSchema || r.schema == nil && r.fields == nil
	p := m.e.evidence.Plan
	if change := p.Change(r.at); change != nil {
		if change.Gone() {
			return trace.Plain(change.Before.Decode(r.valueType()))
		}
		if change.Unvalued {
			return r.predicted()
		}
		return r.planned(change.After)
	}
	// A failed plan keeps the old result of a data source that it never reached.
	if prior, ok := p.Prior(r.at); ok && decl.Kind == addr.Data && (!p.Errored || !m.Deferral(decl, key).Certain) {
		return trace.Plain(prior.Decode(r.valueType()))
	}
	return r.predicted()
}

func (r *resource) layout() layout {
	whole := r.untyped()
	whole.ty = r.valueType()
	return whole
}

// untyped is the layout without its type, which may take evaluation.
func (r *resource) untyped() layout {
	whole := layout{body: r.decl.Body, fields: r.fields}
	if r.schema != nil {
		whole.schema = r.schema.SchemaBlock
	}
	return whole
}

func (r *resource) given(name string) trace.Value {
	value, _ := r.Argument(r.decl, r.at.Key, name)
	return value
}

func (r *resource) valueType() cty.Type {
	switch {
	case r.isTerraformData():
		return r.terraformDataType()
	case r.schema != nil:
		return r.schema.Type
	default:
		return cty.DynamicPseudoType
	}
}

// computed is an attribute, or a part of one, that the provider leaves unknown.
func (r *resource) computed(name string, unknown cty.Value, inferred bool) trace.Value {
	origin := trace.Origin{Kind: trace.Attribute, Instance: r.at, Name: name, Inferred: inferred}
	origin.Guessed = inferred && r.schema == nil && name != "id" && r.untyped().field(name) == nil
	if r.at.Kind == addr.Data {
		origin.Kind = trace.DeferredRead
		origin.Name = ""
		origin.Guessed = false
	}
	if r.echoesInput(name) {
		return trace.Echo(origin, unknown, r.given("input"))
	}
	return trace.From(origin, unknown)
}
