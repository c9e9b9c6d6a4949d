package remedy

import (
	_ "embed"
	"encoding/json"
	"sync"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// factsJSON holds what rules know of particular resource types, so that
// they can learn more without code. docs/fixes.md describes it.
//
//go:embed facts.json
var factsJSON []byte

type resourceFacts struct {
	// ARN has {partition}, {region}, {account}, {argument} and {argument|default} in it.
	ARN string `json:"arn"`
	// Echoes maps a computed attribute to the argument that it always equals.
	Echoes map[string]string `json:"echoes"`
	// Attachments maps an argument or block to the resource type that can set it instead.
	Attachments map[string]string `json:"attachments"`
}

var facts = sync.OnceValue(func() (table map[string]resourceFacts) {
	if err := json.Unmarshal(factsJSON, &table); err != nil {
		panic(err)
	}
	return table
})

func factsOf(resource addr.Symbol) resourceFacts {
	if resource.Kind != addr.Managed {
		return resourceFacts{}
	}
	return facts()[resource.Type]
}

// EchoedArgument returns the argument that a computed attribute always equals, or "".
func EchoedArgument(resource addr.Symbol, attribute string) string {
	return factsOf(resource).Echoes[attribute]
}
