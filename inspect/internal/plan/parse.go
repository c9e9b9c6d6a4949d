package plan

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/go-version"

	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// MaxSize is the largest plan file that is read.
const MaxSize = 1 << 30

const (
	howToSave = "save a plan with `terraform plan -out=FILE`, " +
		"and give that file or the output of `terraform show -json FILE`"
	explainLog = "`tftrace explain --log`"
)

// HeadSize is how much of a file IsBinary needs.
const HeadSize = 4096

// IsBinary reports whether a file is a plan in Terraform's own format: a zip
// archive, an encrypted OpenTofu plan or a bookmark of a remote run.
func IsBinary(text []byte) bool {
	head := text[:min(len(text), HeadSize)]
	return bytes.HasPrefix(text, []byte("PK\x03\x04")) ||
		bytes.Contains(head, []byte(`"remote_plan_format"`)) || bytes.Contains(head, []byte(`"encrypted_data"`))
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
	doc, err := decode(skipChatter(text))
	if err != nil {
		return nil, err
	}
	p := New(doc.plan(), doc.Errored != nil && *doc.Errored)
	p.SaysIfErrored = doc.Errored != nil || doc.isRedacted() || !savesFailureUnmarked(p.Version)
	return p, nil
}

// savesFailureUnmarked reports whether a release saves a failed plan that looks like any other.
func savesFailureUnmarked(release string) bool {
	parsed, _ := version.NewVersion(release) // Without a version, the release counts as current.
	product := terraform.Product{Version: parsed}
	return product.Can(terraform.SaveFailedPlan) && !product.Can(terraform.RecordFailure)
}

func decode(text []byte) (*document, error) {
	if len(text) == 0 {
		return nil, errors.New("it is empty: " + howToSave)
	}
	if text[0] != '{' && !jsontext.Value(text).IsValid() {
		return nil, fmt.Errorf("it is not JSON. For Terraform's printed output use %s; otherwise %s",
			explainLog, howToSave)
	}
	doc, err := readDocument(text)
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("its JSON is cut short, as by an interrupted download or a log size limit: " + howToSave)
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("its JSON is damaged at byte %d: %s", syntax.ByteOffset+1, howToSave)
	case doc.Level.present:
		return nil, fmt.Errorf("it is the message stream of `terraform plan -json`, not a plan: give it to %s",
			explainLog)
	case doc.Lineage.present || doc.Values.present:
		return nil, errors.New("it is a state file, not a plan: " + howToSave)
	case doc.Findings.present:
		return nil, errors.New("it is a tftrace report, not a plan: give it to `tftrace render`")
	case doc.isRedacted():
		doc.FormatVersion = doc.PlanFormatVersion
	case doc.hasLaterFormat():
		return nil, fmt.Errorf("it has plan format version %q, and this tftrace reads 1.x: upgrade tftrace, or use %s",
			doc.FormatVersion, explainLog)
	case err != nil || !doc.looksLikePlan():
		return nil, errors.New("it is JSON, but not a Terraform plan: " + howToSave)
	}
	return doc, nil
}
