package eval_test

import (
	"fmt"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

func TestMergeGivesWhatCtyWould(t *testing.T) {
	t.Parallel()
	mappings := []string{
		`{}`, `null`, `$m`, `{ a = 1, n = null }`, `{ a = [$u], s = $secret }`, `sensitive({ k = $w })`,
		`tomap({ a = $v, z = "" })`, `tomap({ k = $secret })`, `var.map`, `{ a = var.text }`, `thing.w`,
	}
	s := exprScene(t, "locals {\n"+mergedPairs(mappings)+"}")
	for i, first := range mappings {
		for j, second := range mappings {
			_, pair := exprLocal(s, fmt.Sprintf("pair_%d_%d", i, j))
			_, got := exprLocal(s, fmt.Sprintf("merged_%d_%d", i, j))
			want, err := stdlib.Merge(pair.AsValueSlice()...)
			if err != nil || !got.RawEquals(want) {
				t.Errorf("merge(%s, %s) is %#v, want %#v (%v)", first, second, got.Value, want, err)
			}
		}
	}
}

func mergedPairs(mappings []string) string {
	const pair = "pair_%[1]d_%[2]d = [%[3]s, %[4]s]\nmerged_%[1]d_%[2]d = merge(%[3]s, %[4]s)\n"
	var locals []byte
	for i, first := range mappings {
		for j, second := range mappings {
			locals = fmt.Appendf(locals, pair, i, j, first, second)
		}
	}
	return string(locals)
}

func TestEachInstanceHasItsOwnResultOfACall(t *testing.T) {
	t.Parallel()
	s := exprScene(t, `resource "thing" "subject" {
  count = 6
  input = jsonencode([{ a = $u }, { a = $v }, { a = sensitive($v) }, [$w], [$u], ["known"]][count.index])
}`)
	e := s.evaluator()
	m, decl, _ := s.find(e, "thing.subject")
	for i, want := range []struct {
		origin, start string
		isMarked      bool
	}{
		{"u", "{", false}, {"v", "{", false}, {"v", "{", true},
		{"w", "[", false}, {"u", "[", false}, {"", `["known"]`, false},
	} {
		value, _ := m.Argument(decl, addr.IntKey(i), "input")
		isRight := value.Type() == cty.String && value.Bare().Range().StringPrefix() == want.start
		if got := exprLeaves(value, e.Explain); got != want.origin || !isRight || value.IsMarked() != want.isMarked {
			t.Errorf("%d is %#v and blames %q, want %+v", i, value.Value, got, want)
		}
	}
}
