package lazy

import "sync"

// Map works out each value once, however many goroutines ask. Its zero value is empty.
type Map[K comparable, V any] struct{ results sync.Map }

// Get returns the value for key, from the first compute that was given with it.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	value, _ := m.Try(key, func() (V, error) { return compute(), nil })
	return value
}

// Try is Get for work that may fail. It remembers a failure too.
func (m *Map[K, V]) Try(key K, compute func() (V, error)) (V, error) {
	once, _ := m.results.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (V, error))()
}
