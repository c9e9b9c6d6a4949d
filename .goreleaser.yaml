version: 2
project_name: tftrace

before:
  hooks:
    - >-
      sh -c 'mkdir -p bin/completions &&
      for shell in bash fish powershell zsh; do
      go run ./cmd/tftrace completion $shell >bin/completions/tftrace.$shell || exit; done'

builds:
  - main: ./cmd/tftrace
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README*
      - docs
      - src: bin/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "0.0.0-{{ .ShortCommit }}"
