package eval

import (
	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// binding is an iterator symbol, each, count or a template variable.
type binding struct {
	name  string
	value trace.Value
	// attributes stand for an object, such as each, that is seldom wanted whole and is dear to build.
	attributes []boundAttribute
	outer      *binding
}

type boundAttribute struct {
	name  string
	value trace.Value
}

func (s *scope) bind(name string, value trace.Value) *scope {
	inner := *s
	inner.bound = &binding{name: name, value: value, outer: s.bound}
	return &inner
}

func (s *scope) bindObject(name string, attributes ...boundAttribute) *scope {
	inner := s.bind(name, trace.Value{})
	inner.bound.attributes = attributes
	return inner
}

// bindItem binds name to an object with the key and value of item.
func (s *scope) bindItem(name string, item trace.Item) *scope {
	return s.bindObject(name, boundAttribute{"key", item.Key}, boundAttribute{"value", item.Value})
}

// lookup returns nil for a name that is not bound.
func (s *scope) lookup(name string) *binding {
	b := s.bound
	for b != nil && b.name != name {
		b = b.outer
	}
	return b
}

func (s *scope) binds(name string) bool { return s.lookup(name) != nil }

// read returns the value that a path below the name starts from, and the rest of the path.
func (b *binding) read(path addr.Path) (trace.Value, addr.Path) {
	if b.attributes == nil {
		return b.value, path
	}
	for _, attribute := range b.attributes {
		if len(path) > 0 && path[0] == addr.StringKey(attribute.name) {
			return attribute.value, path[1:]
		}
	}
	fields := map[string]trace.Value{}
	for _, attribute := range b.attributes {
		fields[attribute.name] = attribute.value
	}
	return trace.Object(fields), path
}
