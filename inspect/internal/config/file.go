package config

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/textfile"
)

// Limits on one file, far above real use.
const (
	MaxFileSize = 16 << 20
	MaxNesting  = 500
)

// File is a source file or template. Variable files are never Files, which is
// what keeps them out of excerpts.
type File struct {
	Name string
	Text []byte
	// Body is nil for a template.
	Body *hclsyntax.Body

	broken     bool
	searched   bool
	secrets    []hcl.Range
	lineStarts []int
}

// File returns the file called name, or nil.
func (t *Tree) File(name string) *File { return t.files[name] }

// Source returns the text of a range, unmasked: it is for patches, not reports.
func (t *Tree) Source(r hcl.Range) string {
	if file := t.files[r.Filename]; file != nil {
		return string(r.SliceBytes(file.Text))
	}
	return ""
}

// IsJSON reports whether the file uses JSON syntax.
func (f *File) IsJSON() bool { return strings.HasSuffix(f.Name, ".json") }

func (t *Tree) parse(name string) (*hclsyntax.Body, error) {
	text, err := readSource(t.Path(name))
	if err != nil {
		return nil, err
	}
	file := &File{Name: name, Text: text}
	var diags hcl.Diagnostics
	if file.IsJSON() {
		file.Body, diags = parseJSON(text, name)
	} else {
		var parsed *hcl.File
		parsed, diags = hclsyntax.ParseConfig(text, name, hcl.InitialPos)
		file.Body, _ = parsed.Body.(*hclsyntax.Body)
	}
	if file.broken = diags.HasErrors(); file.broken {
		// Later diagnostics are mostly echoes of the first.
		t.Problems = t.Problems.Append(diags[0])
	}
	t.files[name] = file
	return file.Body, nil
}

// Template parses text as a template. With a name, its lines can be quoted in reports.
func (t *Tree) Template(name string, text []byte) (hclsyntax.Expression, error) {
	if err := checkNesting(name, text); err != nil {
		return nil, err
	}
	expr, diags := hclsyntax.ParseTemplate(text, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	if name != "" && t.files[name] == nil {
		t.files[name] = &File{Name: name, Text: text}
	}
	return expr, nil
}

func readSource(path string) ([]byte, error) {
	text, err := textfile.Read(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return text, checkNesting(path, text)
}

// checkNesting guards HCL's recursive parser, whose stack overflow cannot be caught.
func checkNesting(name string, text []byte) error {
	depth, line := 0, 1
	for _, c := range text {
		switch c {
		case '\n':
			line++
		case '(', '[', '{':
			if depth++; depth > MaxNesting {
				return fmt.Errorf("%s:%d nests brackets deeper than the limit of %d", name, line, MaxNesting)
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return nil
}

// LineBounds returns the byte offsets of a line, without its ending.
func (f *File) LineBounds(line int) (start, end int, ok bool) {
	if f.lineStarts == nil {
		offset := 0
		for text := range bytes.Lines(f.Text) {
			f.lineStarts = append(f.lineStarts, offset)
			offset += len(text)
		}
		f.lineStarts = append(f.lineStarts, offset)
	}
	if line < 1 || line >= len(f.lineStarts) {
		return 0, 0, false
	}
	start = f.lineStarts[line-1]
	return start, start + len(bytes.TrimRight(f.Text[start:f.lineStarts[line]], "\r\n")), true
}

// Line returns one line, unmasked, or "" if there is none.
func (f *File) Line(line int) string {
	start, end, _ := f.LineBounds(line)
	return string(f.Text[start:end])
}

var ignoreComment = regexp.MustCompile(`(?:#|//)\s*tftrace:ignore\s+([a-z_]+(?:\s*,\s*[a-z_]+)*)`)

// Accepts reports whether a tftrace:ignore comment on the line of r, or in the
// comment lines just above it, names kind.
func (t *Tree) Accepts(r hcl.Range, kind string) bool {
	file := t.files[r.Filename]
	for line := r.Start.Line; file != nil && line > 0; line-- {
		text := strings.TrimSpace(file.Line(line))
		if line < r.Start.Line && !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "//") {
			break
		}
		if match := ignoreComment.FindStringSubmatch(text); match != nil &&
			slices.Contains(strings.Fields(strings.ReplaceAll(match[1], ",", " ")), kind) {
			return true
		}
	}
	return false
}
