// Package keys folds addresses that differ only in their instance keys.
//
// It works on display strings, since a saved report holds nothing else, and
// accepts any text.
package keys

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxListed is how many keys or ranges fit between one pair of brackets.
const maxListed = 4

// split returns the keys of s, without their brackets, and the text around them.
func split(s string) (text, keys []string) {
	start := 0
	for i := 0; i < len(s); i++ {
		if s[i] != '[' {
			continue
		}
		end := closing(s, i)
		if end < 0 {
			break
		}
		text, keys = append(text, s[start:i]), append(keys, s[i+1:end])
		start, i = end+1, end
	}
	return append(text, s[start:]), keys
}

// closing finds the bracket that closes the one at open, or returns -1.
func closing(s string, open int) int {
	quoted := false
	for i := open + 1; i < len(s); i++ {
		switch {
		case quoted && s[i] == '\\':
			i++
		case s[i] == '"':
			quoted = !quoted
		case !quoted && s[i] == ']':
			return i
		}
	}
	return -1
}

// Strip removes every key, with its brackets, from s.
func Strip(s string) string {
	if !strings.Contains(s, "[") {
		return s
	}
	text, _ := split(s)
	return strings.Join(text, "")
}

// Abridge writes [*] for each list of keys that Fold has made. A single key or range stays.
func Abridge(s string) string {
	text, keys := split(s)
	var b strings.Builder
	for i, key := range keys {
		if _, err := strconv.Unquote(key); err != nil && strings.Contains(key, ",") {
			key = "*"
		}
		fmt.Fprintf(&b, "%s[%s]", text[i], key)
	}
	return b.String() + text[len(text)-1]
}

// Fold writes addresses that Strip makes equal as one, such as a.b[0..2].id.
// The result is exact if it names every address and no other. Fold needs at
// least one address.
func Fold(addresses []string) (folded string, exact bool) {
	if len(addresses) == 1 {
		return addresses[0], true
	}
	text, first := split(addresses[0])
	columns := make([][]string, len(first))
	for _, address := range addresses {
		otherText, keys := split(address)
		if !slices.Equal(text, otherText) {
			return Strip(address), false
		}
		for i, key := range keys {
			columns[i] = append(columns[i], key)
		}
	}
	var b strings.Builder
	exact, combinations, wanted := true, 1, len(distinct(addresses))
	for i, column := range columns {
		column = distinct(column)
		combinations = min(combinations*len(column), wanted+1)
		listed := ranges(column)
		if len(listed) > maxListed {
			listed, exact = []string{"*"}, false
		}
		fmt.Fprintf(&b, "%s[%s]", text[i], strings.Join(listed, ","))
	}
	return b.String() + text[len(text)-1], exact && combinations == wanted
}

// List is Fold when that is exact, and otherwise the addresses themselves.
func List(addresses []string) []string {
	if folded, exact := Fold(addresses); exact {
		return []string{folded}
	}
	return distinct(addresses)
}

func distinct(items []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// ranges joins runs of consecutive numbers. Other keys are returned as they are.
func ranges(keys []string) []string {
	numbers := make([]int, len(keys))
	for i, key := range keys {
		n, err := strconv.Atoi(key)
		if err != nil {
			return keys
		}
		numbers[i] = n
	}
	slices.Sort(numbers)
	var runs []string
	for i := 0; i < len(numbers); i++ {
		first := numbers[i]
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		run := strconv.Itoa(first)
		if numbers[i] != first {
			run += ".." + strconv.Itoa(numbers[i])
		}
		runs = append(runs, run)
	}
	return runs
}
