package remedy

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/refgraph"
	"github.com/tftrace/tftrace/report"
)

const maxSpelledInstances = 8

// nameOutputs spells out module.m["a"].out where module.m[key].out waits for the whole module.
func nameOutputs(p *problem) []Remedy {
	for _, edge := range p.references() {
		if edge.Kind == refgraph.DependsOn || edge.To.Role != refgraph.Close {
			continue
		}
		call, at := edge.Scope.Decl(edge.Ref.Symbol), place(edge.Ref.Expr.Range())
		fix := report.Fix{
			Title:  fmt.Sprintf("Name the outputs of %s that %s needs", call.Symbol, at),
			Detail: "Terraform waits for a single output only when its name, and any instance key, is written out.",
		}
		instances := p.result.Eval.InstancesOf(edge.Scope)
		if call.Repetition() == nil || len(edge.Ref.Path) < 2 || len(instances) == 0 || len(config.References(call.Repetition().Expr)) > 0 {
			return advise(fix)
		}
		keys := instances[0].Expansion(call).Keys
		if len(keys) > maxSpelledInstances || instances[0].Expansion(call).Unknown {
			return advise(fix)
		}
		fix.Cost = "The list must be kept in step with " + call.Repetition().Name + "."
		return []Remedy{p.patch(fix, edge.Ref.Expr, p.spell(edge.Ref, keys)...)}
	}
	return nil
}

func (p *problem) spell(ref config.Reference, keys []addr.Key) []Edit {
	// The step that applies directly to the module is the computed index or the splat.
	step := ref.Expr
	for config.Operand(config.Operand(step)) != nil {
		step = config.Operand(step)
	}
	index, isIndex := step.(*hclsyntax.IndexExpr)
	after := step.Range()
	if splat, ok := step.(*hclsyntax.SplatExpr); ok {
		after = splat.MarkerRange
	}
	suffix := p.tree.Source(between(after, endOf(ref.Expr.Range())))
	var elements []string
	for _, key := range keys {
		element := ref.Symbol.String() + key.String() + suffix
		if name := key.Name(); key.IsName() && hclsyntax.ValidIdentifier(name) {
			element = name + " = " + element
		} else if key.IsName() {
			element = literal(key) + " = " + element
		}
		elements = append(elements, element)
	}
	text := "[" + strings.Join(elements, ", ") + "]"
	if len(keys) > 0 && keys[0].IsName() {
		text = "{\n" + strings.Join(elements, "\n") + "\n}"
	}
	if isIndex {
		text += "[" + p.text(index.Key) + "]"
	}
	return []Edit{{ref.Expr.Range(), text}}
}
