package report

import (
	"cmp"
	"strings"

	"github.com/tftrace/tftrace/report/internal/plain"
)

// listing writes source lines after a column of file:line.
type listing struct {
	*textPage
	indent string
	gutter int
}

// pointer marks part of a source line with carets and a remark.
type pointer struct {
	excerpt *Excerpt
	// inner, if set, is the part of excerpt that gets the carets; the rest is underlined.
	inner  *Excerpt
	style  style
	remark string
}

// listing sizes the gutter for places. One too long for it gets a line of its own.
func (p *textPage) listing(indent string, places []string) listing {
	l := listing{textPage: p, indent: indent, gutter: 2}
	for _, place := range places {
		if w := plain.Width(place) + 2; w <= p.width/3 {
			l.gutter = max(l.gutter, w)
		}
	}
	return l
}

func (l listing) margin() string { return l.indent + spaces(l.gutter) }

// source writes the line at a place, or else fallback, and under it the pointers.
func (l listing) source(at *Location, fallback string, pointers ...pointer) {
	lead := l.margin()
	if place := at.place(); plain.Width(place)+2 <= l.gutter {
		lead = l.indent + l.paint(cyan, place) + spaces(l.gutter-plain.Width(place))
	} else {
		l.hang(l.indent, l.indent, cyan, place)
	}
	if at.source() == "" {
		if fallback != "" || lead != l.margin() {
			l.hang(lead, l.margin(), unstyled, fallback)
		}
		for _, p := range pointers {
			l.remark(p)
		}
		return
	}
	room := l.width - plain.Width(l.margin())
	shown := ""
	first, last := extent(pointers)
	for _, p := range pointers {
		from, to := p.columns()
		if last-first <= room-len("......") {
			from, to = first, last
		} else if to-from > room-len("......") {
			from, to = p.focus()
		}
		// Pointers too far apart for one window each get their own.
		text, shift := plain.Window(at.source(), from, to, room)
		if text != shown {
			l.line(lead + text)
			lead, shown = l.margin(), text
		}
		l.carets(p, shift, plain.Width(text))
	}
}

func extent(pointers []pointer) (first, last int) {
	for i, p := range pointers {
		from, to := p.columns()
		if i == 0 || from < first {
			first = from
		}
		last = max(last, to)
	}
	return first, last
}

func (p pointer) columns() (from, to int) {
	before, marked, _ := cmp.Or(p.excerpt, &Excerpt{}).parts()
	return plain.Width(before), plain.Width(before + marked)
}

// focus is the columns that get carets.
func (p pointer) focus() (from, to int) {
	return pointer{excerpt: cmp.Or(p.inner, p.excerpt)}.columns()
}

// underline draws the pointer between two columns of the source line.
func (p pointer) underline(from, to int) string {
	first, last := p.focus()
	first, last = min(max(first, from), to), min(max(last, from), to)
	return strings.Repeat("~", first-from) + strings.Repeat("^", last-first) + strings.Repeat("~", to-last)
}

func (l listing) carets(p pointer, shift, visible int) {
	from, to := p.columns()
	from, to = max(from-shift, 0), min(to-shift, visible)
	if to <= from {
		l.remark(p)
		return
	}
	carets := l.margin() + spaces(from) + l.paint(p.style, p.underline(from+shift, to+shift))
	room := l.width - plain.Width(carets) - 1
	if need := plain.Width(p.remark); need > 0 && (need <= room || room >= l.width/2 && need <= 2*room && plain.LongestWord(p.remark) <= room) {
		l.hang(carets+" ", l.margin()+spaces(to+1), p.style, p.remark)
		return
	}
	l.line(carets)
	l.remarkAt(from, p)
}

func (l listing) remark(p pointer) { l.remarkAt(0, p) }

// remarkAt starts a remark as near to a column of the source as its length allows.
func (l listing) remarkAt(column int, p pointer) {
	if p.remark == "" {
		return
	}
	room := l.width - plain.Width(l.margin())
	indent := l.margin() + spaces(min(column, room-plain.Width(p.remark)))
	if plain.LongestWord(p.remark) > room {
		indent = l.indent + "  " // Better under the file names than to split an address.
	}
	l.hang(indent, indent, p.style, p.remark)
}
