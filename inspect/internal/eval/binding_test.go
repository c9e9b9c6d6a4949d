package eval_test

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

func TestEachMayBeReadWholeOrInPart(t *testing.T) {
	t.Parallel()
	for expr, want := range map[string]string{
		`each`:                  "value.a: u",
		`each.key`:              "",
		`each["value"]`:         "a: u",
		`each.value.a`:          "u",
		`each[lower("VALUE")]`:  "a: u",
		`try(each.other, $v)`:   "v",
		`[for v in each : v]`:   "[1].a: u",
		`try(each.value.b, $w)`: "w",
	} {
		s := exprScene(t, "resource \"thing\" \"subject\" {\nfor_each = { k = { a = $u } }\ninput = "+expr+"\n}")
		e := s.evaluator()
		m, decl, _ := s.find(e, "thing.subject")
		value, _ := m.Argument(decl, addr.StringKey("k"), "input")
		if got := exprLeaves(value, e.Explain); got != want {
			t.Errorf("%s blames %q, want %q", expr, got, want)
		}
	}
}

func TestNumbersInTemplatesAreSpelledAsHCLDoes(t *testing.T) {
	t.Parallel()
	for number, want := range map[string]string{
		"7": "7", "0": "0", "-7": "-7", "7.0": "7", "7.5": "7.5", "1e3": "1000", "2147483648": "2147483648",
		`"007"`: "007",
	} {
		if _, value := exprValue(t, `"n${`+number+`}"`); !value.RawEquals(cty.StringVal("n" + want)) {
			t.Errorf("%s: got %#v", number, value.Value)
		}
	}
	if _, value := exprValue(t, `"n${sensitive(7)}"`); !value.IsMarked() {
		t.Error("a sensitive number lost its mark")
	}
}
