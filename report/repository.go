package report

import (
	"net/url"
	"path"
	"strconv"
	"strings"
)

// repository turns places in a root into places in the repository.
type repository struct {
	dirs map[string]string
	// source is nil without a usable Options.SourceURL.
	source *url.URL
}

func newRepository(r *Report, o Options) repository {
	repo := repository{dirs: map[string]string{}}
	for _, root := range r.Roots {
		repo.dirs[root.Dir] = root.RepositoryDir
	}
	if u, err := url.Parse(o.SourceURL); err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		// A clone URL may carry a token, which must not be published.
		repo.source = &url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}
	}
	return repo
}

func (repo repository) path(root, file string) string {
	return path.Join(".", repo.dirs[root], file)
}

// holds is false for files outside the repository and for installed modules.
func (repo repository) holds(root string, at *Location) bool {
	if at == nil || at.File == "" || path.IsAbs(at.File) {
		return false
	}
	file := "/" + repo.path(root, at.File)
	return !strings.HasPrefix(file, "/../") && !strings.Contains(file, "/.terraform/")
}

// link is the address of a line at the inspected commit, or empty.
func (repo repository) link(root string, at *Location) string {
	if repo.source == nil || !repo.holds(root, at) {
		return ""
	}
	u := *repo.source
	u.Path = path.Join("/", u.Path, repo.path(root, at.File))
	if at.Line > 0 {
		u.Fragment = "L" + strconv.Itoa(at.Line)
	}
	return u.String()
}
