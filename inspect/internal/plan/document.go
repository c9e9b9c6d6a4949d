package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	tfjson "github.com/hashicorp/terraform-json"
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
	Changes       []*tfjson.ResourceChange        `json:"resource_changes"`
	Drift         []*tfjson.ResourceChange        `json:"resource_drift"`
	Outputs       map[string]*tfjson.Change       `json:"output_changes"`
	Config        *tfjson.Config                  `json:"configuration"`
	Prior         struct {
		Values *tfjson.StateValues `json:"values"`
	} `json:"prior_state"`

	// These tell a plan from other files.
	PlannedValues     skipped `json:"planned_values"`
	Lineage           skipped `json:"lineage"`
	Values            skipped `json:"values"`
	Level             skipped `json:"@level"`
	Findings          skipped `json:"findings"`
	PlanFormatVersion string  `json:"plan_format_version"`
}

type skipped struct{ present bool }

func (s *skipped) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	s.present = true
	return decoder.SkipValue()
}

// readDocument reads the first value in text. It goes on past a member of the wrong type.
func readDocument(text []byte) (*document, error) {
	doc := &document{}
	// Only the legacy way of reporting errors allows the tags of tfjson's types.
	err := jsonv2.UnmarshalDecode(decoderOf(text), doc, jsonv1.ReportErrorsWithLegacySemantics(true),
		jsonv2.MatchCaseInsensitiveNames(true), jsonv2.WithUnmarshalers(jsonv2.UnmarshalFromFunc(readValue)))
	if err != nil {
		// That way does not tell a text that is cut short from a damaged one.
		err = cmp.Or(decoderOf(text).SkipValue(), err)
	}
	return doc, err
}

func decoderOf(text []byte) *jsontext.Decoder {
	lenient := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	return jsontext.NewDecoder(bytes.NewBuffer(text), lenient...)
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
		ResourceChanges:  d.Changes,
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
	return d.FormatVersion != "" && (d.PlannedValues.present || d.Changes != nil || d.Config != nil)
}
