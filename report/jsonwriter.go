package report

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/tftrace/tftrace/report/internal/plain"
)

// Each stands in a list within the one before, and so two levels deeper.
var (
	reportOutliner  = plain.NewOutliner[Report](0, "unknowns")
	unknownOutliner = plain.NewOutliner[Unknown](2, "traces", "address", "attribute")
	traceOutliner   = plain.NewOutliner[Trace](4, "hops", "ref", "resource")
	hopEncoder      = plain.NewEncoder[Hop](6)
)

const (
	// batchBytes are written at a time, while the next are encoded.
	batchBytes = 256 << 10
	// maxRemembered bounds each kind of part that is kept for reuse.
	maxRemembered = 4096
)

// writeJSON streams the unknowns, which can be a hundred times the size of a plan.
func writeJSON(w io.Writer, r Report) error {
	unknowns := r.Unknowns
	r.Unknowns = []Unknown{}
	outline, err := reportOutliner.Outline(&r)
	if err != nil {
		return err
	}
	e := newUnknownEncoder()
	spare := &bytes.Buffer{}
	var writing errgroup.Group
	outline.Start(e.text)
	for i := range unknowns {
		outline.Next(e.text, i)
		if err := e.unknown(&unknowns[i]); err != nil {
			return errors.Join(err, writing.Wait())
		}
		if e.text.Len() < batchBytes {
			continue
		}
		if err := writing.Wait(); err != nil {
			return err
		}
		e.text, spare = spare, e.text
		writing.Go(func() error { return flush(w, spare) })
	}
	outline.End(e.text, len(unknowns))
	e.text.WriteByte('\n')
	if err := writing.Wait(); err != nil {
		return err
	}
	return flush(w, e.text)
}

func flush(w io.Writer, text *bytes.Buffer) error {
	_, err := text.WriteTo(w)
	return err
}

// unknownEncoder encodes each part once, since the instances of a block differ only in their addresses.
type unknownEncoder struct {
	text     *bytes.Buffer
	unknowns map[unknownHead]plain.Outline
	traces   map[traceHead]plain.Outline
	hops     map[Hop][]byte
}

func newUnknownEncoder() *unknownEncoder {
	return &unknownEncoder{
		text:     &bytes.Buffer{},
		unknowns: map[unknownHead]plain.Outline{},
		traces:   map[traceHead]plain.Outline{},
		hops:     map[Hop][]byte{},
	}
}

func (e *unknownEncoder) unknown(u *Unknown) error {
	head := unknownHead{u.Root, u.Environment, plain.Blank(u.Address), plain.Blank(u.Attribute)}
	outline, err := remembered(e.unknowns, head, unknownHead.outline)
	if err != nil {
		return err
	}
	outline.Start(e.text, u.Address, u.Attribute)
	return plain.Fill(e.text, outline, u.Traces, e.trace)
}

func (e *unknownEncoder) trace(t *Trace) error {
	head := traceHead{t.Origin, t.Approximate}
	head.origin.Ref = plain.Blank(t.Origin.Ref)
	head.origin.Resource = plain.Blank(t.Origin.Resource)
	outline, err := remembered(e.traces, head, traceHead.outline)
	if err != nil {
		return err
	}
	outline.Start(e.text, t.Origin.Ref, t.Origin.Resource)
	return plain.Fill(e.text, outline, t.Hops, e.hop)
}

func (e *unknownEncoder) hop(h *Hop) error {
	text, err := remembered(e.hops, *h, func(h Hop) ([]byte, error) { return hopEncoder.Encode(&h) })
	e.text.Write(text)
	return err
}

// unknownHead is an Unknown without its traces.
type unknownHead struct{ root, environment, address, attribute string }

func (h unknownHead) outline() (plain.Outline, error) {
	// Without the fields' names, a new one cannot be forgotten.
	return unknownOutliner.Outline(&Unknown{h.root, h.environment, h.address, h.attribute, []Trace{}})
}

// traceHead is a Trace without its hops.
type traceHead struct {
	origin      Origin
	approximate bool
}

func (h traceHead) outline() (plain.Outline, error) {
	return traceOutliner.Outline(&Trace{h.origin, []Hop{}, h.approximate})
}

func remembered[K comparable, V any](results map[K]V, key K, compute func(K) (V, error)) (V, error) {
	if value, ok := results[key]; ok {
		return value, nil
	}
	if len(results) == maxRemembered {
		clear(results)
	}
	value, err := compute(key)
	results[key] = value
	return value, err
}
