package config

import (
	"bytes"
	"path"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/inspect/internal/credential"
)

// File is a source file or template. Variable files are never Files, which is
// what keeps them out of excerpts.
type File struct {
	Name string
	Text []byte
	// Body is nil for a template.
	Body *hclsyntax.Body

	broken bool
	// Forks of a tree share the file, and may ask for lines at once.
	findLines  sync.Once
	lineStarts []int

	// scan gives the secrets that the file's own syntax shows, and markSecrets adds to found those that it does not.
	scan        func() findings
	markSecrets func()
	found       findings
	// secrets are complete once searched is set.
	secrets  []credential.Span
	searched bool
}

// File returns the file called name, or nil.
func (t *Tree) File(name string) *File { return t.files[name] }

// FilesOf lists the configuration files of a module.
func (t *Tree) FilesOf(m *Module) []*File {
	var files []*File
	if dir := t.directories[m.Dir]; dir != nil {
		for _, file := range dir.files {
			files = append(files, file.open())
		}
	}
	return files
}

// IsBroken reports whether the file has a syntax error.
func (f *File) IsBroken() bool { return f.broken }

// IsOverride reports whether the file amends the blocks of others.
func (f *File) IsOverride() bool { return isOverride(path.Base(f.Name)) }

// Source returns the text of a range, unmasked: it is for patches, not reports.
func (t *Tree) Source(r hcl.Range) string {
	if file := t.files[r.Filename]; file != nil {
		return string(r.SliceBytes(file.Text))
	}
	return ""
}

// IsJSON reports whether the file uses JSON syntax.
func (f *File) IsJSON() bool { return isJSON(f.Name) }

func isJSON(name string) bool { return strings.HasSuffix(name, ".json") }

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
		file := &File{Name: name, Text: text}
		file.scan = func() findings { return scanFile(file, expr) }
		t.files[name] = file
	}
	return expr, nil
}

// LineBounds returns the byte offsets of a line, without its ending.
func (f *File) LineBounds(line int) (start, end int, ok bool) {
	f.findLines.Do(func() {
		offset := 0
		for text := range bytes.Lines(f.Text) {
			f.lineStarts = append(f.lineStarts, offset)
			offset += len(text)
		}
		f.lineStarts = append(f.lineStarts, offset)
	})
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
