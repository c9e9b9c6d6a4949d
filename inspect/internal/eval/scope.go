package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// scope is where an expression is evaluated. Scopes are immutable, because
// values keep them to evaluate what lies behind an unknown.
type scope struct {
	*Module
	// in is the declaration that holds the expression.
	in    addr.Instance
	bound *binding
	// templateDepth counts the templates being rendered, which see only their own variables.
	templateDepth int
	// unquotable is set for a template that is a value, not a source file.
	unquotable bool
	// idle is set, for a Director, in a branch that is not taken.
	idle bool
}

func (m *Module) scope(decl *config.Decl) *scope {
	return &scope{Module: m, in: m.Addr.Instance(decl.Symbol, addr.NoKey)}
}

// via records that value passes through expr, a clause of outer.
func (s *scope) via(value trace.Value, kind trace.HopKind, expr, outer hclsyntax.Expression, turning bool) trace.Value {
	if !value.Explained() || s.unquotable {
		return value
	}
	return value.Via(trace.Hop{Kind: kind, Expr: expr, Outer: outer, In: s.in, Turning: turning})
}

// turn is the hop to record if a conversion at expr turns out to lose knowledge.
func (s *scope) turn(kind trace.HopKind, expr, outer hclsyntax.Expression) *trace.Hop {
	if s.unquotable {
		return nil
	}
	return &trace.Hop{Kind: kind, Expr: expr, Outer: outer, In: s.in, Turning: true}
}

// attr evaluates an argument. An error makes it unavailable.
func (s *scope) attr(attr *config.Attr) trace.Value {
	switch {
	case attr == nil:
		return failed(s.in, "", invalid{s.Config.Decl(s.in.Symbol).Header})
	case s.in.IsResource() || s.in.Kind == addr.Call || s.in.Kind == addr.Provider:
		return s.value(attr.Expr, attr.Name)
	default:
		return s.value(attr.Expr, "")
	}
}

func (s *scope) value(expr hclsyntax.Expression, argument string) trace.Value {
	value, err := s.eval(expr)
	if err != nil {
		return failed(s.in, argument, err)
	}
	return value
}

type outcome struct {
	value trace.Value
	err   error
}

// once evaluates expr a single time per module instance if it uses no bound
// name. Otherwise element(a[*].id, count.index) would take quadratic time.
func (s *scope) once(expr hclsyntax.Expression, evaluate func() (trace.Value, error)) (trace.Value, error) {
	if s.bound == nil || s.templateDepth > 0 || slices.ContainsFunc(s.e.rootNames(expr), s.binds) {
		return evaluate()
	}
	result, ok := s.invariants[expr]
	if !ok {
		result.value, result.err = evaluate()
		if result.err == nil {
			result.value = result.value.Measured()
		}
		if !s.idle {
			s.invariants[expr] = result
		}
	}
	return result.value, result.err
}

func (e *Evaluator) rootNames(expr hclsyntax.Expression) []string {
	names, ok := e.names[expr]
	if !ok {
		for _, traversal := range hclsyntax.Variables(expr) {
			if !slices.Contains(names, traversal.RootName()) {
				names = append(names, traversal.RootName())
			}
		}
		e.names[expr] = names
	}
	return names
}
