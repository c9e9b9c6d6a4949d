package terraform

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	tfjson "github.com/hashicorp/terraform-json"
)

const maxExcerptLines = 20

var (
	boxPattern     = regexp.MustCompile(`(?m)^[╷│╵] ?`)
	headingPattern = regexp.MustCompile(`^(Error|Warning): (.*)`)
	placePattern   = regexp.MustCompile(`^  on (.+?) line (\d+)(?:, in .*)?:$`)
)

func isError(d tfjson.Diagnostic) bool { return d.Severity == tfjson.DiagnosticSeverityError }

func failure(summary, detail string) tfjson.Diagnostic {
	return tfjson.Diagnostic{Severity: tfjson.DiagnosticSeverityError, Summary: summary, Detail: detail}
}

// parseText reads diagnostics that were printed for a person, as init's are.
// Their ranges have only a line. Quoted source and values are left out.
func parseText(text string) []tfjson.Diagnostic {
	var diagnostics []tfjson.Diagnostic
	inSnippet := false
	for line := range strings.Lines(plain(text)) {
		line = strings.TrimRight(line, " \r\n")
		if heading := headingPattern.FindStringSubmatch(line); heading != nil {
			severity := tfjson.DiagnosticSeverity(strings.ToLower(heading[1]))
			diagnostics = append(diagnostics, tfjson.Diagnostic{Severity: severity, Summary: heading[2]})
			inSnippet = false
			continue
		}
		if len(diagnostics) == 0 {
			continue
		}
		last := &diagnostics[len(diagnostics)-1]
		switch place := placePattern.FindStringSubmatch(line); {
		case place != nil:
			number, _ := strconv.Atoi(place[2]) // The pattern admits only digits.
			last.Range = &tfjson.Range{Filename: place[1], Start: tfjson.Pos{Line: number}, End: tfjson.Pos{Line: number}}
			inSnippet = true
		case inSnippet:
			inSnippet = line != ""
		default:
			last.Detail += line + "\n"
		}
	}
	for i := range diagnostics {
		d := &diagnostics[i]
		d.Detail = strings.TrimSpace(d.Detail)
		if d.Summary == "" {
			d.Summary, d.Detail, _ = strings.Cut(d.Detail, "\n")
		}
	}
	return diagnostics
}

func plain(text string) string {
	return boxPattern.ReplaceAllString(ansi.Strip(text), "")
}

// excerpt shortens output that has no known form. A crash names its cause first.
func excerpt(text string) string {
	lines := strings.SplitN(strings.TrimSpace(plain(text)), "\n", maxExcerptLines+1)
	if len(lines) > maxExcerptLines {
		lines[maxExcerptLines] = "..."
	}
	return strings.Join(lines, "\n")
}
