package worker_test

import (
	"os/exec"
	"testing"

	"github.com/tftrace/tftrace/cmd/tftrace/internal/worker"
)

func TestOnlyAStopSignalIsAnInterrupt(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]bool{"kill -TERM $$": true, "kill -KILL $$": false, "exit 2": false} {
		cmd := exec.CommandContext(t.Context(), "sh", "-c", script)
		if err := cmd.Run(); cmd.ProcessState == nil {
			t.Fatal(err)
		}
		if got := worker.WasInterrupted(cmd.ProcessState); got != want {
			t.Errorf("%s: got %t", script, got)
		}
	}
}
