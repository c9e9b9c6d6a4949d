package report

// notice is one sentence and every root that gave it.
type notice struct {
	text  string
	roots []string
}

func newNotices(roots []Root) []notice {
	var all []notice
	for _, root := range roots {
		for _, text := range root.Notices {
			all = append(all, notice{text, []string{root.Dir}})
		}
	}
	return mapped(grouped(all, func(n notice) string { return n.text }), func(group []notice) notice {
		return notice{group[0].text, unique(mapped(group, func(n notice) string { return n.roots[0] }), itself)}
	})
}

// label names the notice's roots, each written by quote, if the report has several.
func (n notice) label(namesRoots bool, quote func(string) string) string {
	if !namesRoots {
		return "notice"
	}
	shown, hidden := capped(n.roots, maxNames)
	names := mapped(shown, quote)
	if hidden > 0 {
		names = append(names, count(hidden, "more root"))
	}
	return "notice in " + andList(names)
}
