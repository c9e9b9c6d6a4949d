package prove

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/eval"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
)

// probe returns a copy of decl whose arguments are each.value and then the parts
// of its provisioners, so that they can be evaluated for an instance.
func (w *world) probe(decl *config.Decl) *config.Decl {
	if w.probes[decl] != nil {
		return w.probes[decl]
	}
	each := hcl.Traversal{hcl.TraverseRoot{Name: "each"}, hcl.TraverseAttr{Name: "value"}}
	parts := []hclsyntax.Expression{&hclsyntax.ScopeTraversalExpr{Traversal: each, SrcRange: decl.Header}}
	for _, attr := range decl.Provisioning {
		// Part by part, so that a reference to self does not hide the rest.
		if template, ok := attr.Expr.(*hclsyntax.TemplateExpr); ok {
			parts = append(parts, template.Parts...)
		} else {
			parts = append(parts, attr.Expr)
		}
	}
	probe := *decl
	probe.Body = &config.Body{}
	for i, part := range parts {
		probe.Body.Attrs = append(probe.Body.Attrs, &config.Attr{Name: strconv.Itoa(i), Expr: part, SrcRange: decl.Header})
	}
	w.probes[decl] = &probe
	return &probe
}

// provisioning writes what an instance's provisioners and connections are given.
func (w *world) provisioning(m *eval.Module, decl *config.Decl, key addr.Key) string {
	var text strings.Builder
	probe := w.probe(decl)
	for _, attr := range probe.Body.Attrs[1:] {
		value, _ := m.Argument(probe, key, attr.Name)
		text.WriteString(canonical(value.Value))
	}
	return text.String()
}

// element names the each.value that an instance, and the modules around it, were made for.
// That tells apart instances with equal arguments, whatever their keys.
func (w *world) element(m *eval.Module, decl *config.Decl, key addr.Key) string {
	var texts []string
	if decl.ForEach != nil {
		each, _ := m.Argument(w.probe(decl), key, "0")
		value, _ := each.UnmarkDeep()
		for _, part := range cty.DeepValues(remedy.ValueBefore(value)) {
			if part.Type() == cty.String {
				texts = append(texts, canonical(part))
			}
		}
	}
	slices.Sort(texts)
	text := fmt.Sprint(texts)
	if calls := m.Addr.Calls(); len(calls) > 0 {
		call := calls[len(calls)-1]
		text += w.element(w.evaluator.Module(call.Module), m.Config.Call, call.Key)
	}
	return text
}
