package config

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

var blockKinds = map[string]addr.Kind{
	"resource": addr.Managed, "data": addr.Data, "ephemeral": addr.Ephemeral, "module": addr.Call,
	"variable": addr.Variable, "output": addr.Output, "provider": addr.Provider, localBlock: addr.Local,
}

func (s *blockSet) decode(dir string) *Content {
	c := &Content{Dir: dir, ProviderSources: map[string]string{}, bySymbol: map[addr.Symbol]*Decl{}}
	for i, block := range s.blocks {
		attrs := block.Body.Attributes
		switch block.Type {
		case "terraform":
			c.decodeSettings(block.Body)
		case "import":
			if target, ok := decodeAddress(attrs["to"]); ok {
				c.Imports = append(c.Imports, &Import{block.Range(), target, attrs["to"], attrs["for_each"], cmp.Or(attrs["id"], attrs["identity"])})
			}
		case "moved":
			if target, ok := decodeAddress(attrs["to"]); ok {
				c.MovedTo = append(c.MovedTo, target)
			}
		case "check":
			for _, nested := range block.Body.Blocks {
				if decl := c.declare(nested); decl != nil {
					decl.InCheck = true
				}
			}
		default:
			if decl, original := c.declare(block), s.overridden[i]; decl != nil && original != nil {
				decl.Overridden, decl.replaced = true, valueOf(original.Attributes)
			}
		}
	}
	return c
}

func decodeAddress(attr *Attr) (addr.Instance, bool) {
	if attr == nil {
		return addr.Instance{}, false
	}
	instance, err := addr.ParseInstance(addressText(attr.Expr))
	return instance, err == nil
}

func (c *Content) decodeSettings(body *hclsyntax.Body) {
	if constraint := stringAttr(body, "required_version"); constraint != "" {
		c.RequiredVersions = append(c.RequiredVersions, constraint)
	}
	for _, block := range body.Blocks {
		c.Backend = c.Backend || block.Type == "backend" || block.Type == "cloud"
		if block.Type != "required_providers" {
			continue
		}
		for name, attr := range block.Body.Attributes {
			pairs, _ := hcl.ExprMap(attr.Expr)
			for _, pair := range pairs {
				if key, _ := StaticString(pair.Key); key == "source" {
					c.ProviderSources[name], _ = StaticString(pair.Value)
				}
			}
		}
	}
}

func (c *Content) declare(block *hclsyntax.Block) *Decl {
	symbol := addr.Symbol{Kind: blockKinds[block.Type]}
	switch labels := block.Labels; {
	case symbol.IsResource() && len(labels) == 2:
		symbol.Type, symbol.Name = labels[0], labels[1]
	case symbol.Kind == 0 || symbol.IsResource() || len(labels) != 1:
		return nil
	case symbol.Kind == addr.Provider:
		symbol.Type, symbol.Name = labels[0], stringAttr(block.Body, "alias")
	default:
		symbol.Name = labels[0]
	}
	if c.bySymbol[symbol] != nil {
		return nil
	}
	d := &Decl{Symbol: symbol, Header: block.DefRange(), Extent: block.Range()}
	d.decode(block.Body)
	c.Decls, c.bySymbol[symbol] = append(c.Decls, d), d
	return d
}

func (d *Decl) decode(body *hclsyntax.Body) {
	attrs := body.Attributes
	d.Count, d.ForEach, d.DependsOn = attrs["count"], attrs["for_each"], attrs["depends_on"]
	switch d.Kind {
	case addr.Local, addr.Output, addr.Variable:
		d.Value = valueOf(attrs)
		d.Ephemeral = isTrue(attrs["ephemeral"])
		d.Sensitive = d.Ephemeral || isTrue(attrs["sensitive"])
		d.Constraint = decodeConstraint(attrs)
	case addr.Provider:
		d.Body = decodeBody(body, "alias", "version", "for_each")
	case addr.Call:
		d.Body = decodeBody(body, "count", "for_each", "depends_on", "source", "version", "providers", "lifecycle")
		d.Source, d.ProviderAttr = stringAttr(body, "source"), attrs["providers"]
		d.PassedProviders = decodePassedProviders(d.ProviderAttr)
	default:
		d.Body = decodeBody(body, "count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection")
		implied, _, _ := strings.Cut(d.Type, "_")
		d.Provider = addr.Symbol{Kind: addr.Provider, Type: implied}
		if d.ProviderAttr = attrs["provider"]; d.ProviderAttr != nil {
			d.Provider = providerSymbol(d.ProviderAttr.Expr)
		}
	}
	d.decodeMetaBlocks(body)
}

func valueOf(attrs hclsyntax.Attributes) *Attr { return cmp.Or(attrs["value"], attrs["default"]) }

func (d *Decl) decodeMetaBlocks(body *hclsyntax.Body) {
	for _, block := range body.Blocks {
		switch block.Type {
		case "lifecycle":
			d.Lifecycle = decodeLifecycle(block.Body.Attributes)
			d.decodeMetaBlocks(block.Body)
		case "precondition", "postcondition", "validation":
			d.Conditions = append(d.Conditions, qualifiedAttrs(block)...)
		case "provisioner", "connection":
			d.Provisioning = append(d.Provisioning, qualifiedAttrs(block)...)
		}
	}
}

// qualifiedAttrs names a block's arguments as in precondition.condition.
func qualifiedAttrs(block *hclsyntax.Block) []*Attr {
	var attrs []*Attr
	for attr := range decodeBody(block.Body).All() {
		renamed := *attr
		renamed.Name = block.Type + "." + attr.Name
		attrs = append(attrs, &renamed)
	}
	return attrs
}

func decodeLifecycle(attrs hclsyntax.Attributes) Lifecycle {
	l := Lifecycle{ReplaceTriggeredBy: attrs["replace_triggered_by"], Enabled: attrs["enabled"]}
	if attr := attrs["create_before_destroy"]; isTrue(attr) {
		l.CreateBeforeDestroy = attr
	}
	if attr := attrs["ignore_changes"]; attr != nil {
		if hcl.ExprAsKeyword(attr.Expr) == "all" {
			l.IgnoreChanges = []addr.Path{{}}
		}
		items, _ := hcl.ExprList(attr.Expr)
		for _, item := range items {
			if traversal, diags := hcl.AbsTraversalForExpr(item); !diags.HasErrors() {
				l.IgnoreChanges = append(l.IgnoreChanges, addr.PathOf(traversal))
			}
		}
	}
	return l
}

func decodeConstraint(attrs hclsyntax.Attributes) Constraint {
	c := Constraint{Attr: attrs["type"], Type: cty.DynamicPseudoType, NotNullable: attrs["nullable"] != nil && !isTrue(attrs["nullable"])}
	if c.Attr == nil {
		return c
	}
	switch hcl.ExprAsKeyword(c.Attr.Expr) {
	case "list":
		c.Type = cty.List(cty.DynamicPseudoType)
	case "map":
		c.Type = cty.Map(cty.DynamicPseudoType)
	default:
		if ty, defaults, diags := typeexpr.TypeConstraintWithDefaults(c.Attr.Expr); !diags.HasErrors() {
			c.Type, c.Defaults = ty, defaults
		}
	}
	return c
}

func decodePassedProviders(attr *Attr) map[addr.Symbol]addr.Symbol {
	if attr == nil {
		return nil
	}
	passed := map[addr.Symbol]addr.Symbol{}
	if object, ok := attr.Expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			passed[providerSymbol(item.KeyExpr)] = providerSymbol(item.ValueExpr)
		}
	}
	return passed
}

func providerSymbol(expr hclsyntax.Expression) addr.Symbol {
	if instance, ok := expr.(*hclsyntax.IndexExpr); ok {
		expr = instance.Collection
	}
	traversal, _ := hcl.AbsTraversalForExpr(expr)
	path := append(addr.PathOf(traversal), addr.NoKey, addr.NoKey)
	return addr.Symbol{Kind: addr.Provider, Type: path[0].Name(), Name: path[1].Name()}
}

func decodeBody(body *hclsyntax.Body, except ...string) *Body {
	decoded := &Body{Attrs: slices.DeleteFunc(sortedAttrs(body), func(attr *Attr) bool { return slices.Contains(except, attr.Name) })}
	for _, block := range body.Blocks {
		if slices.Contains(except, block.Type) {
			continue
		}
		nested := &Block{Type: generatedType(block), Header: block.DefRange(), Body: &Body{}}
		if block.Type != "dynamic" {
			nested.Body = decodeBody(block.Body)
		} else if forEach := block.Body.Attributes["for_each"]; forEach != nil {
			nested.ForEach, nested.Iterator = forEach, nested.Type
			if iterator := block.Body.Attributes["iterator"]; iterator != nil {
				nested.Iterator = hcl.ExprAsKeyword(iterator.Expr)
			}
			for _, content := range block.Body.Blocks {
				nested.Body = decodeBody(content.Body)
			}
		}
		decoded.Blocks = append(decoded.Blocks, nested)
	}
	return decoded
}

func sortedAttrs(body *hclsyntax.Body) []*Attr {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *Attr) int {
		return cmp.Or(strings.Compare(a.SrcRange.Filename, b.SrcRange.Filename), cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte))
	})
}

// StaticString returns the text of a constant expression or bare object key.
func StaticString(expr hcl.Expression) (string, bool) {
	value, diags := expr.Value(nil)
	value, err := convert.Convert(value, cty.String)
	if diags.HasErrors() || err != nil || !value.IsKnown() || value.IsNull() {
		return "", false
	}
	return value.AsString(), true
}

func stringAttr(body *hclsyntax.Body, name string) string {
	if attr := body.Attributes[name]; attr != nil {
		text, _ := StaticString(attr.Expr)
		return text
	}
	return ""
}

func isTrue(attr *Attr) bool {
	if attr == nil {
		return false
	}
	text, _ := StaticString(attr.Expr)
	return text == "true"
}
