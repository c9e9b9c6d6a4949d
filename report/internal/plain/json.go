package plain

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
)

const indentation = "  "

// JSON returns indented JSON that is safe to print in a job's log.
func JSON[T any](value T) (string, error) {
	text, err := NewEncoder[T](0).Encode(&value)
	return string(text) + "\n", err
}

// Encoder gives the JSON of values that stand at one depth within another.
type Encoder[T any] struct{ options json.Options }

// NewEncoder counts depth in levels of indentation.
func NewEncoder[T any](depth int) Encoder[T] {
	return Encoder[T]{json.JoinOptions(jsonv1.DefaultOptionsV1(), jsontext.EscapeForHTML(false),
		jsontext.WithIndent(indentation), jsontext.WithIndentPrefix(strings.Repeat(indentation, depth)))}
}

// Encode does not indent the first line, or end the last.
func (e Encoder[T]) Encode(value *T) ([]byte, error) {
	text, err := json.Marshal(value, e.options)
	if err != nil {
		return nil, fmt.Errorf("encoding the report: %w", err)
	}
	return disarmed(text), nil
}

// appendString is Encode for a string.
func appendString(text []byte, s string) []byte {
	quoted, _ := jsontext.AppendQuote(text, s) // What is not UTF-8 is replaced.
	return disarmed(quoted)
}

func disarmed(text []byte) []byte {
	if isInert(text) {
		return text
	}
	return []byte(DisarmJSON(string(text)))
}

// isInert quickly tells most JSON that needs no disarming: an encoder has escaped all else that is ASCII.
func isInert(text []byte) bool {
	for _, c := range text {
		if c >= unicode.MaxASCII {
			return false
		}
	}
	return !bytes.Contains(text, []byte("##"))
}

// DisarmJSON escapes what an encoder leaves for a terminal or a CI runner to
// act on. All of it can only be inside strings, so the value does not change.
func DisarmJSON(s string) string {
	s = strings.ReplaceAll(s, "##[", `#\u0023[`)
	s = strings.ReplaceAll(s, "##vso[", `#\u0023vso[`)
	return escape(s, "\n") // Its \u escapes are JSON's too.
}
