package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tftrace/tftrace/report"
	"github.com/tftrace/tftrace/report/publish"
)

// output is where and how a report is written.
type output struct {
	format  report.Format
	files   []outputFile
	options report.Options
	noColor bool
	failOn  report.Severity
}

type outputFile struct {
	format report.Format
	path   string
}

const never report.Severity = "never"

func addOutputFlags(command *cobra.Command) *output {
	o := &output{format: report.Text, failOn: report.Error}
	var names []string
	for _, format := range report.Formats() {
		names = append(names, string(format))
	}
	flags := command.Flags()
	flags.Func("format", "print this `FORMAT`: "+strings.Join(names, ", ")+" (default text)", func(name string) (err error) {
		o.format, err = report.ParseFormat(name)
		return err
	})
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	flags.Func("output", "also write `FORMAT=FILE`; may be repeated", o.addFile)
	flags.BoolVarP(&o.options.Verbose, "verbose", "v", false, "show every unknown value, hop and fix")
	flags.BoolVar(&o.noColor, "no-color", false, "print no colour (as does NO_COLOR)")
	flags.StringVar(&o.options.SourceURL, "source-url", "", "link lines to `URL`/FILE (default: the commit, in GitHub or GitLab CI)")
	return o
}

func (o *output) addFailOnFlag(command *cobra.Command) {
	levels := []string{string(report.Error), string(report.Warning), string(report.Note), string(never)}
	command.Flags().Func("fail-on", "exit 2 for findings at this `LEVEL` or worse: "+strings.Join(levels, ", ")+" (default error)", func(level string) error {
		switch o.failOn = report.Severity(level); o.failOn {
		case report.Error, report.Warning, report.Note, never:
			return nil
		}
		return errors.New("use " + strings.Join(levels, ", "))
	})
	_ = command.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions(levels, cobra.ShellCompDirectiveNoFileComp))
}

func (o *output) addFile(setting string) error {
	name, path, _ := strings.Cut(setting, "=")
	format, err := report.ParseFormat(name)
	if err != nil || path == "" {
		return cmp.Or(err, errors.New("name a file, as in json=report.json"))
	}
	// Better now than after a long plan.
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no directory %s", filepath.Dir(path))
	}
	o.files = append(o.files, outputFile{format, path})
	return nil
}

// deliver writes the report everywhere, going on past a failure, and sets the exit status.
func (a *app) deliver(o *output, r *report.Report) error {
	if o.failOn != never && r.Fails(o.failOn) {
		a.status = exitFindings
	}
	options := o.options
	options.Version, options.SourceURL = currentVersion(), cmp.Or(options.SourceURL, publish.SourceURL(os.Getenv))
	var errs []error
	for _, file := range o.files {
		errs = append(errs, writeReport(file.path, r, file.format, options))
	}
	if summary := os.Getenv("GITHUB_STEP_SUMMARY"); summary != "" && o.format == report.GitHub {
		errs = append(errs, appendSummary(summary, r, options))
	}
	if width, isTerminal := terminalWidth(a.stdout); isTerminal {
		options.Width, options.Color = width, !o.noColor && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	} else {
		options.Width, _ = strconv.Atoi(os.Getenv("COLUMNS"))
	}
	out := bufio.NewWriter(a.stdout)
	// A reader that has seen enough, such as head, is no failure.
	if err := cmp.Or(r.Render(out, o.format, options), out.Flush()); err != nil && !errors.Is(err, syscall.EPIPE) {
		errs = append(errs, fmt.Errorf("printing the report: %w", err))
	}
	return errors.Join(errs...)
}

func terminalWidth(w io.Writer) (int, bool) {
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}

// writeReport leaves the whole report at path, or what was there before.
func writeReport(path string, r *report.Report, format report.Format, options report.Options) error {
	var text bytes.Buffer
	err := r.Render(&text, format, options)
	if err == nil {
		err = replaceFile(path, &text)
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func replaceFile(path string, text *bytes.Buffer) error {
	target, _ := os.Stat(path)
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		// Opening /dev/stdout anew would empty a log that it is appending to.
		if info, err := stream.Stat(); err == nil && target != nil && os.SameFile(info, target) {
			_, err = text.WriteTo(stream)
			return err
		}
	}
	info, missing := os.Lstat(path)
	if missing == nil && !info.Mode().IsRegular() {
		// Renaming would replace a device, a pipe or a link.
		return os.WriteFile(path, text.Bytes(), 0o666)
	}
	if missing != nil {
		// The file that is replaced gives its mode, so this lets the umask decide.
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			return err
		}
	}
	err := atomic.WriteFile(path, text)
	if err != nil && missing != nil {
		_ = os.Remove(path)
	}
	return err
}

// stepSummaryBudget leaves room for others within GitHub's 1 MiB a step.
const stepSummaryBudget = 900_000

func appendSummary(path string, r *report.Report, options report.Options) error {
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err == nil {
		options.MaxBytes = stepSummaryBudget
		err = errors.Join(r.Render(file, report.Markdown, options), file.Close())
	}
	if err != nil {
		return fmt.Errorf("writing the step summary: %w", err)
	}
	return nil
}
