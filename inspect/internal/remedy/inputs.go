package remedy

import (
	"fmt"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/trace"
	"github.com/tftrace/tftrace/report"
)

// input is a module's variable that an unknown value comes in through.
type input struct {
	hop    *trace.Hop
	module *config.Module
	decl   *config.Decl
	// given is the caller's argument.
	given *config.Attr
}

// inputs lists them, nearest the symptom first.
func (p *problem) inputs() []input {
	var inputs []input
	for _, hop := range p.hops {
		module := p.tree.Module(hop.In.Module.Module())
		if _, decl := p.referenceAt(hop); decl != nil && decl.Kind == addr.Variable && module != nil && module.Call != nil {
			if given := module.Call.Body.Attr(decl.Name); given != nil {
				inputs = append(inputs, input{hop, module, decl, given})
			}
		}
	}
	return inputs
}

// passMap advises a map where a module takes a list of ids, and keys by them.
func passMap(p *problem) []Remedy {
	for _, in := range p.inputs() {
		ty := in.decl.Constraint.Type
		if in.module.Installed || !ty.IsListType() && !ty.IsSetType() || !ty.ElementType().IsPrimitiveType() || p.hasHop(trace.Condition) {
			continue
		}
		example := "{ for key, item in " + p.routes[0].Origin.Instance.Symbol.String() + " : key => item." + p.routes[0].Origin.Name + " }"
		if origin := p.routes[0].Origin; origin.Instance.Key == addr.NoKey {
			example = fmt.Sprintf("{ %s = %s.%s }", origin.Instance.Name, origin.Instance.Symbol, origin.Name)
		}
		if p.routes[0].Origin.Kind != trace.Attribute {
			continue
		}
		return advise(report.Fix{
			Title: fmt.Sprintf("Pass %s as a map with static keys", in.decl.Symbol),
			Detail: fmt.Sprintf("Build the keys of for_each from keys(%[1]s), and look the id up in the body as %[1]s[...]. Name the keys after something stable, not positions. %s",
				in.decl.Symbol, positionsMove),
			Code: fmt.Sprintf("variable %q {\n  type = map(%s)\n}\n\n# where the ids are collected, for %s\n%s",
				in.decl.Name, ty.ElementType().FriendlyName(), place(in.given.SrcRange), example),
			Cost: "Every caller of the module must change.",
		})
	}
	return nil
}

// onCallersSide advises on a fault inside a module that is not the user's to edit.
func onCallersSide(p *problem) []report.Fix {
	if p.Attr == nil || p.Severity != report.Error || !p.installed(p.Attr.SrcRange) {
		return nil
	}
	for _, in := range p.inputs() {
		if !in.module.Parent.Installed {
			fix := report.Fix{
				Title: fmt.Sprintf("Give %s a known %s", in.module.Addr, in.decl.Name),
				Detail: fmt.Sprintf("The module is installed, so its code is not yours to edit, and it needs %s (%s) while planning. Build it from known parts.",
					in.decl.Name, place(in.given.SrcRange)),
			}
			if flags := switchesBeside(p.Attr, in.module); flags != "" {
				fix.Detail += " Setting " + flags + " may also settle the test."
			}
			return []report.Fix{fix}
		}
	}
	return nil
}

// switchesBeside lists the boolean inputs that an argument tests too.
func switchesBeside(attr *config.Attr, module *config.Module) string {
	var names []string
	for _, ref := range config.References(attr.Expr) {
		if decl := module.Decl(ref.Symbol); decl != nil && decl.Kind == addr.Variable && decl.Constraint.Type.FriendlyName() == "bool" {
			names = append(names, decl.Name)
		}
	}
	return strings.Join(names, " or ")
}
