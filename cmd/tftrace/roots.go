package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"github.com/tftrace/tftrace/inspect"
	"github.com/tftrace/tftrace/report"
)

// roots selects the root modules of a command that takes several.
type roots struct {
	recursive bool
	jobs      int
}

func addRootsFlags(flags *pflag.FlagSet) *roots {
	r := &roots{}
	flags.BoolVarP(&r.recursive, "recursive", "r", false, "inspect every root module at or below each DIR")
	// A large provider takes over half a gigabyte for each root.
	flags.IntVar(&r.jobs, "jobs", 2, "inspect at most `N` roots at once")
	return r
}

func (r *roots) list(args []string) ([]string, error) {
	if len(args) == 0 {
		args = []string{"."}
	}
	var dirs []string
	for _, arg := range args {
		found := []string{arg}
		if r.recursive {
			var err error
			if found, err = inspect.FindRoots(arg); err != nil {
				return nil, err
			}
		}
		for _, dir := range found {
			if dir = filepath.Clean(dir); !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs, nil
}

type inspector func(context.Context, string, inspect.Options) (*report.Report, error)

// inspectAll delivers one report on all roots. One that cannot be inspected
// does not stop the others: it becomes a finding, and the command fails at the end.
func (a *app) inspectAll(ctx context.Context, args []string, r *roots, inspectRoot inspector, options inspect.Options, out *output) (*report.Report, error) {
	dirs, err := r.list(args)
	if err = errors.Join(err, checkVariables(&options)); err != nil {
		return nil, err
	}
	if len(dirs) > 1 && options.Out != "" && !filepath.IsLocal(options.Out) {
		return nil, errors.New("with several roots, -out must be a relative path inside each, so that each keeps its own plan")
	}
	reports, errs, status := make([]*report.Report, len(dirs)), make([]error, len(dirs)), a.progress()
	var group errgroup.Group
	group.SetLimit(max(r.jobs, 1))
	for i, dir := range dirs {
		options := options
		if options.Progress = status.show; len(dirs) > 1 {
			options.Progress = func(line string) { status.show(dir + ": " + line) }
		}
		group.Go(func() error {
			errs[i] = survive(func() (err error) {
				if err := checkDirectory(dir); err != nil {
					return err
				}
				reports[i], err = inspectRoot(ctx, dir, options)
				return err
			})
			return nil
		})
	}
	_ = group.Wait()
	status.clear()
	if len(dirs) == 1 && errs[0] != nil {
		return nil, errs[0]
	}
	for i, err := range errs {
		if err != nil {
			reports[i], errs[i] = failedRoot(dirs[i], err), fmt.Errorf("%s: %w", dirs[i], err)
		}
	}
	merged := report.Merge(reports...)
	return merged, errors.Join(append(errs, a.deliver(out, merged))...)
}

func checkDirectory(dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a directory; name the one that holds the root module's .tf files", dir)
	}
	return nil
}

func failedRoot(dir string, err error) *report.Report {
	dir = filepath.ToSlash(dir)
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		err = errors.New("an interrupt or --timeout stopped it")
	}
	return &report.Report{
		FormatVersion: report.FormatVersion,
		Roots:         []report.Root{{Dir: dir, RepositoryDir: dir, Outcome: report.NotPlanned, Evidence: []report.Evidence{}}},
		Findings:      []report.Finding{{Kind: report.OtherError, Severity: report.Error, Summary: "tftrace could not inspect " + dir, Detail: err.Error()}},
	}
}
