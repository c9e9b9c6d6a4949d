package plan

import (
	"bytes"
	"encoding/json"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	tfjson "github.com/hashicorp/terraform-json"
	"golang.org/x/sync/errgroup"
)

// document has the parts of a tfjson.Plan that are used. That type's own decoder reads
// everything several times, the planned values too, which only repeat the changes.
type document struct {
	FormatVersion string                          `json:"format_version"`
	Version       string                          `json:"terraform_version"`
	Timestamp     string                          `json:"timestamp"`
	Complete      *bool                           `json:"complete"`
	Errored       *bool                           `json:"errored"`
	Variables     map[string]*tfjson.PlanVariable `json:"variables"`
	Drift         []*tfjson.ResourceChange        `json:"resource_drift"`
	Outputs       map[string]*tfjson.Change       `json:"output_changes"`
	Config        *tfjson.Config                  `json:"configuration"`
	Prior         struct {
		Values *tfjson.StateValues `json:"values"`
	} `json:"prior_state"`

	// These tell a plan from other files.
	Lineage           skipped `json:"lineage"`
	Values            skipped `json:"values"`
	Level             skipped `json:"@level"`
	Findings          skipped `json:"findings"`
	PlanFormatVersion string  `json:"plan_format_version"`

	// These come from the other pieces.
	changes    []*tfjson.ResourceChange
	hasChanges bool
}

type skipped struct{ present bool }

func (s *skipped) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	s.present = true
	return decoder.SkipValue()
}

// pieces are those of a document that can be decoded at the same time.
type pieces struct {
	Changes       []jsontext.Value `json:"resource_changes"`
	PlannedValues skipped          `json:"planned_values"`
	Rest          jsontext.Value   `json:",inline"`
}

// changesAtATime are enough to be worth a goroutine.
const changesAtATime = 64

var (
	lenient = jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true),
		jsonv2.MatchCaseInsensitiveNames(true))
	// Only the legacy way of reporting errors allows the tags of tfjson's types.
	forPieces = jsonv2.JoinOptions(lenient, jsonv1.ReportErrorsWithLegacySemantics(true),
		jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(readValue)))
)

// readDocument reads the first value in text. It goes on past most members of the wrong type.
func readDocument(text []byte) (*document, error) {
	doc := &document{}
	var split pieces
	if err := jsonv2.UnmarshalDecode(jsontext.NewDecoder(bytes.NewBuffer(text), lenient), &split); err != nil {
		return doc, err
	}
	var decoding errgroup.Group
	if split.Rest != nil {
		decoding.Go(func() error { return jsonv2.Unmarshal(split.Rest, doc, forPieces) })
	}
	changes := make([]*tfjson.ResourceChange, len(split.Changes))
	for from := 0; from < len(changes); from += changesAtATime {
		decoding.Go(func() error {
			for i := from; i < min(from+changesAtATime, len(changes)); i++ {
				if err := jsonv2.Unmarshal(split.Changes[i], &changes[i], forPieces); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err := decoding.Wait()
	doc.changes = changes
	doc.hasChanges = split.Changes != nil || split.PlannedValues.present
	return doc, err
}

// readValue keeps every digit of a number, which the library would round.
func readValue(decoder *jsontext.Decoder, value *jsonValue) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	switch token.Kind() {
	case '{':
		*value, err = readMembers(decoder)
	case '[':
		*value, err = readElements(decoder)
	case '"':
		*value = token.String()
	case '0':
		*value = json.Number(token.String())
	case 't', 'f':
		*value = token.Bool()
	}
	return err
}

func readMembers(decoder *jsontext.Decoder) (map[string]jsonValue, error) {
	members := map[string]jsonValue{}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return members, err
		}
		name := token.String()
		var member jsonValue
		if err := readValue(decoder, &member); err != nil {
			return nil, err
		}
		members[name] = member
	}
}

func readElements(decoder *jsontext.Decoder) ([]jsonValue, error) {
	elements := []jsonValue{}
	for decoder.PeekKind() != ']' {
		var element jsonValue
		if err := readValue(decoder, &element); err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	_, err := decoder.ReadToken()
	return elements, err
}

func (d *document) plan() *tfjson.Plan {
	return &tfjson.Plan{
		TerraformVersion: d.Version,
		Timestamp:        d.Timestamp,
		Complete:         d.Complete,
		Variables:        d.Variables,
		ResourceChanges:  d.changes,
		ResourceDrift:    d.Drift,
		OutputChanges:    d.Outputs,
		Config:           d.Config,
		PriorState:       &tfjson.State{Values: d.Prior.Values},
	}
}

// isRedacted recognises HCP Terraform's JSON, which lacks the state and variables, but has the changes.
func (d *document) isRedacted() bool { return d.PlanFormatVersion != "" }

func (d *document) hasLaterFormat() bool {
	readable := strings.HasPrefix(d.FormatVersion, "0.") || strings.HasPrefix(d.FormatVersion, "1.")
	return d.FormatVersion != "" && !readable
}

func (d *document) looksLikePlan() bool {
	return d.FormatVersion != "" && (d.hasChanges || d.Config != nil)
}
