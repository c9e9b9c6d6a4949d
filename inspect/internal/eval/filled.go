package eval

import (
	_ "embed"
	"encoding/json"
	"path"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// filledJSON lists the attributes that providers fill in while planning, which
// no schema shows. The first entry that matches counts.
//
//go:embed filled.json
var filledJSON []byte

type filledEntry struct {
	// Type is a pattern for resource types.
	Type       string   `json:"type"`
	Attributes []string `json:"attributes"`
	// Elements describes a set of objects that is only partly filled in.
	Elements *struct {
		// Arguments hold a string, or a collection of strings; each gives one object.
		Arguments []string `json:"one_for_each_of"`
		// Known is the attribute that takes that string.
		Known    string   `json:"known"`
		Computed []string `json:"computed"`
	} `json:"elements"`
}

var filledTable = sync.OnceValue(func() (table []filledEntry) {
	if err := json.Unmarshal(filledJSON, &table); err != nil {
		panic(err)
	}
	return table
})

func (p prediction) filledAtPlan(name string, ty cty.Type) (trace.Value, bool) {
	i := slices.IndexFunc(filledTable(), func(entry filledEntry) bool {
		matches, _ := path.Match(entry.Type, p.at.Type)
		return matches && slices.Contains(entry.Attributes, name)
	})
	if i < 0 || p.at.Kind != addr.Managed {
		return trace.Value{}, false
	}
	elements := filledTable()[i].Elements
	if elements == nil || p.fate != Created {
		return p.unseen(name, ty), true
	}
	b, seen := builder{shape: trace.Sequence}, map[addr.Key]bool{}
	for _, argument := range elements.Arguments {
		given := p.given(argument)
		items := []trace.Item{placed(given, false)}
		if given.IsNull() || given.Shape() == trace.Sequence {
			items = given.Items()
			b.depend(given)
		}
		for _, item := range items {
			b.depend(item.Value.DoubtIf(item.Doubtful))
			if key, known := addr.KeyOf(item.Value.Value); known && seen[key] {
				continue
			} else if known {
				seen[key] = true
			}
			fields := map[string]trace.Value{elements.Known: item.Value}
			for _, field := range elements.Computed {
				fields[field] = p.unset(name, cty.String)
			}
			item.Value = trace.Object(fields)
			b.items = append(b.items, item)
		}
	}
	return convertTo(b.build(), cty.Set(cty.DynamicPseudoType), nil, nil), true
}
