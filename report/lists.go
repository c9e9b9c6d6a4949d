package report

import (
	"math"
	"slices"
)

// mapped applies f to each item. The result is never nil.
func mapped[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

func orEmpty[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func nonEmpty(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(s string) bool { return s == "" })
}

// grouped gathers items that have equal keys, in order of first appearance.
func grouped[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := index[k]
		if !ok {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// unique keeps the first of the items that have equal keys.
func unique[T any, K comparable](items []T, key func(T) K) []T {
	return mapped(grouped(items, key), func(group []T) T { return group[0] })
}

func itself[T any](item T) T { return item }

// detail says how much of a long list a reader is shown.
type detail bool

const (
	brief detail = false
	full  detail = true
)

func (d detail) limit(n int) int {
	if d == full {
		return math.MaxInt
	}
	return n
}

// capped splits items into the first limit and the number left over.
func capped[T any](items []T, limit int) (shown []T, hidden int) {
	if len(items) <= limit {
		return items, 0
	}
	return items[:limit], len(items) - limit
}
