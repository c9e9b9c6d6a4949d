package joblog

import (
	"cmp"
	"html"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

var (
	typography = strings.NewReplacer("“", `"`, "”", `"`, `for\_each`, "for_each")
	// markup is what a page, an issue tracker or a chat puts around an error.
	markup = lazy.Compile(`</?(?:span|pre|code|div|p|b|strong|font)(?: [^<>]*)?>|\{(?:code|noformat)[^{}]*\}`)
	// emphasis surrounds the first words of an error. Backticks hold all of it, and the rest is the writer's.
	emphasis = lazy.Compile("\\*+(Error\\b[^*]*)\\*+|`+((?:Error|Cycle): [^`]*).*")
	// newLine is as HTML and syslog spell it.
	newLine = lazy.Compile(`<br ?/?>|#012`)
	// folded is an error whose line breaks became spaces.
	folded = lazy.Compile(`(Error: .+?|Warning: .+?|Invalid \w+ argument) (with \S+, )?` +
		`(on \S+ line \d+(?:, in [^:]+)?:)(.+)`)
	foldedBars = strings.NewReplacer("│", " ", "╷", " ", "╵", " ", " | ", " ")
)

// unfold undoes what pasting does to an error, and returns its lines.
func unfold(text string) []string {
	if prose.ContainsAny(text, "&quot;", "&#34;") {
		text = html.UnescapeString(text)
	}
	if prose.ContainsAny(text, "“", "”", `\_`) {
		text = typography.Replace(text)
	}
	if !prose.ContainsAny(text, "<", "{", "*", "`", "#012", " line ") || quotedPart.MatchString(text) {
		return []string{text}
	}
	text = stripMarkup(text)
	if prose.ContainsAny(text, "<br", "#012#012", "#012│") {
		return newLine.Split(text, -1)
	}
	return unfoldSpaces(text)
}

// stripMarkup leaves a line that is only markup, since that marks the end of an error.
func stripMarkup(text string) string {
	bare := strings.TrimSuffix(text, "```")
	if prose.ContainsAny(bare, "</", "<pre", "{code", "{noformat") {
		bare = markup.ReplaceAllString(bare, "")
	}
	if prose.ContainsAny(bare, "*", "`") {
		bare = emphasis.ReplaceAllString(bare, "$1$2")
	}
	return cmp.Or(bare, text)
}

// unfoldSpaces puts an error that is all on one line back into a box.
func unfoldSpaces(text string) []string {
	const longestPaste = 16 << 10
	if len(text) > longestPaste || !location.in(text) {
		return []string{text}
	}
	m := folded.FindStringSubmatch(strings.Join(strings.Fields(foldedBars.Replace(text)), " "))
	if m == nil {
		return []string{text}
	}
	lines := []string{"╷"}
	// Nothing shows where the values end, so only a detail with a known start is kept.
	for _, part := range []string{m[1], "", m[2], m[3], "", diag.KnownDetail(m[4])} {
		lines = append(lines, "│ "+part)
	}
	return append(lines, "╵")
}
