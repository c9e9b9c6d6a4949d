package report

import "strings"

// codeQualityIssue holds the only fields of a Code Quality report that GitLab reads.
type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func renderGitLab(r *Report, o Options) (string, error) {
	repo := newRepository(r, o)
	severities := map[Severity]string{Error: "blocker", Warning: "major", Note: "info"}
	return encodeJSON(mapped(withoutIgnored(newAlerts(r, repo, detail(o.Verbose))), func(a alert) codeQualityIssue {
		issue := codeQualityIssue{
			// GitLab shows the description as one paragraph.
			Description: strings.ReplaceAll(strings.Join(a.message(repo), " • "), "\n", " "),
			CheckName:   "tftrace/" + string(a.Kind),
			Fingerprint: a.fingerprint,
			Severity:    severities[a.Severity],
		}
		issue.Location.Path, issue.Location.Lines.Begin = a.file, a.line()
		return issue
	}))
}
