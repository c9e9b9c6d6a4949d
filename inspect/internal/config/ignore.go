package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

var ignoreComment = lazy.Compile(`(?:#|//)\s*tftrace:ignore\s+([a-z_]+(?:\s*,\s*[a-z_]+)*)`)

// Accepts reports whether a tftrace:ignore comment on the line of r, or in the
// comment lines just above it, names kind.
func (t *Tree) Accepts(r hcl.Range, kind string) bool {
	file := t.files[r.Filename]
	for line := r.Start.Line; file != nil && line > 0; line-- {
		text := strings.TrimSpace(file.Line(line))
		if line < r.Start.Line && !strings.HasPrefix(text, "#") && !strings.HasPrefix(text, "//") {
			break
		}
		if slices.Contains(ignoredKinds(text), kind) {
			return true
		}
	}
	return false
}

func ignoredKinds(line string) []string {
	match := ignoreComment.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	return strings.Fields(strings.ReplaceAll(match[1], ",", " "))
}
