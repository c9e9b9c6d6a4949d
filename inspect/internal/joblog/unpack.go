package joblog

import (
	"encoding/json"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// maxNesting bounds how often JSON is looked for inside a string of JSON.
const maxNesting = 4

const stringPattern = `"(?:[^"\\]|\\.)*"`

var (
	// jsonStart matches a line that starts with JSON, or is one line of indented JSON.
	jsonStart = lazy.Compile(`^[\[\s]*(?:\{\s*"|` + stringPattern + `\s*(?:,\s*"|,?$|:\s*\S))`)
	// keyValues is a line of logfmt, whose strings are quoted as JSON's are.
	keyValues = lazy.Compile(`^(?:[\w.-]+=[^\s"]* )+[\w.-]+="`)
	// jsonTime is a date, or a count since the epoch.
	jsonTime   = lazy.Compile(`^(?:\d{10,19}(?:\.\d+)?|` + dateTime + `)$`)
	lineBreaks = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
)

// unpacker takes Terraform's lines out of whatever a runner or a log service put around them.
//
// It knows no service's JSON. Every string is read as text, and the strings
// under one key make a stream, so that the other fields do not disturb it.
type unpacker struct {
	cleaner  cleaner
	indented indentedJSON
	key      string // the last one, which an indented list has on an earlier line
	last     string // the last string
	order    *order
}

// unpack passes on the lines that text holds. Outer is the line that text is a part of.
func (u *unpacker) unpack(outer line, text string) {
	l := unwrap(outer, u.cleaner.clean(text))
	if !l.continues {
		u.order.note("", l.time)
	}
	if strings.Contains(l.text, "\n") {
		u.unpackAll(l, l.text)
		return
	}
	if l.depth < maxNesting && u.unpackJSON(l) {
		return
	}
	for _, text := range unfold(l.text) {
		l.text = strings.TrimRight(text, " \t\r")
		u.order.add(l)
		l.continues = true
	}
}

// unpackAll unpacks text of any number of lines, which stay together.
func (u *unpacker) unpackAll(outer line, text string) {
	outer.depth++
	for text := range strings.SplitSeq(strings.TrimSuffix(lineBreaks.Replace(text), "\n"), "\n") {
		u.unpack(outer, text)
		outer.continues = true
	}
}

// unpackJSON reports whether l was JSON, or held other lines as an escaped string.
func (u *unpacker) unpackJSON(l line) bool {
	text := strings.TrimSpace(l.text)
	if u.indented.takes(l.stream, text) {
		u.unpackMessage(l, u.indented.add(text))
		return true
	}
	start := findJSON(text)
	switch {
	case start >= 0 && u.unpackMessage(l, text[start:]):
	case start >= 0:
		u.unpackStrings(l, text[start:])
	case holdsEscapedLines(text):
		u.unpackAll(l, u.cleaner.clean(unescape(text)))
	default:
		return false
	}
	return true
}

// findJSON returns where the JSON in text starts, or -1.
func findJSON(text string) int {
	if strings.IndexAny(text, `{["`) == 0 && jsonStart.MatchString(text) {
		return 0
	}
	if strings.Contains(text, `="`) && keyValues.MatchString(text) {
		return 0
	}
	// Later in a line, it may be a part of a diagnostic. A wrapper's holds line breaks, messages or entries.
	start := strings.Index(text, `{"`)
	if start < 0 {
		start = strings.Index(text, `],["`)
	}
	if start < 0 || strings.Contains(text[:start], "Error: ") || strings.Contains(text[:start], "│") {
		return -1
	}
	if !prose.ContainsAny(text, `\n`, `"@level"`, `"},{"`, `"],["`) || quotedPart.MatchString(text) {
		return -1
	}
	return start
}

// unpackStrings goes by tokens alone, so that JSON may be indented or cut short.
func (u *unpacker) unpackStrings(l line, text string) {
	for {
		start := strings.IndexByte(text, '"')
		if start < 0 {
			return
		}
		if name, ok := strings.CutSuffix(text[:start], "="); ok {
			u.key = name[strings.LastIndexByte(name, ' ')+1:]
		}
		var value string
		value, text = cutString(text[start:])
		if strings.HasPrefix(strings.TrimLeft(text, " "), ":") {
			u.setKey(value)
			text = u.unpackValue(l, strings.TrimLeft(text, " :"))
		} else {
			u.unpackString(l, value)
		}
	}
}

// setKey names the strings that follow. A table may have a column's name as the string before.
func (u *unpacker) setKey(key string) {
	if u.key == "field" && key == "value" {
		key = u.last
	}
	u.key = key
}

func (u *unpacker) unpackString(l line, value string) {
	key := u.key
	if jsonTime.MatchString(value) {
		u.order.note(key, value)
		return
	}
	l.channel += "/" + key
	u.unpackAll(l, value)
	u.key = key
	u.last = value
}

// unpackValue takes what follows a key if it is a time or a diagnostic, and returns the rest.
func (u *unpacker) unpackValue(l line, text string) string {
	number := text[:len(text)-len(strings.TrimLeft(text, "0123456789."))]
	if jsonTime.MatchString(number) {
		u.order.note(u.key, number)
	}
	if u.key != "diagnostic" && u.key != "diagnostics" {
		return text
	}
	var value json.RawMessage
	err := json.NewDecoder(strings.NewReader(text)).Decode(&value)
	if err == nil && u.unpackMessage(l, `{"`+u.key+`":`+string(value)+"}") {
		return text[len(value):]
	}
	// The rest is read as text. To try each such key again would take quadratic time.
	return strings.ReplaceAll(text, `"diagnostic`, `"`)
}

// cutString decodes the JSON string that text starts with, which the end of the line may cut short.
func cutString(text string) (value, rest string) {
	end := 1
	for end < len(text) && text[end] != '"' {
		if text[end] == '\\' {
			end++
		}
		end++
	}
	end = min(end, len(text))
	return unescape(text[1:end]), text[min(end+1, len(text)):]
}
