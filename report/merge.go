package report

import (
	"cmp"
	"fmt"
	"slices"
)

// Merge joins reports into one, with the worst findings first. It skips nil
// reports and changes none.
//
// With several roots, each finding and unknown names its own. Roots that were
// given the same name, as when each job of a matrix runs in ".", are renamed.
// An Answer survives only when it is the sole report's.
func Merge(reports ...*Report) *Report {
	reports = slices.DeleteFunc(slices.Clone(reports), func(r *Report) bool { return r == nil })
	merged := &Report{FormatVersion: FormatVersion, Roots: []Root{}, Findings: []Finding{}, Unknowns: []Unknown{}}
	uses := map[string]int{}
	for _, r := range reports {
		for _, root := range r.rootsOrDefault() {
			uses[root.Dir]++
		}
	}
	taken := map[string]bool{}
	for _, r := range reports {
		renamed := map[string]string{}
		for i, root := range r.rootsOrDefault() {
			name := root.Dir
			if uses[name] > 1 && root.RepositoryDir != "." {
				name = cmp.Or(root.RepositoryDir, name)
			}
			name = claim(taken, name)
			if i == 0 {
				renamed[""] = name
			}
			renamed[root.Dir], root.Dir = name, name
			merged.Roots = append(merged.Roots, root)
		}
		merged.adopt(r, renamed, len(reports) > 1 || len(r.Roots) > 1)
	}
	if len(reports) == 1 {
		merged.Answer = reports[0].Answer
	}
	slices.SortStableFunc(merged.Findings, worstFirst)
	return merged
}

func (r *Report) adopt(from *Report, renamed map[string]string, nameRoots bool) {
	for _, f := range from.Findings {
		if nameRoots {
			f.Root = cmp.Or(renamed[f.Root], f.Root)
		}
		r.Findings = append(r.Findings, f)
	}
	for _, u := range from.Unknowns {
		if nameRoots {
			u.Root = cmp.Or(renamed[u.Root], u.Root)
		}
		r.Unknowns = append(r.Unknowns, u)
	}
}

// claim takes name, numbering it if it is already taken.
func claim(taken map[string]bool, name string) string {
	free := name
	for n := 2; taken[free]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[free] = true
	return free
}

func worstFirst(a, b Finding) int { return cmp.Compare(b.Severity.rank(), a.Severity.rank()) }

func (r *Report) rootsOrDefault() []Root {
	if len(r.Roots) == 0 {
		return []Root{{Dir: ".", RepositoryDir: ".", Outcome: NotPlanned}}
	}
	return r.Roots
}
