package html_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report"
	"github.com/tftrace/tftrace/report/internal/reporttest"
)

// browser is what the tests need of Chromium and of Firefox. Its keys and clicks are real input.
type browser interface {
	navigate(address string) error
	reload() error
	resize(screen) error
	// evaluate awaits an expression that gives a string.
	evaluate(expression string) (string, error)
	// press takes a character or one of the keys below.
	press(key rune, withControl bool) error
	click(x, y float64) error
}

// Keys have the code points that WebDriver gives them.
const (
	tabKey   = "\ue004"
	enter    = "\ue006"
	control  = "\ue009"
	escape   = "\ue00c"
	pageDown = "\ue00f"
	end      = "\ue010"
	home     = "\ue011"
	up       = "\ue013"
	down     = "\ue015"
)

type screen struct{ width, height int }

var (
	laptop = screen{1280, 800}
	phone  = screen{360, 740}
)

// findBrowser prefers the program that an environment variable names.
func findBrowser(t *testing.T, variable string, names ...string) string {
	t.Helper()
	for _, name := range append([]string{os.Getenv(variable)}, names...) {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("this test needs %s: put it on PATH or set %s", names[0], variable)
	return ""
}

// tab is a report open in a browser.
type tab struct {
	*testing.T
	browser browser
	file    string
}

func open(t *testing.T, b browser, s screen, r *report.Report) tab {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.html")
	page := tab{t, b, (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()}
	html := reporttest.Render(t, r, report.HTML, report.Options{SourceURL: reporttest.SourceURL})
	page.must(os.WriteFile(path, []byte(html), 0o600))
	page.must(b.resize(s))
	// The page before may be about to write its address, which can cut one navigation short.
	page.openAt(page.file)
	page.wantCount("#detail article", 1)
	return page
}

// openAt loads the page afresh, as for someone who was sent the link.
func (page tab) openAt(address string) {
	page.Helper()
	page.must(page.browser.navigate("about:blank"))
	page.must(page.browser.navigate(address))
}

func (page tab) must(err error) {
	page.Helper()
	if err != nil {
		page.Fatal(err)
	}
}

// ask evaluates an expression, with the functions of testdata/probes.js in scope and args quoted into it.
func ask[T any](page tab, expression string, args ...any) T {
	page.Helper()
	probes, err := os.ReadFile("testdata/probes.js")
	page.must(err)
	script := fmt.Sprintf("(async () => { %s; return JSON.stringify(await (%s) ?? null) })()",
		probes, fmt.Sprintf(expression, args...))
	text, err := page.browser.evaluate(script)
	page.must(err)
	var value T
	page.must(json.Unmarshal([]byte(text), &value))
	return value
}

// want waits for a condition, since scrolling and history take their time.
func (page tab) want(condition string, args ...any) {
	page.Helper()
	if !ask[bool](page, "eventually(() => "+condition+")", args...) {
		shown := ask[string](page, `location.hash + "\n" + document.body.innerText`)
		page.Fatalf("not true: %s\n%.1500s", fmt.Sprintf(condition, args...), shown)
	}
}

func (page tab) wantCount(selector string, n int) {
	page.Helper()
	page.want("all(%q).length === %d", selector, n)
}

// wantText looks at the first element that matches.
func (page tab) wantText(selector string, texts ...string) {
	page.Helper()
	for _, text := range texts {
		page.want("one(%q)?.textContent.includes(%q)", selector, text)
	}
}

func (page tab) wantInSight(selectors ...string) {
	page.Helper()
	for _, selector := range selectors {
		page.want("inSight(one(%q))", selector)
	}
}

func (page tab) wantFocus(selector string) {
	page.Helper()
	page.want("document.activeElement.matches(%q)", selector)
}

func (page tab) texts(selector string) []string {
	page.Helper()
	return ask[[]string](page, "all(%q).map((node) => node.textContent)", selector)
}

// click scrolls to the first element that matches and holds the text.
func (page tab) click(selector, text string) {
	page.Helper()
	at := ask[[]float64](page, "pointOf(%q, %q)", selector, text)
	if at == nil {
		page.Fatalf("no %s with %q can be clicked", selector, text)
	}
	page.must(page.browser.click(at[0], at[1]))
}

func (page tab) press(keys string) {
	page.Helper()
	for _, key := range keys {
		page.must(page.browser.press(key, false))
	}
}

// search types the last character, and puts in the rest at once, which is quicker.
func (page tab) search(words string) {
	page.Helper()
	page.click("#search", "")
	last := len(words) - 1
	ask[string](page, `one("#search").value = %q`, words[:last])
	page.press(words[last:])
}

// tabTo fails if the keyboard does not reach the element.
func (page tab) tabTo(selector string) {
	page.Helper()
	for range 20 {
		page.press(tabKey)
		if ask[bool](page, "document.activeElement.matches(%q)", selector) {
			return
		}
	}
	page.Fatalf("Tab does not reach %s", selector)
}

// clipboard pastes what the last button has copied.
func (page tab) clipboard() string {
	page.Helper()
	page.want(`document.activeElement.textContent === "Copied"`)
	page.click("#search", "")
	ask[bool](page, "catchPaste()")
	page.must(page.browser.press('v', true))
	return strings.ReplaceAll(ask[string](page, "eventually(() => window.pasted)"), "\r\n", "\n")
}

func (page tab) back()    { ask[any](page, "history.back()") }
func (page tab) forward() { ask[any](page, "history.forward()") }
