package terraform

import (
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

// Role says which step of an object's work a graph node stands for.
type Role uint8

// The roles of nodes.
const (
	Plain          Role = iota // the object itself
	Expand                     // the object before count and for_each, or a named value in every module instance
	Close                      // the end of everything in a module, or of a provider's use
	Destroy                    // the destruction of an instance
	DestroyDeposed             // the destruction of an instance that was replaced create-first
	Validation                 // a variable's validation rules
	Orphan                     // an instance in state that the configuration no longer has
	Other                      // anything else; Addr is set if the name begins with an address
)

// Node is a vertex of Terraform's graph.
type Node struct {
	Addr           addr.Instance
	Role           Role
	ProviderSource string // for a provider, whose Addr has the source's last part as Type
	Name           string // as printed
}

var (
	suffixPattern = lazy.Compile(`^(.*) \(([^()"]*)\)$`)
	// OpenTofu's providers can have instances.
	providerPattern = lazy.Compile(`^(?:(module\..*)\.)?provider\["([^"]+)"\](?:\.([\pL\pN_-]+)(?:\[.*\])?)?$`)
)

// ParseNode reads a node's name. One that it cannot read has the role Other.
func ParseNode(name string) Node {
	node := Node{Name: name}
	text := strings.TrimPrefix(name, "[root] ")
	if match := suffixPattern.FindStringSubmatch(text); match != nil {
		text = match[1]
		node.Role = parseRole(match[2])
	}
	var ok bool
	if match := providerPattern.FindStringSubmatch(text); match != nil {
		node.ProviderSource = match[2]
		node.Addr, ok = providerAddress(match[1], match[2], match[3])
	} else {
		instance, err := addr.ParseInstance(text)
		node.Addr, ok = instance, err == nil
	}
	if !ok {
		return Node{Name: name, Role: Other}
	}
	return node
}

func parseRole(suffix string) Role {
	switch {
	case suffix == "expand", strings.HasPrefix(suffix, "expand, "):
		return Expand
	case suffix == "close":
		return Close
	case suffix == "destroy":
		return Destroy
	case strings.HasPrefix(suffix, "destroy deposed "), strings.HasPrefix(suffix, "deposed "):
		return DestroyDeposed
	case suffix == "validation":
		return Validation
	case suffix == "orphan":
		return Orphan
	default:
		return Other
	}
}

func providerAddress(module, source, alias string) (addr.Instance, bool) {
	var in addr.ModuleInstance
	if module != "" {
		call, err := addr.ParseInstance(module)
		if err != nil || call.Kind != addr.Call {
			return addr.Instance{}, false
		}
		in = call.Callee()
	}
	symbol := addr.Symbol{Kind: addr.Provider, Type: source[strings.LastIndexByte(source, '/')+1:], Name: alias}
	return in.Instance(symbol, addr.NoKey), true
}

// CycleNodes returns the nodes that a cycle's message names, and false for any
// other message. They are a strongly connected component, not a path.
func CycleNodes(summary string) ([]Node, bool) {
	list, ok := strings.CutPrefix(strings.TrimSpace(summary), "Cycle:")
	if !ok {
		return nil, false
	}
	var nodes []Node
	for line := range strings.Lines(list) {
		for _, piece := range splitNames(line) {
			if name := strings.TrimSpace(piece); name != "" {
				nodes = append(nodes, ParseNode(name))
			}
		}
	}
	return nodes, len(nodes) > 0
}

// splitNames splits at the commas that are outside keys and suffixes.
func splitNames(line string) []string {
	var names []string
	var inKey, inSuffix bool
	start := 0
	for i := 0; i < len(line); i++ {
		c := line[i]
		switch {
		case inKey && c == '\\':
			i++
		case c == '"':
			inKey = !inKey
		case inKey:
		case c == '(' || c == ')':
			inSuffix = c == '('
		case c == ',' && !inSuffix:
			names = append(names, line[start:i])
			start = i + 1
		}
	}
	return append(names, line[start:])
}
