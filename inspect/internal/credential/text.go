package credential

import (
	"slices"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/prose"
)

// Span is a part of a text, in bytes. End is exclusive.
type Span struct{ Start, End int }

// A sign is a way of writing a credential, which is the first group of the pattern that matches anything.
type sign struct {
	// hints spare most text the pattern: it can match only where one of them is.
	hints   []string
	pattern *lazy.Regexp
}

var inURL = sign{[]string{"@"}, lazy.Compile(
	`://[^\s"/:]*:((?:\d*[^\s"\d/][^\s"]*|\d+))@|https?://([^\s"/:@]+)@|[\w\x00]:([^\s":]+)@(?:tcp|unix)\(`)}

// shellWord is a command's argument, after any opening quotation mark.
const shellWord = `\\?["']?([^\s"'\\]*[^\s"'\\;])`

var signs = []sign{
	inURL,
	{[]string{"?"}, lazy.Compile(`(?i)[?&](?:[\w-]*signature|sig|key|code)=([^\s"'\\&]+)`)},
	{[]string{"hook"}, lazy.Compile(`(?:hooks\.slack\.com/\w+|/api/webhooks|/webhookb2)/([^\s"'\\]+)`)},
	{[]string{"Bearer ", "Basic "}, lazy.Compile(`Bearer ([\w.~+/=-]{7,})|: Basic ([\w+/=]{7,})`)},
	{[]string{"curl "}, lazy.Compile(`curl .*(?:-u|--user) +\\?["']?[^\s:]+:([^\s"'\\]+)`)},
	{[]string{"mysql", "mariadb"}, lazy.Compile(`\b(?:mysql|mariadb)[\w-]* (?:[^\n|;&]*? )?-p` + shellWord)},
	{[]string{"sshpass", " login "}, lazy.Compile(`(?:sshpass|\w login(?: [^\n|;&]*?)?) -p +` + shellWord)},
	{[]string{"redis-cli"}, lazy.Compile(`redis-cli (?:[^\n|;&]*? )?-a +` + shellWord)},
	{[]string{"chpasswd"}, lazy.Compile(`:([^\s"'\\]+)\\?["']? *\| *(?:sudo )?chpasswd`)},
	{[]string{"-stdin"}, lazy.Compile(`echo (?:-n )?` + shellWord + `\\?["']? *\|[^\n|;&]*--password-stdin`)},
	{[]string{" '"}, lazy.Compile(`(?i)(?:password|identified by) +'([^'\n]+)'`)},
	{[]string{"PRIVATE KEY"}, lazy.Compile(`(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(.+?)(?:-----END|$)`)},
	// The prefixes that issuers give their tokens so that they can be found.
	{
		[]string{"AKIA", "ASIA", "AIza", "ghp_", "gho_", "ghs_", "_pat_", "glpat-", "xox", "_live_", "hvs.", "eyJ"},
		lazy.Compile(
			`\b((?:A[KS]IA|AIza|gh[pos]_|github_pat_|glpat-|xox[a-z]-|[sr]k_live_|hvs\.|eyJ)[\w.-]{16,})`),
	},
}

// operand is a value in quotes, which may be escaped, or one without.
const operand = `^(?:\\"(.*?)\\"|"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"'\\&;=][^\s"'\\&;]*))`

var (
	anyOperand = lazy.Compile(operand)
	// lastOperand has no more words after it, which would make it prose.
	lastOperand = lazy.Compile(operand + `[ \t]*(?:$|[\r\n"'\\,}#])`)
)

// An assignment is a name, which is the first group of its sign, and then a value.
type assignment struct {
	sign
	value *lazy.Regexp
}

var assignments = []assignment{
	{sign{[]string{"="}, lazy.Compile(`([\w.-]+)(?:\\?["'])?[ \t]*=>?[ \t]*`)}, anyOperand},
	{sign{[]string{`":`, `':`}, lazy.Compile(`([\w.-]+)\\?["']:[ \t]*`)}, anyOperand},
	{sign{[]string{": "}, lazy.Compile(`([\w.-]+)(?: is| was)?:[ \t]+`)}, lastOperand},
	{sign{[]string{"--"}, lazy.Compile(`--([\w-]+) +`)}, anyOperand},
	{sign{[]string{"</"}, lazy.Compile(`<([\w.-]+)>`)}, lazy.Compile(`^([^<\n]+)</`)},
	{sign{[]string{"value"}, lazy.Compile(`name\W{1,6}([\w.-]+)\W+(?:n +)?value(?:\\?")?: *`)}, anyOperand},
}

func (s sign) matches(text string) [][]int {
	if !prose.ContainsAny(text, s.hints...) {
		return nil
	}
	return s.pattern.FindAllStringSubmatchIndex(text, -1)
}

// In finds the credentials in a text such as a URL, a script or a document. They may overlap.
func In(text string) []Span {
	var spans []Span
	for _, s := range signs {
		spans = append(spans, s.find(text)...)
	}
	for _, a := range assignments {
		spans = append(spans, a.findValues(text)...)
	}
	return slices.DeleteFunc(spans, func(span Span) bool { return isStandIn(text[span.Start:span.End]) })
}

// InURLs finds only the passwords and tokens that stand before a host.
func InURLs(text string) []Span {
	// Few texts have the sign, but every diff does.
	if !strings.Contains(text, "@") || !prose.ContainsAny(text, "://", "@tcp(", "@unix(") {
		return nil
	}
	return inURL.find(text)
}

func (s sign) find(text string) []Span {
	var spans []Span
	for _, match := range s.matches(text) {
		spans = append(spans, FirstGroup(match))
	}
	return spans
}

func (a assignment) findValues(text string) []Span {
	// longest keeps the work linear in a line of many assignments.
	const longest = 1 << 14
	var spans []Span
	for _, match := range a.matches(text) {
		label := Labelled(text[match[2]:match[3]])
		if label < Key {
			continue
		}
		from := match[1]
		if groups := a.value.FindStringSubmatchIndex(text[from:min(from+longest, len(text))]); groups != nil {
			value := FirstGroup(groups)
			if label.Covers(text[from+value.Start : from+value.End]) {
				spans = append(spans, Span{from + value.Start, from + value.End})
			}
		}
	}
	return spans
}

// FirstGroup takes the offsets of a regular expression's match, and returns the first group that took part.
func FirstGroup(match []int) Span {
	groups := match[2:]
	at := slices.IndexFunc(groups, func(offset int) bool { return offset >= 0 })
	return Span{groups[at], groups[at+1]}
}

var standIn = lazy.Compile(`^(?:\$[A-Z_({].*|\$\$\{.*|%[sv]|\{\{.*|[{\[|>-]*|true,?|false,?|null,?)$`)

// isStandIn holds for what only takes a value's place, such as a shell's variable.
func isStandIn(value string) bool { return standIn.MatchString(value) }
