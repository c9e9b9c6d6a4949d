package plain_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report/internal/plain"
)

func TestLongJSONIsDisarmedThroughout(t *testing.T) {
	t.Parallel()
	var texts []string
	for i := range 3000 {
		texts = append(texts, strings.Repeat("x", i%97)+[]string{"##[a]", "##vso[b]", "\u202e\x7f", "<é>", ""}[i%5])
	}
	var whole strings.Builder
	encoder := json.NewEncoder(&whole)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(texts); err != nil {
		t.Fatal(err)
	}
	got, err := plain.JSON(texts)
	if err != nil {
		t.Fatal(err)
	}
	if got != plain.DisarmJSON(whole.String()) {
		t.Errorf("it differs from encoding/json's, disarmed:\n%s", got[:400])
	}
}
