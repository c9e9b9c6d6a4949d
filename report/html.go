package report

import (
	"crypto/sha256"
	_ "embed" // For the page's files.
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"strings"
)

var (
	//go:embed html/page.html
	pageHTML string
	//go:embed html/page.css
	pageCSS string
	//go:embed html/graph.js
	graphJS string
	//go:embed html/page.js
	pageJS string
)

// renderHTML embeds the report as data. The script draws only what is in view,
// and only ever as text nodes.
func renderHTML(r *Report, o Options) (string, error) {
	page := newHTMLPage(r, o)
	data, err := json.Marshal(page) // It escapes "<", so no string can end the element.
	if err != nil {
		return "", fmt.Errorf("encoding the page: %w", err)
	}
	script := graphJS + pageJS
	return strings.NewReplacer(
		"{{verdict}}", strings.ReplaceAll(html.EscapeString(page.Verdict), "[", "&#91;"),
		"{{policy}}", fmt.Sprintf("default-src 'none'; style-src %s; script-src %s", hashSource(pageCSS), hashSource(script)),
		"{{style}}", pageCSS,
		"{{script}}", script,
		"{{data}}", inertJSON(string(data)),
	).Replace(pageHTML), nil
}

// hashSource admits one inline element under a content security policy.
func hashSource(content string) string {
	// Browsers hash after normalising line ends, which a Windows checkout changes.
	sum := sha256.Sum256([]byte(strings.ReplaceAll(content, "\r\n", "\n")))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
