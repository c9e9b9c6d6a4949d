package plan_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/plan"
)

func TestParseFilesAsUsersSaveThem(t *testing.T) {
	t.Parallel()
	dir := fixtures.Write(t, map[string]string{"main.tf": `resource "terraform_data" "a" { input = "hunter2" }`})
	run := func(args ...string) string { return fixtures.Run(t, dir, "terraform", args...) }
	printed := run("plan", "-no-color")
	stream := run("plan", "-json", "-out=saved")
	shown := run("show", "-json", "saved")
	binary, err := os.ReadFile(filepath.Join(dir, "saved"))
	if err != nil || !plan.IsBinary(binary) || plan.IsBinary([]byte(shown)) {
		t.Errorf("a saved plan must be binary, and its JSON not (%v)", err)
	}
	run("apply", "saved")
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(shown), "", "  "); err != nil {
		t.Fatal(err)
	}

	laterMinor := strings.Replace(shown, `"format_version":"1.`, `"novelty":[1],"format_version":"1.9`, 1)
	nextFormat := strings.Replace(shown, `"format_version":"1.`, `"format_version":"2.`, 1)
	for name, text := range map[string]string{
		"as shown":                shown,
		"indented, with CRLF":     strings.ReplaceAll(indented.String(), "\n", "\r\n"),
		"through setup-terraform": "[command]/opt/terraform-bin show -json saved\n" + shown + "::debug::exitcode: 0\n",
		"through Terragrunt":      "10:02:11.123 INFO   Downloading Terraform configurations\n" + shown,
		"redacted by HCP":         strings.Replace(shown, `"format_version"`, `"plan_format_version"`, 1),
		"a later minor version":   laterMinor,
		"with names in capitals":  strings.Replace(shown, `"resource_changes"`, `"Resource_Changes"`, 1),
	} {
		if p, err := plan.Parse([]byte(text)); err != nil || len(p.Changes) != 1 {
			t.Errorf("%s: want one change, got the error %v", name, err)
		}
	}

	const show, log = "terraform show -json", "tftrace explain --log"
	for name, bad := range map[string]struct{ text, cause, command string }{
		"empty":                  {"", "is empty", show},
		"blank":                  {"\r\n", "is empty", show},
		"truncated":              {shown[:len(shown)/2], "cut short", show},
		"truncated, with an end": {shown[:strings.Index(shown, "hunter2")+3] + "\n", "cut short", show},
		"damaged":                {strings.Replace(shown, `"input":`, `"input"`, 1), "damaged at byte", show},
		"state":                  {run("state", "pull"), "state file", show},
		"shown state":            {run("show", "-json"), "state file", show},
		"stream":                 {stream, "message stream", log},
		"printed":                {printed, "not JSON", log},
		"printed, with times":    {"2026-01-02T03:04:05Z " + printed, "not JSON", log},
		"printed, like a word":   {"null_resource.a: Refreshing state...", "not JSON", log},
		"report":                 {`{"format_version":"1.0","findings":[]}`, "tftrace report", "tftrace render"},
		"next format":            {nextFormat, `format version "2.`, log},
		"validation":             {run("validate", "-json"), "not a Terraform plan", show},
		"array":                  {`["hunter2"]`, "not a Terraform plan", show},
	} {
		_, err := plan.Parse([]byte(bad.text))
		says := func(part string) bool { return err != nil && strings.Contains(err.Error(), part) }
		if !says(bad.cause) || !says(bad.command) || says("hunter2") {
			t.Errorf("%s: got %v, want %q and %q, and no value", name, err, bad.cause, bad.command)
		}
	}
}

func TestParseTellsWhetherFailureIsRecorded(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		fields        string
		errored, says bool
	}{
		{`"terraform_version":"1.9.8","errored":true`, true, true},
		{`"terraform_version":"1.9.8","errored":false`, false, true},
		{`"terraform_version":"1.5.7"`, false, false},
		{`"terraform_version":"1.4.0-beta1"`, false, false},
		{`"terraform_version":"1.3.9"`, false, true},
		{`"terraform_version":""`, false, true},
	} {
		p, err := plan.Parse([]byte(`{"format_version":"1.2","planned_values":{},` + c.fields + "}"))
		if err != nil || p.Errored != c.errored || p.SaysIfErrored != c.says {
			t.Errorf("%s: got %+v, %v", c.fields, p, err)
		}
	}
}

func TestParseKeepsManyChangesInOrder(t *testing.T) {
	t.Parallel()
	const change = `{"mode":"managed","type":"a","name":"b","index":%d,"change":{"actions":["create"]}}`
	changes := make([]string, 200)
	for i := range changes {
		changes[i] = fmt.Sprintf(change, i)
	}
	parse := func() (*plan.Plan, error) {
		return plan.Parse([]byte(`{"format_version":"1.2","resource_changes":[` + strings.Join(changes, ",") + `]}`))
	}
	p, err := parse()
	if err != nil || len(p.Changes) != len(changes) {
		t.Fatalf("some are missing (%v)", err)
	}
	for i, change := range p.Changes {
		if change.Addr.Key != addr.IntKey(i) {
			t.Fatalf("change %d is to %s", i, change.Addr)
		}
	}
	changes[len(changes)-1] = `{"change":[]}`
	if _, err := parse(); err == nil {
		t.Error("a last change of the wrong type is not refused")
	}
}

func TestParseKeepsEveryDigit(t *testing.T) {
	t.Parallel()
	const number = "9007199254740993"
	const values = `{"n":[` + number + `,null,true,"\u00e9",{}]}`
	const resource = `"mode":"managed","type":"a","name":"b"`
	p, err := plan.Parse([]byte(`{"format_version":"1.2",
		"resource_changes":[{` + resource + `,"change":{"actions":["update"],"after":` + values + `}}],
		"prior_state":{"values":{"root_module":{"resources":[{` + resource + `,"values":` + values + `}]}}}}`))
	if err != nil {
		t.Fatal(err)
	}
	want := cty.TupleVal([]cty.Value{
		cty.MustParseNumberVal(number), cty.NullVal(cty.DynamicPseudoType), cty.True, cty.StringVal("é"),
		cty.EmptyObjectVal,
	})
	prior, _ := p.Prior(p.Changes[0].Addr)
	for name, encoded := range map[string]plan.Encoded{"planned": p.Changes[0].After, "prior": prior} {
		if got := encoded.Decode(cty.DynamicPseudoType).GetAttr("n"); !got.RawEquals(want) {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}
