package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// MaxSize is the largest plan file that is read.
const MaxSize = 1 << 30

const howToSave = "save a plan with `terraform plan -out=FILE`, and give that file or the output of `terraform show -json FILE`"

// IsBinary reports whether a file is a plan in Terraform's own format: a zip
// archive, an encrypted OpenTofu plan or a bookmark of a remote run.
func IsBinary(text []byte) bool {
	head := text[:min(len(text), 4096)]
	return bytes.HasPrefix(text, []byte("PK\x03\x04")) ||
		bytes.Contains(head, []byte(`"remote_plan_format"`)) || bytes.Contains(head, []byte(`"encrypted_data"`))
}

// fields has tfjson.Plan's fields without its decoder, which reads everything twice.
type fields tfjson.Plan

type skipped struct{ present bool }

func (s *skipped) UnmarshalJSON([]byte) error {
	s.present = true
	return nil
}

type document struct {
	fields
	PlannedValues skipped `json:"planned_values"`
	ResourceDrift skipped `json:"resource_drift"`
	Errored       *bool   `json:"errored"`

	// These tell other files from a plan.
	Lineage           skipped `json:"lineage"`
	Values            skipped `json:"values"`
	Level             skipped `json:"@level"`
	Findings          skipped `json:"findings"`
	PlanFormatVersion string  `json:"plan_format_version"`
}

// skipChatter drops the lines that wrappers such as setup-terraform and
// Terragrunt print before the plan. The decoder ignores those after it.
func skipChatter(text []byte) []byte {
	text = bytes.TrimSpace(text)
	if i := bytes.Index(text, []byte("\n{\"format_version\"")); i >= 0 && text[0] != '{' {
		return text[i+1:]
	}
	return text
}

// Parse reads a JSON plan, and says what else text is if it is not one.
func Parse(text []byte) (*Plan, error) {
	switch text = skipChatter(text); {
	case len(text) == 0:
		return nil, errors.New("it is empty: " + howToSave)
	case text[0] != '{' && !json.Valid(text):
		return nil, errors.New("it is not JSON. For Terraform's printed output use `tftrace explain --log`; otherwise " + howToSave)
	}
	var doc document
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var syntax *json.SyntaxError
	switch err := decoder.Decode(&doc); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("its JSON is cut short, as by an interrupted download or a log size limit: " + howToSave)
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("its JSON is damaged at byte %d: %s", syntax.Offset, howToSave)
	case doc.Level.present:
		return nil, errors.New("it is the message stream of `terraform plan -json`, not a plan: give it to `tftrace explain --log`")
	case doc.Lineage.present || doc.Values.present:
		return nil, errors.New("it is a state file, not a plan: " + howToSave)
	case doc.Findings.present:
		return nil, errors.New("it is a tftrace report, not a plan: give it to `tftrace render`")
	case doc.PlanFormatVersion != "":
		// HCP Terraform's redacted JSON lacks the state and variables, but has the changes.
		doc.FormatVersion = doc.PlanFormatVersion
	case doc.FormatVersion != "" && !strings.HasPrefix(doc.FormatVersion, "1.") && !strings.HasPrefix(doc.FormatVersion, "0."):
		return nil, fmt.Errorf("it has plan format version %q, and this tftrace reads 1.x: upgrade tftrace, or use `tftrace explain --log`", doc.FormatVersion)
	case err != nil || doc.FormatVersion == "" || !doc.PlannedValues.present && doc.ResourceChanges == nil && doc.Config == nil:
		return nil, errors.New("it is JSON, but not a Terraform plan: " + howToSave)
	}
	p := New((*tfjson.Plan)(&doc.fields), doc.Errored != nil && *doc.Errored)
	// Before 1.4 a failed plan was not saved at all.
	p.SaysIfErrored = doc.Errored != nil || doc.PlanFormatVersion != "" || !strings.HasPrefix(p.Version, "1.4.") && !strings.HasPrefix(p.Version, "1.5.")
	return p, nil
}

// StateInstances lists the resource instances in the output of `state pull`.
func StateInstances(state []byte) (map[addr.Instance]bool, error) {
	var doc struct {
		Resources []struct {
			Module, Type, Name string
			Mode               tfjson.ResourceMode
			Instances          []struct {
				Key jsonValue `json:"index_key"`
			}
		}
	}
	if len(bytes.TrimSpace(state)) > 0 {
		if err := json.Unmarshal(state, &doc); err != nil {
			return nil, errors.New("the state is not valid JSON")
		}
	}
	modules, instances := moduleIndex{known: map[string]addr.ModuleInstance{}}, map[addr.Instance]bool{}
	for _, r := range doc.Resources {
		for _, instance := range r.Instances {
			instances[modules.instance(r.Module, r.Mode, r.Type, r.Name, instance.Key)] = true
		}
	}
	return instances, nil
}
