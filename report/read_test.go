package report

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const savedReport = `{"format_version":"1.7","later":true,"findings":[{"summary":"é"}]}`

func TestReadAcceptsWhatShellsSave(t *testing.T) {
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		saved, err := e.NewEncoder().String(savedReport + "\r\n")
		if err != nil {
			t.Fatal(err)
		}
		if r, err := Read(strings.NewReader(saved)); err != nil || r.Findings[0].Summary != "é" {
			t.Errorf("%v: got %v, %v", e, r, err)
		}
	}
}

func TestReadNamesWhatItWasGiven(t *testing.T) {
	for input, want := range map[string]string{
		" \n":                     "is empty",
		savedReport[:40]:          "is truncated",
		savedReport + savedReport: "more text follows",
		"error: count of":         "not a JSON report",
		"[]":                      "not a JSON report",
		"{}":                      "not a tftrace report",
		"PK\x03\x04":              "explain --plan",
		`{"format_version":"1.2","terraform_version":"1.9.8","planned_values":{}}`: "explain --plan",
		`{"version":4,"terraform_version":"1.9.8","resources":[]}`:                 "Terraform state",
		`{"@level":"info"}` + "\n" + `{"@level":"error"}`:                          "explain --log",
		`{"format_version":"2.0","findings":{}}`:                                   "upgrade tftrace",
		`{"format_version":"1.0","findings":7}`:                                    "is damaged",
	} {
		if _, err := Read(strings.NewReader(input)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", input, err, want)
		}
	}
}

func TestReadStopsAtItsLimit(t *testing.T) {
	_, err := readAtMost(strings.NewReader(savedReport+strings.Repeat(" ", 1<<20)), 1<<20)
	if !strings.Contains(fmt.Sprint(err), "limit of 1 MiB") {
		t.Errorf("got %v", err)
	}
}
