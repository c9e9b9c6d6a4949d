SHELL := bash
WITH_TOOLS := . .tools/env.sh &&

.PHONY: build tools demo test lint bench browser

build:
	go build -o bin/ ./cmd/tftrace

tools:
	.ci/tools

# The demo's plan is meant to fail, which tftrace reports with status 2.
demo: build
	@.ci/tools terraform
	@$(WITH_TOOLS) scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
		cp -R fixtures/demo/. "$$scratch" && cd "$$scratch" && \
		{ "$(CURDIR)/bin/tftrace" plan; test $$? -eq 2; }

test: tools browser
	$(WITH_TOOLS) go test -timeout 80m ./...

lint:
	.ci/tools lint
	$(WITH_TOOLS) .ci/lint

bench:
	.ci/tools terraform providers
	$(WITH_TOOLS) go test -run '^$$' -bench . -benchmem -p 1 -timeout 45m ./...

browser:
	@.ci/browser
