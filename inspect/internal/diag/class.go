package diag

import (
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// Class says which analysis an error calls for.
type Class uint8

// The classes of error. The Unknown ones are about values unknown until apply,
// never about null, sensitive or mistyped ones.
const (
	Other Class = iota
	UnknownCount
	UnknownForEach
	UnknownImport
	Cycle
	SelfReference
)

func (c Class) String() string {
	return [...]string{"other", "unknown count", "unknown for_each", "unknown import", "cycle", "self reference"}[c]
}

const (
	cyclePrefix    = "Cycle:"
	countSummary   = "Invalid count argument"
	enabledSummary = "Invalid enabled argument"
	forEachSummary = "Invalid for_each argument"
	importToError  = "Import block 'to' address contains an invalid key"
)

// selfReference includes a condition that names its own resource.
var selfReference = lazy.Compile(`^(?:Self-referential block$|Self-referencing local value$|Self reference: ` +
	`|Invalid reference in (?:pre|post)condition$)`)

// opening matches how a detail about an unknown value starts, from Terraform
// 0.12 on, whatever became of its quotation marks. The start alone is enough,
// as the rest is often wrapped or cut off.
var opening = lazy.Compile(`(?:The [^\w\s]{0,2}|[^\w\s]{1,2})(count|for_each)\W{1,3}` +
	`(?:value|map|set|tuple|expression) (?:depends on|includes (?:keys|values))` +
	`|The import block \W{0,2}(id|identity)\W{1,3}argument depends on` +
	`|Import block contained a resource address using an index that` +
	`|The given \W{0,2}(enabled)\W{1,3}argument value is derived from a value that won`)

// mayHoldOpening spares most text the pattern.
func mayHoldOpening(text string) bool {
	return prose.ContainsAny(text, "depends on", " includes ", "an index that", "is derived from")
}

// findOpening locates the opening in text, and gives the summary that goes with it.
func findOpening(text string) (start int, summary string) {
	if !mayHoldOpening(text) {
		return 0, ""
	}
	at := opening.FindStringSubmatchIndex(text)
	switch {
	case at == nil:
		return 0, ""
	case at[2] >= 0:
		return at[0], "Invalid " + text[at[2]:at[3]] + " argument"
	case at[4] >= 0:
		return at[0], "Invalid import " + text[at[4]:at[5]] + " argument"
	case at[6] >= 0:
		return at[0], enabledSummary
	default:
		return at[0], importToError
	}
}

// impliedSummary is the summary that goes with the opening in detail, if it has one.
func impliedSummary(detail string) string {
	_, summary := findOpening(detail)
	return summary
}

// KnownDetail returns text from where the detail of an error about an unknown value starts, if it has one.
func KnownDetail(text string) string {
	start, summary := findOpening(text)
	if summary == "" {
		return ""
	}
	return text[start:]
}

// classify tells the class of an error from its wording. The summary may be empty.
func classify(e Error) Class {
	switch {
	case strings.HasPrefix(e.Summary, cyclePrefix):
		return Cycle
	case selfReference.MatchString(e.Summary):
		return SelfReference
	}
	detail := strings.Join(strings.Fields(e.Detail), " ")
	implied := impliedSummary(detail)
	switch {
	case implied == "" || e.Summary != "" && e.Summary != implied:
		return Other
	case implied == countSummary || implied == enabledSummary:
		return UnknownCount
	case implied == forEachSummary && !strings.Contains(detail, "from other resource attributes"):
		return forEachClass(e.Context)
	default:
		return UnknownImport
	}
}

// forEachClass goes by the enclosing block, as OpenTofu words every unknown for_each alike.
func forEachClass(context string) Class {
	keyword, _, _ := strings.Cut(context, " ")
	switch keyword {
	case "import":
		return UnknownImport
	case "provider":
		return Other
	default:
		return UnknownForEach
	}
}
