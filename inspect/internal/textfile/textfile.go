// Package textfile reads users' files as text, however their editor or shell saved them.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader yields r as UTF-8 without a byte order mark.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// TooLargeError reports input past a stated limit.
type TooLargeError struct {
	Name  string
	Limit int64
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%s is larger than the limit of %d MiB", e.Name, e.Limit>>20)
}

// Read returns the text of the file at path, which may hold at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadOpen(file, path, limit)
}

// ReadOpen is Read for a file that is already open.
func ReadOpen(file fs.File, path string, limit int64) ([]byte, error) {
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	if size > limit {
		return nil, &TooLargeError{path, limit}
	}
	return readInto(bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead)), file, path, limit)
}

// ReadAll is Read for a stream, which errors call name.
func ReadAll(r io.Reader, name string, limit int64) ([]byte, error) {
	return readInto(&bytes.Buffer{}, r, name, limit)
}

func readInto(text *bytes.Buffer, r io.Reader, name string, limit int64) ([]byte, error) {
	size, err := text.ReadFrom(io.LimitReader(NewReader(r), limit+1))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	if size > limit {
		return nil, &TooLargeError{name, limit}
	}
	return text.Bytes(), nil
}
