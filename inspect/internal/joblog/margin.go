package joblog

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tftrace/tftrace/inspect/internal/prose"
)

const (
	// witnesses is how many lines of its stream, before and after a diagnostic's first, may confirm its prefix.
	witnesses = 8
	// marginReach is how far they are looked for. In indented JSON, many lines lie between two of a stream.
	marginReach   = 128
	maxMargins    = 8
	longestMargin = 512
	longestHeld   = 64 << 10 // bounds the memory of the lines in reach
)

var (
	// firstLine splits the line that starts a diagnostic into its prefix and the rest.
	firstLine = regexp.MustCompile(`^(.*?)(╷$|(?:│ )?(?:Error|Warning): +\S.*)`)
	// secondLine is what follows the prefix in a line that only a diagnostic would have.
	secondLine = regexp.MustCompile(`^[│\s]*(?:$|on .+ line \d+[,:]|with \S+[.\[].*,$)`)
	// marginPart is a word, a run of spaces or any other character.
	marginPart = regexp.MustCompile(`[[:alnum:]]+|\s+|.`)
)

// margin is the shape of a prefix that no rule knows: its words, with any word in
// place of one that has a digit, since times, counters and ids change from line to line.
type margin struct{ *regexp.Regexp }

func marginOf(prefix string) margin {
	words := strings.TrimRightFunc(prefix, unicode.IsSpace)
	pattern := `^\s*`
	for _, part := range marginPart.FindAllString(strings.TrimSpace(words), -1) {
		switch {
		case strings.TrimSpace(part) == "":
			pattern += `\s+`
		case strings.ContainsAny(part, "0123456789"):
			pattern += `\s*[[:alnum:]]+`
		default:
			pattern += regexp.QuoteMeta(part)
		}
	}
	// The space after it goes too, but not the text's own indentation.
	if gap := prefix[len(words):]; gap != "" {
		pattern += `(?:` + regexp.QuoteMeta(gap) + `|\s*$)`
	}
	return margin{regexp.MustCompile(pattern)}
}

func (m margin) cut(text string) (rest string, ok bool) {
	at := m.FindStringIndex(text)
	if at == nil {
		return text, false
	}
	return text[at[1]:], true
}

// margins learns the prefixes of other runners from where diagnostics start, and
// removes them. Lines with different prefixes belong to different streams.
type margins struct {
	next   func(line)
	known  []margin // the latest first
	passed []line   // the last few
	coming []line
}

func (m *margins) add(l line) {
	m.coming = append(m.coming, l)
	switch {
	case len(l.text) > longestHeld:
		m.flush()
		m.passed = nil
	case len(m.coming) > marginReach:
		m.pass()
	}
}

func (m *margins) flush() {
	for len(m.coming) > 0 {
		m.pass()
	}
}

func (m *margins) pass() {
	l := m.coming[0]
	m.coming = m.coming[1:]
	bare, ok := m.strip(l)
	if !ok && m.learn(l) {
		bare, _ = m.strip(l)
	}
	m.passed = append(m.passed[max(0, len(m.passed)-marginReach):], l)
	m.next(bare)
}

func (m *margins) strip(l line) (line, bool) {
	for _, known := range m.known {
		if rest, ok := known.cut(l.text); ok {
			l.text = rest
			l.channel += known.String()
			return l, true
		}
	}
	return l, false
}

// learn reports whether l starts a diagnostic after a prefix that its other lines have too.
func (m *margins) learn(l line) bool {
	prefix, start, ok := splitFirstLine(l.text)
	if !ok {
		return false
	}
	// A cycle has no line of a fixed form.
	confirms := secondLine.MatchString
	if strings.HasSuffix(start, "Error: Cycle:") {
		confirms = func(string) bool { return true }
	}
	var shape margin
	for _, other := range append(nearest(slices.Backward(m.passed), l), nearest(slices.All(m.coming), l)...) {
		if !mayConfirm(other, prefix, start) {
			continue
		}
		if shape.Regexp == nil {
			shape = marginOf(prefix)
		}
		if rest, ok := shape.cut(other); ok && confirms(rest) {
			m.known = slices.Insert(m.known[:min(len(m.known), maxMargins-1)], 0, shape)
			return true
		}
	}
	return false
}

// nearest returns the text of the first few lines that are in l's stream.
func nearest(lines iter.Seq2[int, line], l line) []string {
	var texts []string
	for _, other := range lines {
		if other.stream == l.stream {
			texts = append(texts, other.text)
		}
		if len(texts) == witnesses {
			break
		}
	}
	return texts
}

// mayConfirm spares the cost of a pattern where a program only mentions an error.
func mayConfirm(other, prefix, start string) bool {
	const slack = 8
	isBlank := other != "" && len(other) > len(prefix)-slack && len(other) < len(prefix)+slack
	return isBlank || strings.HasSuffix(other, ":") || strings.HasSuffix(other, ",") ||
		strings.HasSuffix(start, "Cycle:")
}

func splitFirstLine(text string) (prefix, start string, ok bool) {
	if !strings.HasSuffix(text, "╷") && !prose.ContainsAny(text, "Error: ", "Warning: ") {
		return "", "", false
	}
	parts := firstLine.FindStringSubmatch(text[:min(len(text), 2*longestMargin)])
	if parts == nil {
		return "", "", false
	}
	prefix = strings.ToValidUTF8(parts[1], "")
	start = parts[2]
	// Terraform's own lines start with these: a box that lost its characters, and the marks of a plan.
	own := strings.Trim(prefix, " \t|?\uFFFD#") == ""
	inBox := strings.Contains(prefix, "│") && start != "╷"
	return prefix, start, !own && !inBox && len(prefix) <= longestMargin
}
