package eval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Director steers an evaluation into other circumstances than today's, and sees what it reaches.
type Director interface {
	// Input returns what a variable is given in place of given. cty.NilVal is nothing.
	Input(m *Module, decl *config.Decl, given trace.Value) trace.Value
	// Outputs returns the value of a call whose module is not installed.
	Outputs(m *Module, call *config.Decl, key addr.Key) trace.Value
	// Condition returns the outcome of a conditional expression's test, if it is to be forced.
	Condition(in addr.Object, expr *hclsyntax.ConditionalExpr) (outcome, forced bool)
	// Read notes a reference that is evaluated, other than in a branch that is not taken.
	Read(reference *hclsyntax.ScopeTraversalExpr)
}

func (s *scope) direct(expr *hclsyntax.ConditionalExpr, condition trace.Value) trace.Value {
	director := s.e.evidence.Director
	if director == nil {
		return condition
	}
	if outcome, forced := director.Condition(s.in.Object(), expr); forced {
		return trace.Plain(cty.BoolVal(outcome))
	}
	return condition
}

// inBranch is the scope of one branch of a conditional expression.
func (s *scope) inBranch(taken bool) *scope {
	if taken || s.e.evidence.Director == nil {
		return s
	}
	inner := *s
	inner.idle = true
	return &inner
}

// EvalAs evaluates an expression as an instance of decl does: with its count or each, and as self.
func (m *Module) EvalAs(decl *config.Decl, key addr.Key, expr hclsyntax.Expression) trace.Value {
	s := m.instanceScope(decl, key)
	if decl.IsResource() {
		s = s.bind("self", m.Instance(decl, key))
	}
	return s.value(expr, "")
}

// Each returns each.value at one of the Keys, which is cty.NilVal without for_each.
func (x *Expansion) Each(key addr.Key) trace.Value { return x.each[key] }

// Imported returns the ids of an import block by the instances that take them, if it can be evaluated.
func (m *Module) Imported(block *config.Import) (map[addr.Instance]trace.Value, bool) {
	s := &scope{Module: m, in: block.Target.Block()}
	scopes := []*scope{s}
	if block.ForEach != nil {
		scopes = nil
		for _, item := range s.attr(block.ForEach).Items() {
			scopes = append(scopes, s.bindItem("each", item))
		}
	}
	ids := map[addr.Instance]trace.Value{}
	for _, each := range scopes {
		text := each.address(block.To.Expr)
		at, err := addr.ParseInstance(text)
		if err != nil || at.HasAnyKey() || block.ID == nil {
			return nil, false
		}
		ids[at] = each.attr(block.ID)
	}
	return ids, true
}

// address spells a reference with its keys worked out.
func (s *scope) address(expr hclsyntax.Expression) string {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return s.e.Tree.Source(expr.Range())
	case *hclsyntax.RelativeTraversalExpr:
		return s.address(expr.Source) + s.e.Tree.Source(expr.Traversal.SourceRange())
	case *hclsyntax.IndexExpr:
		if key, ok := addr.KeyOf(s.value(expr.Key, "to").Value); ok {
			return s.address(expr.Collection) + key.String()
		}
	}
	return addr.AnyKey.String()
}
