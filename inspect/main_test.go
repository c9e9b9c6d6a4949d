package inspect_test

import (
	"os"
	"testing"

	"github.com/tftrace/tftrace/fixtures"
)

func TestMain(m *testing.M) {
	fixtures.Setup()
	// The developer's own schema cache must neither help a test nor be written to.
	cache, err := os.MkdirTemp("", "tftrace-cache")
	if err == nil {
		err = os.Setenv("TFTRACE_CACHE_DIR", cache)
	}
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	m.Run()
}
