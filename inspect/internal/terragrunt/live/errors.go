package live

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tftrace/tftrace/inspect/internal/diag"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/overlay"
)

var (
	listStart = lazy.Compile(`^.*errors? occurred:\s*\* `)
	// placed is how HCL writes an error on one line.
	placed = lazy.Compile(`(?s)^(.+?\.hcl(?:\.json)?):(\d+),[\d,-]+: (.*?); (.*)$`)
	// inCache is where a command failed, which is no place that people edit.
	inCache = lazy.Compile(`(?m)^(Failed to execute ".*") in .*$`)
	// failedInit starts the error that quotes all that Terraform said.
	failedInit = lazy.Compile(`^Failed to execute "\S*(terraform|tofu)(\.exe)? init\b`)
)

// splitErrors takes Terragrunt's list of errors apart.
func splitErrors(text string) []string {
	start := listStart.FindString(text)
	if start == "" {
		return []string{strings.TrimSpace(text)}
	}
	items := strings.Split(text[len(start):], "\n\n* ")
	for i, item := range items {
		items[i] = strings.TrimSpace(strings.ReplaceAll(item, "\n  ", "\n"))
	}
	return items
}

// diagnose types one of Terragrunt's errors about the unit in dir. Its own files are named from there.
func diagnose(dir, text string) []diag.Error {
	if failedInit.MatchString(text) {
		said, _, _ := strings.Cut(text, "\nexit status ")
		if errors := diag.ParseText(said); len(errors) > 0 {
			return errors
		}
	}
	const prefix = "Terragrunt failed: "
	if found := placed.FindStringSubmatch(text); found != nil && filepath.IsAbs(found[1]) {
		file, _ := filepath.Rel(dir, overlay.RealPath(found[1])) // Both are absolute.
		line, _ := strconv.Atoi(found[2])
		return []diag.Error{{Summary: prefix + found[3], Detail: found[4], File: filepath.ToSlash(file), Line: line}}
	}
	summary, detail, _ := strings.Cut(inCache.ReplaceAllString(text, "$1"), "\n")
	return []diag.Error{{Summary: prefix + summary, Detail: strings.TrimSpace(detail)}}
}

var failedCommand = lazy.Compile(`(?s)^Terragrunt failed: Failed to execute "(.*?)"(?:\n|$| in )`)

// FailedCommand is the command that an error says could not be run or did not succeed, or is empty.
func FailedCommand(e diag.Error) string {
	if found := failedCommand.FindStringSubmatch(e.Summary + "\n" + e.Detail); found != nil {
		return found[1]
	}
	return ""
}
