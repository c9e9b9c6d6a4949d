package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// question is an operation that Terraform can sometimes answer from a part of
// its operands: a type, a prefix, a range or one element. An unknown operand is
// therefore not always to blame, and neither is every origin of one.
type question struct {
	*scope
	at hclsyntax.Expression
	op operation
	// plainly explains the result once no operand has a veil left to look behind.
	plainly func(operands []trace.Value) ([]trace.Need, trace.Value)
	// byShape is set if prefixes, ranges and nullness cannot give the answer.
	byShape bool
}

// maxProbes bounds the elements of one operand that are tried one by one.
const maxProbes = 16

func (s *scope) question(at hclsyntax.Expression, op operation) *question {
	q := &question{scope: s, at: at, op: op}
	q.plainly = func(operands []trace.Value) ([]trace.Need, trace.Value) {
		return q.probe(operands), s.likely(at, op, operands)
	}
	return q
}

func (s *scope) comparison(expr *hclsyntax.BinaryOpExpr) *question {
	q := s.question(expr, binaryOperation(expr.Op))
	if expr.Op != hclsyntax.OpEqual && expr.Op != hclsyntax.OpNotEqual {
		return q
	}
	differ := trace.Plain(cty.BoolVal(expr.Op == hclsyntax.OpNotEqual))
	otherwise := q.plainly
	q.plainly = func(operands []trace.Value) ([]trace.Need, trace.Value) {
		for i, operand := range operands {
			other := operands[1-i]
			if other.IsNull() && operand.Shape() != trace.Shapeless && !operand.Need(trace.Surface).Tainted() {
				return []trace.Need{operand.Need(trace.Surface)}, differ
			}
			if other.Bare().RawEquals(cty.StringVal("")) && presumedText(operand.Likely()) {
				return q.probe(operands), differ
			}
		}
		return otherwise(operands)
	}
	return q
}

// presumedText reports whether v is a computed string, which is taken not to be empty.
func presumedText(v cty.Value) bool {
	return !v.IsKnown() && v.Type() == cty.String && v.Range().DefinitelyNotNull()
}

func (q *question) ask(operands []trace.Value) (trace.Value, error) {
	result, err := q.run(q.at, q.op, operands...)
	if err != nil {
		return trace.Value{}, err
	}
	return q.explain(result, operands, trace.MaxUnveil), nil
}

// explain blames what hides the operands, and then asks again about what lies behind.
func (q *question) explain(result cty.Value, operands []trace.Value, depth int) trace.Value {
	return explain(result, func() ([]trace.Need, trace.Value) {
		if depth == 0 {
			return q.plainly(operands)
		}
		causes, behind, unveiled := q.unveil(operands)
		if !unveiled {
			return q.plainly(operands)
		}
		if slices.ContainsFunc(behind, trace.Value.Absent) {
			return append(causes, trace.Wholly(behind...)...), trace.Missing()
		}
		again, err := q.run(q.at, q.op, behind...)
		if err != nil {
			return q.plainly(operands)
		}
		return causes, q.explain(again, behind, depth-1)
	})
}

// unveil takes one veil off each operand that has one.
func (q *question) unveil(operands []trace.Value) (causes []trace.Need, behind []trace.Value, unveiled bool) {
	behind = slices.Clone(operands)
	for i, operand := range operands {
		own, hidden, ok := operand.Unveil()
		if !ok {
			continue
		}
		others := slices.Concat(operands[:i], operands[i+1:])
		unsure := slices.ContainsFunc(own, q.mayTellMore) || slices.ContainsFunc(others, trace.Value.Tainted)
		harmless := q.harmless(operands, i, operand.Value)
		for _, cause := range own {
			causes = append(causes, cause.Value.DoubtIf(unsure).ExcuseIf(harmless).Need(cause.Demand))
		}
		behind[i] = hidden
		unveiled = true
	}
	return causes, behind, unveiled
}

// mayTellMore reports whether Terraform, which knows a cause that we do not,
// could tell enough of what it hides to answer.
func (q *question) mayTellMore(cause trace.Need) bool {
	return !cause.Value.IsKnown() && cause.Tainted() && (!q.byShape || cause.Value.Doubted())
}

// harmless reports whether the answer is known with value as the operand at
// position, and the others as they are likely to be.
func (q *question) harmless(operands []trace.Value, position int, value cty.Value) bool {
	presumed := presume(operands)
	presumed[position] = trace.Plain(value)
	result, err := q.run(q.at, q.op, presumed...)
	return err == nil && result.IsWhollyKnown()
}

// probe blames each operand, or element of one, that alone keeps the answer unknown.
func (q *question) probe(operands []trace.Value) []trace.Need {
	unsure := slices.ContainsFunc(operands, func(v trace.Value) bool { return v.Tainted() || v.Undecided() })
	var causes []trace.Value
	for i, operand := range operands {
		switch {
		case !operand.Explained():
		case isShortList(operand):
			causes = append(causes, q.probeElements(operands, i, unsure)...)
		default:
			harmless := q.harmless(operands, i, operand.Value)
			causes = append(causes, operand.DoubtIf(unsure).ExcuseIf(harmless))
		}
	}
	return trace.Wholly(causes...)
}

func isShortList(v trace.Value) bool {
	return v.IsKnown() && (v.Type().IsTupleType() || v.Type().IsListType()) && v.Bare().LengthInt() <= maxProbes
}

// probeElements tries each element of the operand at position as the only unknown one.
func (q *question) probeElements(operands []trace.Value, position int, unsure bool) []trace.Value {
	elements := trace.ValuesOf(operands[position].Items())
	var causes, excused []trace.Value
	for i, element := range elements {
		alone := bare(presume(elements))
		alone[i] = element.Value
		harmless := element.Explained() && q.harmless(operands, position, cty.TupleVal(alone))
		causes = append(causes, element.DoubtIf(unsure).ExcuseIf(harmless))
		if harmless {
			excused = append(excused, element)
		}
	}
	if len(excused) > 1 {
		// They excuse each other, which is no help against an origin of them all.
		causes = append(causes, trace.OneOf(excused...).DoubtIf(unsure))
	}
	return causes
}

// callQuestion is the question that a call of one of the questions asks.
func (s *scope) callQuestion(expr *hclsyntax.FunctionCallExpr) *question {
	name := FunctionName(expr)
	q := s.question(expr, callOperation(name))
	switch name {
	case "length":
		q.byShape = true
		q.plainly = func(args []trace.Value) ([]trace.Need, trace.Value) { return s.applyRule(expr, lengthRule, args) }
	case "sort":
		q.byShape = true
		q.plainly = func(args []trace.Value) ([]trace.Need, trace.Value) {
			return trace.Wholly(args...), s.likely(expr, q.op, args)
		}
	}
	return q
}
