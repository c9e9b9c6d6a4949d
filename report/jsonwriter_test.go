package report_test

import (
	"encoding/json"
	"errors"
	"fmt"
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
	for _, size := range []int{0, 1, 127, 128, 129, 256, 257, 9000} {
		r := sample.Wide(size, 7)
		for i := range r.Unknowns {
			vary(&r.Unknowns[i], i)
		}
		reports[fmt.Sprint(size)] = r
	}
	for _, payload := range append(sample.Payloads(), "\n      \"traces\": []", `"ref": "?"`, "?", "\xff", "\u2028") {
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
		// The two spell differently what stands for a byte that is not UTF-8.
		respelled := strings.ReplaceAll(want.String(), `\ufffd`, "\uFFFD")
		if reporttest.Render(t, r, report.JSON, report.Options{}) != plain.DisarmJSON(respelled) {
			t.Errorf("%q differs from encoding/json's", name)
		}
	}
}

// vary makes neighbours alike but for one thing.
func vary(u *report.Unknown, i int) {
	trace := &u.Traces[0]
	trace.Origin.Location = nil
	trace.Origin.Resource = []string{"", "?", `a.b["\"]`}[i%7%3]
	trace.Origin.Reason = fmt.Sprint(i * min(i%19, 1))
	trace.Approximate = i%2 == 0
	u.Attribute = []string{"", "?", "id"}[i%13%3]
	u.Environment = []string{"", "?"}[i%17%2]
	trace.Hops = []report.Hop{{Name: "a"}, {Name: "a", Aside: i%3 == 0}}[:i%5%3]
	u.Traces = []report.Trace{*trace, *trace}[:i%11%3]
}

// disk has room for some writes, and counts those that come after.
type disk struct{ room int }

var errFull = errors.New("the disk is full")

func (d *disk) Write(text []byte) (int, error) {
	d.room--
	if d.room < 0 {
		return 0, errFull
	}
	return len(text), nil
}

func TestJSONStopsAtAnErrorInWriting(t *testing.T) {
	t.Parallel()
	// They are the start, three batches and the end.
	const writes = 5
	for room := range writes {
		full := &disk{room}
		err := sample.Wide(300, 7).Render(full, report.JSON, report.Options{})
		if !errors.Is(err, errFull) || full.room != -1 {
			t.Errorf("with room for %d: got %v, and %d writes that failed", room, err, -full.room)
		}
	}
}
