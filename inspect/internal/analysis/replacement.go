package analysis

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

func (r *Result) findReplacements() {
	if r.Evidence.Plan == nil {
		return
	}
	for _, change := range r.Evidence.Plan.Changes {
		if change.Actions.Replace() && (change.Reason == tfjson.ActionReasonReplaceBecauseCannotUpdate || change.Reason == "") {
			r.guard("the replacement of "+change.Addr.String(), func() { r.examineReplacement(change) })
		}
	}
}

// examineReplacement reports a replacement that only unknown values force. With
// a known change among the reasons, it would happen whatever they turn out to be.
func (r *Result) examineReplacement(change *plan.Change) {
	f := &Finding{Subject: change.Addr}
	if f.Module, f.Decl = r.declared(change.Addr); f.Decl == nil {
		return
	}
	after, before := f.Module.Instance(f.Decl, change.Addr.Key), trace.Plain(change.Before.Decode(cty.DynamicPseudoType))
	var needs []trace.Need
	for _, path := range change.ReplacePaths {
		was, now, path := descend(before, after, path)
		if differs(was.Value, now.Value, path, &f.Decl.Lifecycle) {
			return
		}
		count := len(needs)
		now.Leaves(func(trace.Value, addr.Key) bool { return false }, func(leaf addr.Path, value trace.Value) {
			// The replacement is planned from the whole configuration, ignored parts too.
			if !f.Decl.Lifecycle.Ignores(append(slices.Clip(path), leaf...)) && len(withoutOwn(r.Eval.Explain(value.Need(trace.Whole)), change.Addr)) > 0 {
				needs = append(needs, value.Need(trace.Whole))
			}
		})
		if len(needs) > count && !slices.ContainsFunc(f.Paths, func(p addr.Path) bool { return slices.Equal(p, path) }) {
			f.Paths = append(f.Paths, path)
		}
	}
	if f.Routes = withoutOwn(r.Eval.Explain(needs...), change.Addr); len(f.Routes) > 0 {
		f.Attr = firstAttr(f.Decl, f.Routes)
		r.add(report.ForcedReplacement, f)
	}
}

// descend follows path in both values, as far as the new one is known and can be indexed.
func descend(before, after trace.Value, path addr.Path) (was, now trace.Value, followed addr.Path) {
	for i, key := range path {
		next, ok := after.Index(key)
		if !ok || !after.IsKnown() {
			return before, after, path[:i]
		}
		if before, ok = before.Index(key); !ok {
			before = trace.Plain(cty.NullVal(cty.DynamicPseudoType))
		}
		after = next
	}
	return before, after, path
}

// differs reports whether after is sure to differ from before, whatever its
// unknown parts become.
func differs(before, after cty.Value, at addr.Path, lifecycle *config.Lifecycle) bool {
	before, _ = before.Unmark()
	after, _ = after.Unmark()
	switch shape := trace.ShapeOf(after.Type()); {
	case !after.IsKnown() || lifecycle.Ignores(at):
		return false
	case isZero(before) || isZero(after):
		return isZero(before) != isZero(after)
	case shape != trace.ShapeOf(before.Type()):
		return true
	case shape == trace.Mapping:
		was, now := before.AsValueMap(), after.AsValueMap()
		for name, value := range now {
			old, had := was[name]
			if path := at.With(addr.StringKey(name)); !had && !lifecycle.Ignores(path) || had && differs(old, value, path, lifecycle) {
				return true
			}
			delete(was, name)
		}
		for name := range was {
			if !lifecycle.Ignores(at.With(addr.StringKey(name))) {
				return true
			}
		}
		return false
	case shape == trace.Sequence:
		return sequenceDiffers(before.AsValueSlice(), after, at, lifecycle)
	default:
		return !before.RawEquals(after)
	}
}

func sequenceDiffers(was []cty.Value, after cty.Value, at addr.Path, lifecycle *config.Lifecycle) bool {
	now := after.AsValueSlice()
	if len(was) != len(now) {
		return true
	}
	for i, element := range now {
		candidates := was[i : i+1]
		if after.Type().IsSetType() {
			candidates = was
		}
		if !slices.ContainsFunc(candidates, func(old cty.Value) bool { return !differs(old, element, at.With(addr.IntKey(i)), lifecycle) }) {
			return true
		}
	}
	return false
}

// isZero covers the values that older providers do not tell from null.
func isZero(v cty.Value) bool {
	return v.IsNull() || v.RawEquals(cty.StringVal("")) || v.RawEquals(cty.False) || v.RawEquals(cty.Zero) ||
		trace.ShapeOf(v.Type()) != trace.Shapeless && v.LengthInt() == 0
}
