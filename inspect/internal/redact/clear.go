package redact

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tftrace/tftrace/inspect/internal/credential"
	"github.com/tftrace/tftrace/report"
)

// Clear applies Text to every exported string that a result holds, so that no field can be forgotten.
func Clear[T any](g *Gate, result *T) {
	s := sieve{credentials: g.credentials()}
	s.sift(reflect.ValueOf(result))
	for _, suspect := range s.suspects {
		// Results may share what has no secret.
		if text := g.Text(suspect.String()); text != suspect.String() {
			suspect.SetString(text)
		}
	}
}

// sieve finds the few strings that Text may change. It only reads, so that two can work at once.
type sieve struct {
	credentials []string
	suspects    []reflect.Value
}

func (s *sieve) sift(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		if text := value.String(); text != "" && s.isSuspect(text) {
			s.suspects = append(s.suspects, value)
		}
	case reflect.Pointer:
		s.sift(value.Elem())
	case reflect.Slice:
		s.siftElements(value, 0, value.Len())
	case reflect.Struct:
		// An excerpt is masked source, and its offsets must hold.
		if value.Type() == reflect.TypeFor[report.Location]() {
			return
		}
		for i := range value.NumField() {
			if field := value.Field(i); field.CanSet() {
				s.sift(field)
			}
		}
	}
}

func (s *sieve) siftElements(list reflect.Value, from, to int) {
	const many = 1024
	if to-from < many {
		for i := from; i < to; i++ {
			s.sift(list.Index(i))
		}
		return
	}
	middle := (from + to) / 2
	latter := &sieve{credentials: s.credentials}
	var beside sync.WaitGroup
	beside.Go(func() { latter.siftElements(list, middle, to) })
	s.siftElements(list, from, middle)
	beside.Wait()
	s.suspects = append(s.suspects, latter.suspects...)
}

func (s *sieve) isSuspect(text string) bool {
	isIn := func(secret string) bool { return strings.Contains(text, secret) }
	return credential.InURLs(text) != nil || slices.ContainsFunc(s.credentials, isIn)
}
