package plain

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// Outline is the JSON of an object, cut open where some strings go, and then the elements of one of its lists.
// It lets a long list be written without being held, from parts that are encoded once.
type Outline struct {
	blanks        []blank
	before, after []byte
	// newline starts a line at the depth of the object's members.
	newline string
}

// blank is the place of a string.
type blank struct {
	before []byte
	// member is its position among those that the Outliner was given.
	member int
}

const placeholder = "?"

// Blank stands for a string in an object that is to be outlined. An empty one stays, since it may be left out.
func Blank(s string) string {
	if s == "" {
		return ""
	}
	return placeholder
}

// Outliner makes the outlines of objects that stand at one depth.
type Outliner[T any] struct {
	encoder Encoder[T]
	newline string
	// emptyList occurs once: no string holds a line break, and other members of its name are deeper.
	emptyList []byte
	blanks    []string
}

// NewOutliner cuts objects open at the members called blanks, which must come in that order, and then at list.
func NewOutliner[T any](depth int, list string, blanks ...string) Outliner[T] {
	newline := "\n" + strings.Repeat(indentation, depth+1)
	return Outliner[T]{NewEncoder[T](depth), newline, []byte(newline + `"` + list + `": []`), blanks}
}

// Outline encodes an object whose list is empty.
func (o Outliner[T]) Outline(object *T) (Outline, error) {
	text, err := o.encoder.Encode(object)
	if err != nil {
		return Outline{}, err
	}
	start := bytes.Index(text, o.emptyList)
	if start < 0 {
		return Outline{}, fmt.Errorf("encoding the report: it lacks %q", o.emptyList)
	}
	cut := start + len(o.emptyList) - len("]")
	outline := Outline{before: text[:cut], after: text[cut:], newline: o.newline}
	for i, name := range o.blanks {
		label := `"` + name + `": `
		if before, rest, ok := bytes.Cut(outline.before, []byte(label+`"`+placeholder+`"`)); ok {
			outline.blanks = append(outline.blanks, blank{slices.Concat(before, []byte(label)), i})
			outline.before = rest
		}
	}
	return outline, nil
}

// Start writes what precedes the first element, given a string for each of the Outliner's blanks.
func (o Outline) Start(w *bytes.Buffer, texts ...string) {
	for _, blank := range o.blanks {
		w.Write(blank.before)
		w.Write(appendString(w.AvailableBuffer(), texts[blank.member]))
	}
	w.Write(o.before)
}

// Next writes what precedes the element at an index, which is two levels deeper than the object.
func (o Outline) Next(w *bytes.Buffer, index int) {
	if index > 0 {
		w.WriteByte(',')
	}
	w.WriteString(o.newline)
	w.WriteString(indentation)
}

// End writes what follows the last of some number of elements.
func (o Outline) End(w *bytes.Buffer, count int) {
	if count > 0 {
		w.WriteString(o.newline)
	}
	w.Write(o.after)
}

// Fill writes all the elements of an outline that has been started, and ends it.
func Fill[T any](w *bytes.Buffer, outline Outline, elements []T, write func(*T) error) error {
	for i := range elements {
		outline.Next(w, i)
		if err := write(&elements[i]); err != nil {
			return err
		}
	}
	outline.End(w, len(elements))
	return nil
}
