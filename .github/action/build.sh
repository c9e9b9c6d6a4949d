#!/usr/bin/env bash
# Builds tftrace from the action's own checkout, for this and later steps.
set -euo pipefail

bin="$RUNNER_TEMP/tftrace-bin"
mkdir -p "$bin"
cd "$GITHUB_ACTION_PATH"

# The job's Go settings are meant for its own code.
unset GOFLAGS GOOS GOARCH
GOWORK=off go build -buildvcs=false -o "$bin/" ./cmd/tftrace

echo "$bin" >>"$GITHUB_PATH"
echo "tftrace=$bin/tftrace" >>"$GITHUB_OUTPUT"
