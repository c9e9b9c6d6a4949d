package inspect

import (
	"os"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/declared"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
	"github.com/tftrace/tftrace/inspect/internal/overlay"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
	"github.com/tftrace/tftrace/inspect/internal/terragrunt"
)

// request is a command's Options on their way to a root. Its copies share what the pointers lead to.
type request struct {
	Options

	// deployment is the environment that has been put in the Options, if any.
	deployment deployment
	// amongOthers is set for one of several roots.
	amongOthers bool

	// files are what roots and units are read through: the disk, or another revision.
	files     overlay.FS
	units     *terragrunt.Reader
	finder    *declared.Finder
	revisions *revisions
	outputs   *outputNames
	// estate is set while the roots that are planned are to be compared with each other.
	estate *estate
}

// outputNames are those that the module in a directory declares.
type outputNames = lazy.Map[string, []string]

func newRequest(options Options) request {
	units := newUnitReader(overlay.FS{})
	isRoot := func(dir string) bool {
		names, _ := config.FileNames(dir, true)
		return len(names) > 0 && !units.IsUnit(dir)
	}
	return request{
		Options: options, units: units, finder: &declared.Finder{IsRoot: isRoot},
		revisions: &revisions{byTop: map[string]*baseRevision{}}, outputs: &outputNames{},
	}
}

// through reads roots from other files.
func (o request) through(files overlay.FS) request {
	o.files = files
	o.outputs = &outputNames{}
	o.units = newUnitReader(files)
	return o
}

// newUnitReader reads units as the process's environment would have Terragrunt do.
func newUnitReader(files overlay.FS) *terragrunt.Reader {
	return terragrunt.NewReader(files, terraform.ParseEnvironment(os.Environ()))
}
