package joblog

import (
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// Action is what a plan does to an instance.
type Action uint8

// The actions. The zero value means that the log names none.
const (
	Create Action = iota + 1
	Update
	Replace
	Destroy
	DeferredRead
	// The rest are what an apply has begun to do.
	Creating
	Modifying
	Destroying
	Reading
)

func (a Action) begun() bool { return a >= Creating }

// Progress is what a log shows of the state and the plan.
type Progress struct {
	// Refreshed holds the managed resources that exist.
	Refreshed map[addr.Instance]bool
	// Read holds the data sources that were read during the plan.
	Read map[addr.Instance]bool
	// Planned holds the changes of the last plan to mention each instance.
	Planned map[addr.Instance]Action
	// Shown holds those that are replacements, if the log has their lines.
	Shown map[addr.Instance]*plan.Shown
	// Begun holds what an apply has begun to do. Of a replacement, that is Creating.
	Begun map[addr.Instance]Action
}

func newProgress() Progress {
	return Progress{
		Refreshed: map[addr.Instance]bool{}, Read: map[addr.Instance]bool{},
		Planned: map[addr.Instance]Action{}, Shown: map[addr.Instance]*plan.Shown{},
		Begun: map[addr.Instance]Action{},
	}
}

// observation is one line of progress. With no action, Terraform has fetched
// the object at address.
type observation struct {
	address string
	action  Action
}

func (e Progress) size() int { return len(e.Refreshed) + len(e.Read) + len(e.Planned) + len(e.Begun) }

func (e Progress) add(instance addr.Instance, action Action) {
	switch {
	case action.begun():
		if action != Destroying || e.Begun[instance] == 0 {
			e.Begun[instance] = action
		}
	case action != 0:
		delete(e.Begun, instance)
		e.Planned[instance] = action
		if action == DeferredRead {
			delete(e.Read, instance)
		}
	case instance.Kind == addr.Managed:
		e.Refreshed[instance] = true
		// A change that came before a refresh belongs to an earlier plan.
		delete(e.Planned, instance)
		delete(e.Begun, instance)
	case instance.Kind == addr.Data && e.Planned[instance] != DeferredRead:
		e.Read[instance] = true
	}
}

func (e Progress) show(instance addr.Instance, shown *plan.Shown) {
	if shown != nil {
		e.Shown[instance] = shown
	} else if e.Planned[instance] != Replace {
		delete(e.Shown, instance)
	}
}

const addressPattern = `((?:[\pL\pN_.-]|\[\d+\]|\["(?:[^"\\]|\\.)*"\])+)`

var (
	fetched = lazy.Compile(`(?:^|\s)` + addressPattern + `: (?:Refreshing state|Read complete)`)
	begun   = lazy.Compile(`(?:^|\s)` + addressPattern + `(?: \(deposed[^)]*\))?: ` +
		`(?:Still )?((?i:creat|modif|destr))(?:\w*ing\.\.\.|\w+ complete after)`)
	changed = lazy.Compile(`(?:^|\s)# ` + addressPattern + ` (?:is tainted, so (?:it )?)?` +
		`(?:will|must) be (created|updated|replaced|destroyed|read)\b`)
)

// actionNamed knows the words of both the human and the -json output.
func actionNamed(word string) Action {
	switch word {
	case "created", "create":
		return Create
	case "updated", "update":
		return Update
	case "replaced", "replace":
		return Replace
	case "destroyed", "delete":
		return Destroy
	case "read":
		return DeferredRead
	default:
		return 0
	}
}

// beginnings has the first five letters of the words of both outputs.
var beginnings = map[string]Action{
	"creat": Creating, "modif": Modifying, "updat": Modifying, "destr": Destroying, "delet": Destroying,
}

func beginningNamed(word string) Action { return beginnings[strings.ToLower(word[:min(len(word), 5)])] }

func findObservation(text string) (observation, bool) {
	const longestAddress = 4096
	text = text[:min(len(text), longestAddress)]
	if strings.Contains(text, ": Refreshing state") || strings.Contains(text, ": Read complete") {
		if m := fetched.FindStringSubmatch(text); m != nil {
			return observation{address: m[1]}, true
		}
	}
	if prose.ContainsAny(text, "ing...", " complete after ") {
		if m := begun.FindStringSubmatch(text); m != nil {
			return observation{address: m[1], action: beginningNamed(m[2])}, true
		}
	}
	if strings.Contains(text, "# ") && strings.Contains(text, " be ") {
		if m := changed.FindStringSubmatch(text); m != nil {
			return observation{m[1], actionNamed(m[2])}, true
		}
	}
	return observation{}, false
}

// toolMention matches sentences that only the tool itself prints.
var toolMention = lazy.Compile(`^(Terraform|OpenTofu) (?:v(\d+\.\d+\.\d+[\w.-]*)$` +
	`|used the selected|will perform|planned the following|has been successfully|has compared)`)

func toolNamed(product string) string {
	if product == "OpenTofu" {
		return "tofu"
	}
	return "terraform"
}

// setTool keeps a version only as long as it is that of the latest tool.
func (l *Log) setTool(tool, version string) {
	if tool != l.Tool || version != "" {
		l.Tool = strings.Clone(tool)
		l.Version = strings.Clone(version)
	}
}
