package redact_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tftrace/tftrace/inspect/internal/redact"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/report"
)

const withSecrets = `provider "toy" { project = "project-123456" }
variable "pin" { sensitive = true }
locals {
  password = "Zq9x7Lw2"
}
`

func TestEveryStringOfAReportIsCleared(t *testing.T) {
	t.Parallel()
	sources := sourcesOf(t, withSecrets, terraform.Var{Name: "pin", Value: "4242-4242"})
	sources.Environment = terraform.Environment{"TF_TOKEN": "Ab1Cd2Ef3", "PWD": "/home/user42"}
	saying := func(text string) *report.Report {
		return &report.Report{
			Roots:    []report.Root{{Notices: []string{text}}},
			Findings: []report.Finding{{Fixes: []report.Fix{{Commands: []string{text}}}}},
			Answer:   &report.Answer{Summary: text},
		}
	}
	got := saying(`Zq9x7Lw2 4242-4242 Ab1Cd2Ef3 https://a:tiger@c a.b["project-123456"] /home/user42`)
	redact.Clear(redact.New(sources), got)
	if diff := cmp.Diff(saying(`*** *** *** https://a:***@c a.b["project-123456"] /home/user42`), got); diff != "" {
		t.Error(diff)
	}
}

func TestALongReportIsClearedThroughout(t *testing.T) {
	t.Parallel()
	saying := func(secret string) *report.Report {
		shared := &report.Cause{Summary: secret}
		r := &report.Report{Unknowns: make([]report.Unknown, 5001)}
		for i := range r.Unknowns {
			traces := []report.Trace{{Origin: report.Origin{Cause: shared}}}
			r.Unknowns[i] = report.Unknown{Address: fmt.Sprint(i, " ", secret), Traces: traces}
		}
		return r
	}
	got := saying("Zq9x7Lw2")
	redact.Clear(redact.New(sourcesOf(t, withSecrets)), got)
	if !reflect.DeepEqual(got, saying("***")) {
		t.Error("a secret is left, or something else has changed")
	}
}

func TestAnErrorKeepsOnlyItsOwnWordsAndIdentity(t *testing.T) {
	t.Parallel()
	gate := redact.New(sourcesOf(t, withSecrets))
	output := fmt.Errorf(`"dir42" failed: %w`, terraform.Output(`bad value "tiger"`))
	err := gate.Error(errors.Join(output, errors.New("no directory token=tiger"), context.Canceled))
	if want := "\"dir42\" failed: bad value \"***\"\nno directory token=***\ncontext canceled"; err.Error() != want {
		t.Errorf("got %q", err)
	}
	if _, unwraps := errors.AsType[terraform.Output](err); unwraps || !errors.Is(err, context.Canceled) {
		t.Error("the error gives up the original, or is no longer a cancellation")
	}
}
