package plain

import (
	"bytes"
	"fmt"
	"strings"
)

// Outline is the JSON of an object, cut open where the elements of one of its lists go.
// It lets a long list be written without being held, from parts that are encoded once.
type Outline struct {
	before, after []byte
	// newline starts a line at the depth of the object's members.
	newline string
}

// Outliner makes the outlines of objects that stand at one depth.
type Outliner[T any] struct {
	encoder Encoder[T]
	newline string
	// emptyList occurs once: no string holds a line break, and other members of its name are deeper.
	emptyList []byte
}

// NewOutliner cuts objects open at the member called list.
func NewOutliner[T any](depth int, list string) Outliner[T] {
	newline := "\n" + strings.Repeat(indentation, depth+1)
	return Outliner[T]{NewEncoder[T](depth), newline, []byte(newline + `"` + list + `": []`)}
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
	return Outline{before: text[:cut], after: text[cut:], newline: o.newline}, nil
}

// Start writes what precedes the first element.
func (o Outline) Start(w *bytes.Buffer) { w.Write(o.before) }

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

// Fill writes an outline with all its elements.
func Fill[T any](w *bytes.Buffer, outline Outline, elements []T, write func(*T) error) error {
	outline.Start(w)
	for i := range elements {
		outline.Next(w, i)
		if err := write(&elements[i]); err != nil {
			return err
		}
	}
	outline.End(w, len(elements))
	return nil
}
