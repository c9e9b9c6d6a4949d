package report

import (
	"bytes"
	"cmp"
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
	// batchSize is how many unknowns are written at a time.
	batchSize = 128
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
	var text bytes.Buffer
	outline.Start(&text)
	if err := flush(w, &text); err != nil {
		return err
	}
	if err := writeUnknowns(w, outline, unknowns); err != nil {
		return err
	}
	outline.End(&text, len(unknowns))
	text.WriteByte('\n')
	return flush(w, &text)
}

// writeUnknowns has two encoders take every other batch. They write by turns, and a turn brings any error so far.
func writeUnknowns(w io.Writer, report plain.Outline, unknowns []Unknown) error {
	turns := [2]chan error{make(chan error, 1), make(chan error, 1)}
	turns[0] <- nil
	var encoders errgroup.Group
	for i := range turns {
		encoders.Go(func() (err error) {
			e := newUnknownEncoder()
			for from := i * batchSize; from < len(unknowns) && err == nil; from += 2 * batchSize {
				err = e.batch(report, unknowns, from)
				if err = cmp.Or(<-turns[i], err); err == nil {
					err = flush(w, e.text)
				}
				turns[1-i] <- err
			}
			return err
		})
	}
	return encoders.Wait()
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

func newUnknownEncoder() unknownEncoder {
	return unknownEncoder{
		text:     &bytes.Buffer{},
		unknowns: map[unknownHead]plain.Outline{},
		traces:   map[traceHead]plain.Outline{},
		hops:     map[Hop][]byte{},
	}
}

func (e unknownEncoder) batch(report plain.Outline, unknowns []Unknown, from int) error {
	for i := from; i < min(from+batchSize, len(unknowns)); i++ {
		report.Next(e.text, i)
		if err := e.unknown(&unknowns[i]); err != nil {
			return err
		}
	}
	return nil
}

func (e unknownEncoder) unknown(u *Unknown) error {
	head := unknownHead{u.Root, u.Environment, plain.Blank(u.Address), plain.Blank(u.Attribute)}
	outline, err := remembered(e.unknowns, head, unknownHead.outline)
	if err != nil {
		return err
	}
	outline.Start(e.text, u.Address, u.Attribute)
	return plain.Fill(e.text, outline, u.Traces, e.trace)
}

func (e unknownEncoder) trace(t *Trace) error {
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

func (e unknownEncoder) hop(h *Hop) error {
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
