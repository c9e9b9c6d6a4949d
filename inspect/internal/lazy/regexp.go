package lazy

import (
	"regexp"
	"sync"
)

// Regexp has the methods of regexp.Regexp that are needed. Compiling those for logs and secrets
// would take a third of tftrace's time to start, and most runs need few of them.
type Regexp struct{ compiled func() *regexp.Regexp }

// Compile is regexp.MustCompile, put off. A mistake in the pattern panics at its first use.
func Compile(pattern string) *Regexp {
	return &Regexp{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

// MatchString is that of regexp.
func (r *Regexp) MatchString(text string) bool {
	return r.compiled().MatchString(text)
}

// FindString is that of regexp.
func (r *Regexp) FindString(text string) string {
	return r.compiled().FindString(text)
}

// FindStringIndex is that of regexp.
func (r *Regexp) FindStringIndex(text string) []int {
	return r.compiled().FindStringIndex(text)
}

// FindStringSubmatch is that of regexp.
func (r *Regexp) FindStringSubmatch(text string) []string {
	return r.compiled().FindStringSubmatch(text)
}

// FindStringSubmatchIndex is that of regexp.
func (r *Regexp) FindStringSubmatchIndex(text string) []int {
	return r.compiled().FindStringSubmatchIndex(text)
}

// FindAllString is that of regexp.
func (r *Regexp) FindAllString(text string, n int) []string {
	return r.compiled().FindAllString(text, n)
}

// FindAllStringIndex is that of regexp.
func (r *Regexp) FindAllStringIndex(text string, n int) [][]int {
	return r.compiled().FindAllStringIndex(text, n)
}

// FindAllStringSubmatch is that of regexp.
func (r *Regexp) FindAllStringSubmatch(text string, n int) [][]string {
	return r.compiled().FindAllStringSubmatch(text, n)
}

// FindAllStringSubmatchIndex is that of regexp.
func (r *Regexp) FindAllStringSubmatchIndex(text string, n int) [][]int {
	return r.compiled().FindAllStringSubmatchIndex(text, n)
}

// ReplaceAllString is that of regexp.
func (r *Regexp) ReplaceAllString(text, replacement string) string {
	return r.compiled().ReplaceAllString(text, replacement)
}

// Find is that of regexp.
func (r *Regexp) Find(text []byte) []byte {
	return r.compiled().Find(text)
}

// Split is that of regexp.
func (r *Regexp) Split(text string, n int) []string {
	return r.compiled().Split(text, n)
}
