package trace

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// heap is a collection whose layout is partly unknown.
type heap struct {
	shape Shape
	items []Item
	at    map[addr.Key]int
	taint [Whole + 1]verdict
}

// Collect builds a collection to put behind a Veil. A sequence is renumbered
// as far as its first loose item. In a mapping, a later item replaces an
// earlier one with the same key.
func Collect(shape Shape, items []Item) Value {
	// Nobody can tell where a generated key sorts.
	exact := shape != Sequence || len(items) == 1 || !slices.ContainsFunc(items, Item.hasTokenKey)
	if exact && !slices.ContainsFunc(items, Item.IsUnsure) {
		return solid(shape, items)
	}
	h := &heap{shape: shape, at: map[addr.Key]int{}}
	// The items before this position have been put in doubt.
	doubted := 0
	for position, item := range items {
		exact = exact && !item.IsUnsure()
		item = h.rekey(item, exact)
		if shape == Mapping && item.At == addr.NoKey && (item.Doubtful || item.Key.Tainted()) {
			// For all we know, it has the key of any other item.
			item.Value = item.Value.DoubtIf(position < len(items)-1)
			for ; doubted < len(h.items); doubted++ {
				h.items[doubted].Value = h.items[doubted].Value.Doubt()
			}
		}
		placed := h.put(item)
		doubted = min(doubted, placed)
	}
	return Value{Value: cty.DynamicVal, why: h}
}

func (item Item) hasTokenKey() bool { return isToken(item.At) }

// rekey gives the next item the key that it has in h. Exact says that every place so far can be told.
func (h *heap) rekey(item Item, exact bool) Item {
	switch {
	case h.shape == Sequence && exact:
		item.At = addr.IntKey(len(h.items))
		item.Key = Plain(item.At.Value())
	case h.shape == Sequence:
		item.At = addr.NoKey
		item.Key = blameless()
	case item.At != addr.NoKey:
		item.At = addr.StringKey(item.At.Name())
	}
	return item
}

// put adds an item, or replaces the one with its key, and returns its position.
func (h *heap) put(item Item) int {
	position, taken := h.at[item.At]
	if !taken || item.At == addr.NoKey {
		h.at[item.At] = len(h.items)
		h.items = append(h.items, item)
		return len(h.items) - 1
	}
	if item.Doubtful {
		earlier := h.items[position]
		item.Value = OneOf(earlier.Value, item.Value)
		item.Doubtful = earlier.Doubtful
	}
	h.items[position] = item
	return position
}

// solid is the tuple or object of items whose layout is known.
func solid(shape Shape, items []Item) Value {
	if shape == Sequence {
		return Tuple(ValuesOf(items))
	}
	fields := make(map[string]Value, len(items))
	for _, item := range items {
		fields[item.At.Name()] = item.Value
	}
	return Object(fields)
}

func (h *heap) needs(_ Value, demand Demand) []Need {
	if demand != Whole {
		return nil
	}
	return Wholly(ValuesOf(h.items)...)
}

func (h *heap) element(_ Value, key addr.Key) Value {
	if h.shape == Mapping {
		key = addr.StringKey(key.Name())
	}
	// Whoever reads an element by its key presumes that it is there.
	if i, ok := h.at[key]; ok {
		return h.orOverriding(i)
	}
	var candidates []Value
	for _, item := range h.items {
		if item.At == addr.NoKey {
			candidates = append(candidates, item.Value.DoubtIf(item.Doubtful))
		}
	}
	if candidates == nil {
		return Missing()
	}
	return OneOf(candidates...)
}

// orOverriding is the item at position, or else a later one that may be there with the same key.
func (h *heap) orOverriding(position int) Value {
	found := h.items[position]
	if h.shape != Mapping || !found.Value.Doubted() {
		return found.Value
	}
	options := []Value{found.Value}
	for _, later := range h.items[position+1:] {
		key, known := addr.KeyOf(later.Key.Value)
		if later.At == addr.NoKey && later.Value.Explained() && (!known || key == found.At) {
			options = append(options, later.Value.Doubt())
		}
	}
	return OneOf(options...)
}
