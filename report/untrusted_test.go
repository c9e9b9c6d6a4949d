package report_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report"
)

// payloads each hold "evil" where it would take effect.
func payloads() []string {
	return []string{
		"\x1b[31mevil\x1b]0;title\a\u009b2J\r\u202e\u2066\x00\x7f",
		"\n::error::evil\n  ::add-mask::evil ##[error]evil ##vso[task.complete]",
		"::stop-commands::evil",
		"</script><img src=evil onerror=alert(1)></details><!-- evil",
		"@evil #1 :evil: www.evil.example [evil](http://evil.example) ![evil](x) **evil** _evil_ $evil$",
		"`evil` ``` evil\n```\n# evil\n~~~\n/evil",
		"a | evil \\| evil \\",
		"a]: evil",
		`"] --> evil["x"]; click n0 "evil" %%{init: evil}%% direction LR`,
	}
}

// tainted appends or prepends payload to every free-form string of a report.
func tainted(r *report.Report, payload string, prepend bool) *report.Report {
	seen := map[uintptr]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer:
			if !v.IsNil() {
				walk(v.Elem())
			}
		case reflect.Struct:
			for _, field := range v.Fields() {
				walk(field)
			}
		case reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case reflect.String:
			if v.Type() != reflect.TypeFor[string]() || seen[v.UnsafeAddr()] {
				return
			}
			if seen[v.UnsafeAddr()] = true; prepend {
				v.SetString(payload + v.String())
			} else {
				v.SetString(v.String() + payload)
			}
		}
	}
	walk(reflect.ValueOf(r))
	r.FormatVersion = report.FormatVersion
	return r
}

func eachTainted(check func(name string, r *report.Report)) {
	for _, payload := range payloads() {
		for _, prepend := range []bool{false, true} {
			for name, r := range samples() {
				check(name+" with "+payload, tainted(r, payload, prepend))
			}
		}
	}
}

func TestNoFormatCommandsATerminalOrARunner(t *testing.T) {
	annotation := regexp.MustCompile(`^::(error|warning|notice) (file=[^:,]*,line=\d+,(col=\d+,endColumn=\d+,)?)?title=[^:,]*::`)
	eachTainted(func(name string, r *report.Report) {
		for _, f := range report.Formats() {
			got := render(t, r, f, report.Options{Verbose: true, Width: 60})
			if strings.ContainsAny(got, "\x1b\a\u009b\r\u202e\u2066\x00\x7f") || strings.Contains(got, "##[") || strings.Contains(got, "##vso[") {
				t.Fatalf("%q as %s has an active character or marker:\n%q", name, f, got)
			}
			for line := range strings.Lines(got) {
				rest, opens := strings.CutPrefix(strings.TrimSpace(line), "::")
				if f == report.GitHub && !annotation.MatchString(line) || f != report.GitHub && opens && strings.Contains(rest, "::") {
					t.Fatalf("%q as %s has the line %q", name, f, line)
				}
			}
		}
	})
}

func FuzzReadAndRender(f *testing.F) {
	for _, body := range []string{
		`"findings":null`,
		`"findings":[{}],"unknowns":[{}],"roots":[{},{}]`,
		`"findings":[],"answer":{},"unknowns":[{"traces":[{}]}]`,
		`"findings":[{"kind":"later","severity":"fatal","root":"nowhere","location":{},"traces":[{"hops":[{},{"aside":true}]},{}],"fixes":[{}]}]`,
		`"findings":[{"kind":"cycle"},{"cycle":{}},{"cycle":{"edges":[{}],"loop":[0,7],"cut":[-1,0,0]}},{"summary":"a","cycle":{"edges":[{}],"loop":[0,0]}}]`,
		`"findings":[{"location":{"file":"a","line":-4,"column":9,"end_column":2,"excerpt":{"text":"é","from":5,"to":-1}}}]`,
		`"findings":[{"kind":"deferred_read","address":"a[","traces":[{"origin":{"ref":"a[","resource":"a["}}]}]`,
		`"findings":[],"unknowns":[{"address":"a[0]","traces":[{"origin":{"ref":"b"}}]},{"address":"[\"]a","traces":[{"origin":{"ref":"b[]"}}]}]`,
		`"findings":[],"roots":[{"outcome":"succeeded","changes":[{},{"action":"later"}],"notices":[""],"tool":{}}]`,
	} {
		f.Add(`{"format_version":"1.0",` + body + `}`)
	}
	f.Fuzz(func(t *testing.T, saved string) {
		r, err := report.Read(strings.NewReader(saved))
		if err != nil {
			return
		}
		for _, r := range []*report.Report{r, report.Merge(r, r)} {
			for _, format := range report.Formats() {
				for _, verbose := range []bool{false, true} {
					if got := render(t, r, format, report.Options{Width: 1, Verbose: verbose}); strings.Contains(got, "\x1b") {
						t.Errorf("%s holds an escape: %q", format, got)
					}
				}
			}
		}
	})
}

func TestRenderIsRepeatableAndChangesNothing(t *testing.T) {
	untouched := samples()
	for name, r := range samples() {
		for _, f := range report.Formats() {
			if first := render(t, r, f, report.Options{}); first != render(t, r, f, report.Options{}) {
				t.Errorf("%s as %s differs between runs", name, f)
			}
		}
		if !reflect.DeepEqual(r, untouched[name]) {
			t.Errorf("rendering changed %s", name)
		}
	}
}
