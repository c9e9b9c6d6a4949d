package report_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report"
	"github.com/tftrace/tftrace/report/internal/plain"
	"github.com/tftrace/tftrace/report/internal/reporttest"
	"github.com/tftrace/tftrace/report/internal/reporttest/sample"
)

// The unknowns are put together from parts, in batches, and no seam may show.
func TestJSONIsWhatOneEncoderWouldWrite(t *testing.T) {
	t.Parallel()
	reports := map[string]*report.Report{}
	for _, size := range []int{0, 1, 511, 512, 513, 1024, 1025, 2500} {
		r := sample.Wide(size, 7)
		for i := range r.Unknowns {
			vary(&r.Unknowns[i], i)
		}
		reports[fmt.Sprint(size)] = r
	}
	for _, payload := range append(sample.Payloads(), "\n      \"traces\": []") {
		reports[payload] = sample.Tainted(sample.Wide(3, 2), payload, false)
	}
	for name, r := range reports {
		r.Findings = []report.Finding{}
		r.Unknowns = append([]report.Unknown{}, r.Unknowns...)
		r.Skipped = []string{"after/the/unknowns"}
		var want strings.Builder
		encoder := json.NewEncoder(&want)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(r); err != nil {
			t.Fatal(err)
		}
		if reporttest.Render(t, r, report.JSON, report.Options{}) != plain.DisarmJSON(want.String()) {
			t.Errorf("%q differs from encoding/json's", name)
		}
	}
}

// vary makes neighbours alike but for one thing.
func vary(u *report.Unknown, i int) {
	trace := &u.Traces[0]
	trace.Origin.Location = nil
	trace.Approximate = i%2 == 0
	trace.Hops = []report.Hop{{Name: "a"}, {Name: "a", Aside: i%3 == 0}}[:i%5%3]
	u.Traces = []report.Trace{*trace, *trace}[:i%11%3]
}

func TestJSONStopsAtAnErrorInWriting(t *testing.T) {
	t.Parallel()
	reader, writer := io.Pipe()
	full := errors.New("the disk is full")
	reader.CloseWithError(full)
	if err := sample.Wide(2500, 7).Render(writer, report.JSON, report.Options{}); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
