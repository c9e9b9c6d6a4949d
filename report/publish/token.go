package publish

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
)

// token reads the platform's token. A pasted secret often ends in a newline.
func token(platform Platform, getenv func(string) string) string {
	if platform == GitLab {
		return strings.TrimSpace(getenv("GITLAB_TOKEN"))
	}
	return strings.TrimSpace(cmp.Or(getenv("GITHUB_TOKEN"), getenv("GH_TOKEN")))
}

func (t Target) mask(text string) string {
	if t.Token == "" {
		return text
	}
	return strings.ReplaceAll(text, t.Token, "***")
}

// redact makes an error fit for a job's log. A server or proxy may echo the
// token, and a line break in its answer could start a workflow command.
func (t Target) redact(err error) error {
	words := strings.FieldsFunc(t.mask(err.Error()), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return &redactedError{text: strings.Join(words, " "), cause: err}
}

type redactedError struct {
	text  string
	cause error
}

func (e *redactedError) Error() string { return e.text }

// Is stands in for Unwrap, which would hand out the unredacted error.
func (e *redactedError) Is(target error) bool { return errors.Is(e.cause, target) }
