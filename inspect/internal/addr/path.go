package addr

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Path leads to a part of a value.
type Path []Key

// PathOf converts the steps of a traversal, as far as they are plain keys.
func PathOf(traversal hcl.Traversal) Path {
	path := make(Path, 0, len(traversal))
	for _, step := range traversal {
		key, ok := keyOfStep(step)
		if !ok {
			break
		}
		path = append(path, key)
	}
	return path
}

func keyOfStep(step hcl.Traverser) (Key, bool) {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return StringKey(step.Name), true
	case hcl.TraverseAttr:
		return StringKey(step.Name), true
	case hcl.TraverseIndex:
		return KeyOf(step.Key)
	default:
		return NoKey, false
	}
}

// With returns a longer copy of p.
func (p Path) With(key Key) Path { return append(slices.Clip(p), key) }

// String writes p as in ingress[0].tags["a/b"].
func (p Path) String() string { return strings.TrimPrefix(p.Suffix(), ".") }

// Suffix writes p so that it can follow an address.
func (p Path) Suffix() string {
	const usualLength = 24
	var b strings.Builder
	b.Grow(usualLength)
	for _, key := range p {
		if key.kind == stringKey && (isPlainName(key.text) || hclsyntax.ValidIdentifier(key.text)) {
			b.WriteByte('.')
			b.WriteString(key.text)
		} else {
			b.WriteString(key.String())
		}
	}
	return b.String()
}
