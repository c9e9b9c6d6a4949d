// Package prose joins names into a phrase, for reports and error messages alike, and finds words in a text.
package prose

import (
	"fmt"
	"slices"
	"strings"
)

// List joins names, giving at most limit of them.
func List(names []string, limit int) string {
	n := len(names)
	switch {
	case n == 0:
		return ""
	case n == 1:
		return names[0]
	case n > limit:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:limit-1], ", "), n-limit+1)
	default:
		return strings.Join(names[:n-1], ", ") + " and " + names[n-1]
	}
}

// Names returns how each item is written.
func Names[T fmt.Stringer](items []T) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = item.String()
	}
	return names
}

// ContainsAny reports whether one of the words is within text.
func ContainsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
