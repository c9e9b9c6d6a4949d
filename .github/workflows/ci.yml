name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # Its wrapper is left on, as it is for most users.
      - uses: hashicorp/setup-terraform@v3
      - id: tftrace
        uses: ./
        continue-on-error: true
        with:
          path: fixtures/demo
          comment: false
      - name: The demo's failure is traced
        env:
          EXIT_CODE: ${{ steps.tftrace.outputs.exit-code }}
          REPORT: ${{ steps.tftrace.outputs.report }}
        run: |
          test "$EXIT_CODE" = 2
          jq --exit-status 'any(.findings[]; .kind != "other_error")' "$REPORT"
