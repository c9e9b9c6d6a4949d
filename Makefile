SHELL := bash
WITH_TOOLS := . .tools/env.sh &&

# Terraform and its providers are Go programs that tests start by the thousand. This saves a sixth of their time.
GO_TEST := $(WITH_TOOLS) GOGC=400 go test

.PHONY: build tools demo test test-long golden record facts lint bench browser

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

test: browser
	.ci/tools terraform providers
	$(GO_TEST) -timeout 20m ./...

test-long: export TFTRACE_TEST_LONG := 1
test-long: browser
	@.ci/browser firefox
	.ci/tools terraform providers cloud-providers tofu old-terraform terragrunt goreleaser lint
	go mod download
	$(GO_TEST) -timeout 80m ./...
	$(GO_TEST) -race -run 'LargePlan|SharedWork|LongReport|ManyChanges|TestJSON' ./inspect/... ./report

golden:
	go test ./inspect -short -run TestRecordedCases -update

# CASE=NAME records one case, and not all.
record: export TFTRACE_TEST_LONG := 1
record:
	.ci/tools terraform providers cloud-providers
	$(GO_TEST) -timeout 20m ./fixtures -run 'TestRecordingsAreTrue/$(CASE)|TestRecorded' -record

# PROVIDERS=NAME plans the resource types of one provider, and not all.
PROVIDERS := aws azuread azurerm google helm kubernetes local null random time tls
facts:
	.ci/tools terraform providers cloud-providers
	$(WITH_TOOLS) go run ./inspect/internal/facts/probe -mirror .tools/plugins -out inspect/internal/facts/filled $(PROVIDERS)

lint:
	.ci/tools lint
	$(WITH_TOOLS) .ci/lint

bench:
	.ci/tools terraform providers
	$(WITH_TOOLS) go test -run '^$$' -bench . -benchmem -p 1 -timeout 45m ./...

browser:
	@.ci/browser
