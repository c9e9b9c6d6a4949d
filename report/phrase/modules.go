package phrase

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	quoted = `"(?:[^"\\]|\\.)*"`
	name   = `[\pL_][\pL\pN_-]*`
	call   = `module\.` + name + `(?:\[(?:` + quoted + `|[^\]"])*\])?\.`
)

// landmark is the end of a sentence, a quotation, or the start of an address inside modules, which it captures.
var landmark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\.\s|` + quoted + "|`[^`]+`" + `|((?:` + call + `)+)` + name + `\.[\pL_]`)
})

// longModule is the length from which a module's path hides the name after it.
const longModule = 30

// Module is the path of a module, with its last dot, that a problem's first sentence has said. It may be empty.
type Module string

// ModuleOf is the one module that Shorten leaves in a sentence, if it is too long to say again.
func ModuleOf(sentence string) Module {
	var only string
	for _, s := range modulesIn(Shorten(sentence)) {
		if only != "" && s.path != "" && s.path != only {
			return ""
		}
		only = cmp.Or(only, s.path)
	}
	if len(only) < longModule {
		return ""
	}
	return Module(only)
}

// Shorten says each sentence's module once: an address in the same module as the
// last that was written whole starts with an ellipsis. Quotations stay as they are.
func Shorten(text string) string { return Module("").Shorten(text) }

// Shorten takes m as said at the start of each sentence.
func (m Module) Shorten(text string) string {
	if m == "" && strings.Count(text, "module.") < 2 {
		return text
	}
	var repeated []sighting
	said := string(m)
	for _, s := range modulesIn(text) {
		switch {
		case s.path == "":
			said = string(m)
		case said != "" && strings.HasPrefix(s.path, said):
			repeated = append(repeated, sighting{s.at, said})
		default:
			said = s.path
		}
	}
	return elide(text, repeated)
}

// WithoutLongModules is for a label that has room only for the names.
func WithoutLongModules(text string) string {
	return elide(text, slices.DeleteFunc(modulesIn(text), func(s sighting) bool { return len(s.path) < longModule }))
}

// sighting is the path that opens an address or, without one, the end of a sentence.
type sighting struct {
	at   int
	path string
}

func modulesIn(text string) []sighting {
	if !strings.Contains(text, "module.") {
		return nil
	}
	var all []sighting
	for _, match := range landmark().FindAllStringSubmatchIndex(text, -1) {
		from, to := match[2], match[3]
		switch {
		case text[match[0]] == '.':
			all = append(all, sighting{at: match[0]})
		case from == 0 || from > 0 && text[from-1] == ' ':
			all = append(all, sighting{from, text[from:to]})
		}
	}
	return all
}

func elide(text string, paths []sighting) string {
	var out strings.Builder
	copied := 0
	for _, s := range paths {
		out.WriteString(text[copied:s.at] + "…")
		copied = s.at + len(s.path)
	}
	return out.String() + text[copied:]
}
