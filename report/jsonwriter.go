package report

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/tftrace/tftrace/report/internal/plain"
)

// Each stands in a list within the one before, and so two levels deeper.
var (
	reportOutliner  = plain.NewOutliner[Report](0, "unknowns")
	unknownOutliner = plain.NewOutliner[Unknown](2, "traces")
	traceOutliner   = plain.NewOutliner[Trace](4, "hops")
	hopEncoder      = plain.NewEncoder[Hop](6)
)

// batchSize is how many unknowns are encoded at a time, on each of two cores.
const batchSize = 512

// writeJSON streams the unknowns, which can be a hundred times the size of a plan.
func writeJSON(w io.Writer, r Report) error {
	unknowns := r.Unknowns
	r.Unknowns = []Unknown{}
	outline, err := reportOutliner.Outline(&r)
	if err != nil {
		return err
	}
	first, second := newBatchEncoder(), newBatchEncoder()
	outline.Start(first.text)
	for from := 0; from < len(unknowns); from += 2 * batchSize {
		var beside errgroup.Group
		beside.Go(func() error { return second.batch(outline, unknowns, from+batchSize) })
		err := errors.Join(first.batch(outline, unknowns, from), beside.Wait())
		if err = cmp.Or(err, first.flush(w), second.flush(w)); err != nil {
			return err
		}
	}
	outline.End(first.text, len(unknowns))
	first.text.WriteByte('\n')
	return first.flush(w)
}

// batchEncoder encodes an origin or a hop once, since the instances of a block repeat them.
type batchEncoder struct {
	text   *bytes.Buffer
	traces map[traceHead]plain.Outline
	hops   map[Hop][]byte
}

func newBatchEncoder() batchEncoder {
	return batchEncoder{&bytes.Buffer{}, map[traceHead]plain.Outline{}, map[Hop][]byte{}}
}

func (e batchEncoder) batch(report plain.Outline, unknowns []Unknown, from int) error {
	clear(e.traces)
	clear(e.hops)
	for i := from; i < min(from+batchSize, len(unknowns)); i++ {
		report.Next(e.text, i)
		if err := e.unknown(unknowns[i]); err != nil {
			return err
		}
	}
	return nil
}

func (e batchEncoder) flush(w io.Writer) error {
	_, err := e.text.WriteTo(w)
	return err
}

func (e batchEncoder) unknown(u Unknown) error {
	traces := u.Traces
	u.Traces = []Trace{}
	outline, err := unknownOutliner.Outline(&u)
	if err != nil {
		return err
	}
	return plain.Fill(e.text, outline, traces, e.trace)
}

func (e batchEncoder) trace(t *Trace) error {
	outline, err := remembered(e.traces, traceHead{t.Origin, t.Approximate}, traceHead.outline)
	if err != nil {
		return err
	}
	return plain.Fill(e.text, outline, t.Hops, e.hop)
}

func (e batchEncoder) hop(h *Hop) error {
	text, err := remembered(e.hops, *h, func(h Hop) ([]byte, error) { return hopEncoder.Encode(&h) })
	e.text.Write(text)
	return err
}

// traceHead is a Trace without its hops.
type traceHead struct {
	origin      Origin
	approximate bool
}

func (h traceHead) outline() (plain.Outline, error) {
	// Without the fields' names, a new one cannot be forgotten.
	return traceOutliner.Outline(&Trace{h.origin, []Hop{}, h.approximate})
}

func remembered[K comparable, V any](results map[K]V, key K, compute func(K) (V, error)) (V, error) {
	if value, ok := results[key]; ok {
		return value, nil
	}
	value, err := compute(key)
	results[key] = value
	return value, err
}
