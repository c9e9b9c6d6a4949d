package terragrunt

import (
	"cmp"
	"crypto/sha1"
	"encoding/base64"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

// Source is the module that a unit deploys.
type Source struct {
	// Dir is absolute. It is the unit's own if that names no other, and empty if the module is not at hand.
	Dir string
	// Top is what Terragrunt copies of a local source: the part before "//".
	Top string
	// Remote is set for one that Terragrunt downloads. Dir is then in its cache.
	Remote bool
	// Address and Ref are set for such a one. They hold no credentials.
	Address, Ref string
	// At is the source argument, if there is one.
	At hcl.Range
	// Work is where Terragrunt would run Terraform, or empty if that cannot be told.
	Work string
}

// remote matches what is fetched: a getter, a scheme, an scp address or a well-known host.
var remote = lazy.Compile(`^(\w+::|[\w+]+://|[\w.-]+@[\w.-]+:|` +
	`(github\.com|gitlab\.com|bitbucket\.org|[\w.-]+\.(amazonaws|googleapis)\.com)/)`)

func (u *reading) source() Source {
	written := settingIn(u.main.merged().blocks("terraform"), "source")
	source := Source{At: written.at()}
	address, known := textOf(written.value())
	if !known && !written.value().IsNull() {
		u.lack(Gap{Kind: SourceUnknown, At: source.At})
		return source
	}
	if !known && u.mayLackSource() {
		return source
	}
	address = strings.TrimPrefix(cmp.Or(address, "."), "file://")
	top, inside, query := splitSource(address)
	if source.Remote = remote.MatchString(address); source.Remote {
		source.Address, source.Ref = publicParts(top, query)
		download := u.download(canonical(top))
		source.Work = filepath.Join(download, inside)
		if version, _ := u.files.ReadFile(filepath.Join(download, versionFile)); string(version) == digest(query) {
			source.Dir = source.Work
		}
	} else {
		source.Top = u.main.locate(top)
		source.Dir = filepath.Join(source.Top, inside)
		source.Work = filepath.Join(u.download("file://"+filepath.ToSlash(source.Top)), inside)
	}
	if source.Dir != "" && u.isDir(source.Dir) {
		return source
	}
	source.Dir = ""
	if source.Remote {
		u.lack(Gap{Kind: SourceNotDownloaded, At: source.At})
	} else {
		u.lack(Gap{Kind: SourceMissing, At: source.At})
	}
	return source
}

// mayLackSource reports whether a unit without a module of its own has a file that was not read, and may name one.
func (u *reading) mayLackSource() bool {
	isUnread := func(in *include) bool { return in.file == nil }
	isBroken := func(d *config.Document) bool { return d.Problem != nil }
	unseen := slices.ContainsFunc(u.main.includes, isUnread) || slices.ContainsFunc(u.documentsOpened(), isBroken)
	return unseen && !u.hasOwnModule()
}

func (u *reading) hasOwnModule() bool {
	entries, _ := u.files.ReadDir(u.dir) // Loading the module says what is wrong.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isConfiguration(entry.Name()) })
}

// versionFile holds the digest of the query with which a source was last downloaded.
const versionFile = ".terragrunt-source-version"

// splitSource parts an address at its "//" and its "?". The query is given in one spelling.
func splitSource(address string) (top, inside, query string) {
	address, query, _ = strings.Cut(address, "?")
	settings, _ := url.ParseQuery(query) // A query that is amiss matches no download.
	start := 0
	if i := strings.Index(address, "://"); i >= 0 {
		start = i + len("://")
	}
	rest, inside, _ := strings.Cut(address[start:], "//")
	return address[:start] + rest, path.Clean("./" + inside), settings.Encode()
}

// publicParts leaves out a user and all of the query but the revision, since either may be a secret.
func publicParts(top, query string) (address, ref string) {
	settings, _ := url.ParseQuery(query) // It has been encoded.
	if scheme, rest, found := strings.Cut(top, "://"); found {
		top = scheme + "://" + rest[strings.LastIndex(rest, "@")+1:]
	}
	return top, cmp.Or(settings.Get("ref"), settings.Get("version"))
}

var (
	scpAddress = lazy.Compile(`^(?:git::)?([\w.-]+@[\w.-]+):/?(.*)$`)
	gitHost    = lazy.Compile(`^(?:git::)?((?:github\.com|gitlab\.com|bitbucket\.org)/[^/]+/[^/]+?)(?:\.git)?$`)
)

// canonical spells out the shorthands for a Git repository, as the name of its download does.
func canonical(top string) string {
	top = scpAddress.ReplaceAllString(top, "git::ssh://$1/$2")
	return gitHost.ReplaceAllString(top, "git::https://$1.git")
}

// download is the directory into which Terragrunt copies a source for this unit.
func (u *reading) download(address string) string {
	configured, _ := textOf(u.main.merged().setting("download_dir").value())
	cache := u.main.locate(cmp.Or(u.env["TG_DOWNLOAD_DIR"], configured, CacheDir))
	return filepath.Join(cache, digest(filepath.ToSlash(u.dir)), digest(address))
}

func digest(text string) string {
	sum := sha1.Sum([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:])
}
