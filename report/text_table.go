package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/tftrace/tftrace/report/internal/keys"
	"github.com/tftrace/tftrace/report/internal/plain"
)

const (
	columnGap = "  "
	// minSpareColumn is the narrowest at which a spare column can still be read.
	minSpareColumn = 20
)

// table draws t without rules, so that every column of the terminal holds names.
func (p *textPage) table(t table) {
	if len(t.rows) == 0 {
		return
	}
	var drawn strings.Builder
	writer := tablewriter.NewTable(&drawn,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Left: columnGap, Overwrite: true}),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
	)
	cells := t.fitted(p.width)
	for _, row := range cells {
		p.err = errors.Join(p.err, writer.Append(row))
	}
	p.err = errors.Join(p.err, writer.Render())
	p.gap()
	s := faint
	for line := range strings.Lines(drawn.String()) {
		p.line(p.paint(s, strings.TrimRight(line, " \n")))
		s = unstyled
	}
	p.gap()
}

// fitted returns the header and rows, made to fit width. Lists of keys give way
// first, then a spare column, then the middle of whichever column is widest.
func (t table) fitted(width int) [][]string {
	cells := append([][]string{mapped(t.header, strings.ToUpper)}, t.rows...)
	widths, excess := measure(cells, width)
	if excess > 0 {
		cells = mapped(cells, func(row []string) []string { return mapped(row, keys.Abridge) })
		widths, excess = measure(cells, width)
	}
	if last := len(widths) - 1; t.spare && excess > 0 {
		if widths[last] -= excess; widths[last] >= minSpareColumn {
			excess = 0
		} else {
			cells = mapped(cells, func(row []string) []string { return row[:last] })
			widths, excess = measure(cells, width)
		}
	}
	for ; excess > 0; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return mapped(cells, func(row []string) []string {
		row = slices.Clone(row)
		for i := range row {
			row[i] = plain.KeepEnds(row[i], widths[i])
		}
		return row
	})
}

// measure returns the width of each column, and by how much they overrun width together.
func measure(cells [][]string, width int) (widths []int, excess int) {
	widths = make([]int, len(cells[0]))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], min(plain.Width(cell), width))
		}
	}
	excess = len(columnGap)*len(widths) - width
	for _, w := range widths {
		excess += w
	}
	return widths, excess
}
