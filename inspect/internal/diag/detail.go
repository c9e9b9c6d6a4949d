package diag

import (
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

var (
	planOutput = lazy.Compile(`^(?:(?:[+~]|<=|-/\+|\+/-) |- (?:resource "|destroy$|\S+ += )` +
		`|[}\]],?$|# \(|plan\. Resource actions)`)
	// advice starts the later paragraphs of an error about an unknown value.
	advice   = lazy.Compile(`^(?:When working with|Alternatively,|To work around|Please ensure)`)
	sentence = lazy.Compile(`^(?:\s|["'(]|[-*] |[A-Z][a-z]*[ ,]|[A-Z][a-z]+(?: [A-Z][a-z]+)*:$)`)
	// trailer is what runners and wrappers print once a command has failed.
	trailer = lazy.Compile("^\\s*(?:```|</|##\\[|exit status \\d+\\s*$|make(?:\\[\\d+\\])?: |ERROR: " +
		"|Cleaning up |Uploading artifacts|Post job |Finished: |Finishing: |Exited with )")
)

// remoteTrailer follows the output of a remote run that has failed.
const remoteTrailer = "Operation failed: "

// isPlanOutput recognises the lines of a plan, which may arrive in the middle
// of a diagnostic because they come through another pipe.
func (d *Draft) isPlanOutput(text string) bool {
	return d.gutter == "" && !d.inOrder && planOutput.MatchString(text)
}

// addProse adds a line to the detail, or reports that the detail has ended.
// Without a box nothing marks the end, so the wording has to show it.
func (d *Draft) addProse(text string) bool {
	start, summary := findOpening(text)
	switch {
	case summary != "" && len(d.summary) > 0 && d.summary[0] == summary:
		// Anything before the opening came from elsewhere.
		d.detail = nil
		text = text[start:]
	case strings.HasPrefix(text, remoteTrailer):
		return false
	case d.gutter != "" || d.Alone:
	case trailer.MatchString(text) && !d.wrapsTo(text) || len(d.detail) > 0 && !d.continues(text):
		return false
	}
	d.addDetail(text)
	return true
}

// wrapsTo reports whether the detail has announced more, as in "Output:", and text had no room after that.
func (d *Draft) wrapsTo(text string) bool {
	const width = 77
	if len(d.detail) == 0 || d.blanks > 0 {
		return false
	}
	last := d.detail[len(d.detail)-1]
	word, _, _ := strings.Cut(text, " ")
	return strings.HasSuffix(last, ":") && len(last)+len(" ")+len(word) > width
}

func (d *Draft) addDetail(text string) {
	d.stage = inDetail
	if d.detailBytes > maxDetailBytes {
		return
	}
	if d.blanks > 0 && len(d.detail) > 0 {
		d.detail = append(d.detail, "")
	}
	if len(text) > maxDetailBytes {
		text = strings.ToValidUTF8(text[:maxDetailBytes], "")
	}
	d.detail = append(d.detail, d.keep(text))
	d.detailBytes += len(text) + 1
}

func (d *Draft) continues(text string) bool {
	const maxLines = 60
	last := d.detail[len(d.detail)-1]
	if len(d.detail) >= maxLines {
		return false
	}
	if d.blanks == 0 && !strings.HasSuffix(last, ".") {
		return true
	}
	if impliedSummary(d.detail[0]) != "" {
		nextSentence := d.blanks == 0 && strings.HasSuffix(last, " created.") && strings.HasPrefix(text, "To ")
		return nextSentence || advice.MatchString(strings.TrimSpace(text))
	}
	return sentence.MatchString(text)
}

// unwrapDetail joins the lines of each paragraph. Terraform does not wrap
// indented lines, so those stay as they are.
func unwrapDetail(lines []string) string {
	isFlowing := func(text string) bool { return text != "" && !strings.ContainsAny(text[:1], " \t") }
	var b strings.Builder
	for i, text := range lines {
		switch {
		case i == 0:
		case isFlowing(text) && isFlowing(lines[i-1]) && !strings.HasPrefix(text, "- "):
			b.WriteByte(' ')
		default:
			b.WriteByte('\n')
		}
		b.WriteString(text)
	}
	return strings.TrimSpace(b.String())
}
