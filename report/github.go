package report

import (
	"fmt"
	"strings"

	"github.com/tftrace/tftrace/report/internal/plain"
)

// The runner drops what exceeds these.
const (
	maxAnnotationsPerLevel = 10
	maxAnnotationBytes     = 4_096
)

func renderGitHub(r *Report, o Options) string {
	repo := newRepository(r, o)
	alerts := withoutIgnored(newAlerts(r, repo, detail(o.Verbose)))
	var b strings.Builder
	for _, group := range grouped(alerts, func(a alert) Severity { return a.Severity }) {
		level := string(group[0].Severity)
		if group[0].Severity == Note {
			level = "notice"
		}
		var rest []alert
		if len(group) > maxAnnotationsPerLevel {
			group, rest = group[:maxAnnotationsPerLevel-1], group[maxAnnotationsPerLevel-1:]
		}
		for _, a := range group {
			b.WriteString(annotation(level, a.properties(), strings.Join(a.message(repo), "\n")))
		}
		if len(rest) > 0 {
			lines := mapped(rest, alert.headline)
			b.WriteString(annotation(level, "title=tftrace", count(len(rest), "more "+level)+":\n"+strings.Join(lines, "\n")))
		}
	}
	return b.String()
}

func annotation(level, properties, message string) string {
	message = plain.Clip(plain.DisarmMarkers(message), maxAnnotationBytes)
	return "::" + level + " " + properties + "::" + strings.NewReplacer("%", "%25", "\n", "%0A").Replace(message) + "\n"
}

func (a alert) properties() string {
	escape := func(s string) string {
		return strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace(plain.DisarmMarkers(s))
	}
	place := ""
	if a.at != nil {
		place = fmt.Sprintf("file=%s,line=%d,", escape(a.file), a.line())
		if a.at.EndColumn > 0 {
			place += fmt.Sprintf("col=%d,endColumn=%d,", a.at.Column, a.at.EndColumn)
		}
	}
	return place + "title=" + escape("tftrace: "+a.Kind.title())
}
