package report

import "strconv"

// place is the location as file:line, or empty if there is none.
func (l *Location) place() string {
	switch {
	case l == nil:
		return ""
	case l.Line == 0:
		return l.File
	default:
		return l.File + ":" + strconv.Itoa(l.Line)
	}
}

func (l *Location) source() string {
	if l == nil || l.Excerpt == nil {
		return ""
	}
	return l.Excerpt.Text
}
