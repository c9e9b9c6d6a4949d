package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/tftrace/tftrace/report/internal/plain"
)

const columnGap = "  "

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

// fitted returns the header and rows, with cells shortened to fit width. The
// last column gives way first, then whichever is widest.
func (t table) fitted(width int) [][]string {
	cells := append([][]string{mapped(t.header, strings.ToUpper)}, t.rows...)
	widths := make([]int, len(t.header))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], min(plain.Width(cell), width))
		}
	}
	excess := len(columnGap)*len(widths) - width
	for _, w := range widths {
		excess += w
	}
	for last := len(widths) - 1; excess > 0; excess-- {
		if widths[last] > width/3 {
			widths[last]--
		} else {
			widths[slices.Index(widths, slices.Max(widths))]--
		}
	}
	return mapped(cells, func(row []string) []string {
		row = slices.Clone(row)
		for i := range row {
			row[i] = plain.KeepEnd(row[i], widths[i]) // An address ends with what tells it apart.
		}
		return row
	})
}
