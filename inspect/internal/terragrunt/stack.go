package terragrunt

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/trace"
)

// Member is a unit or a further stack that a stack generates.
type Member struct {
	// Dir is where it is generated, and Template the local directory that it is copied from. Each may be unknown.
	Dir, Template string

	// stack is the directory of the stack, and line that of the block in its file.
	stack  string
	line   int
	values cty.Value
}

// Stack lists the members of the stack in dir, if there is one.
func (r *Reader) Stack(dir string) []Member {
	dir, _ = filepath.Abs(dir) // Without a working directory no file is found.
	if !r.isFile(filepath.Join(dir, StackFile)) {
		return nil
	}
	return r.stacks.Get(dir, func() []Member { return r.members(dir) })
}

// lineage is the member that is generated in dir, then that in which its stack is, and so on.
func (r *Reader) lineage(dir string) []Member {
	for above := dir; above != filepath.Dir(above); {
		above = filepath.Dir(above)
		for _, m := range r.Stack(above) {
			if m.Dir == dir {
				return append([]Member{m}, r.lineage(above)...)
			}
		}
	}
	return nil
}

// templateOf is the local unit of which a stack has made dir a copy, or empty.
func (r *Reader) templateOf(dir string) string {
	if made := r.lineage(dir); made != nil && made[0].Template != "" && r.IsUnit(made[0].Template) {
		return made[0].Template
	}
	return ""
}

func (r *Reader) members(dir string) []Member {
	c, err := r.newReading(dir, nil, nil).configuration(filepath.Join(dir, StackFile))
	if err != nil || c.own.opened[StackFile].Problem != nil {
		return []Member{{}}
	}
	values := r.valuesGiven(dir)
	var members []Member
	for _, b := range c.memberBlocks() {
		m := Member{stack: dir, line: b.DefRange().Start.Line, values: cty.DynamicVal}
		if given, ok := values[b.Block]; ok {
			m.values = given
		}
		if name, ok := textOf(b.setting("path").value()); ok {
			m.Dir = filepath.Join(dir, StackDir, name)
			if is(b.setting("no_dot_terragrunt_stack").value(), "true") {
				m.Dir = filepath.Join(dir, name)
			}
		}
		if address, ok := textOf(b.setting("source").value()); ok && !remote.MatchString(address) {
			m.Template = c.locate(address)
		}
		members = append(members, m)
	}
	return members
}

func (c *configuration) memberBlocks() []block {
	return slices.Concat(c.merged().blocks("unit"), c.merged().blocks("stack"))
}

// valuesGiven has what the stack in dir gives each member, wherever it is generated from.
func (r *Reader) valuesGiven(dir string) map[*hclsyntax.Block]cty.Value {
	stack := r.newReading(dir, nil, nil)
	stack.ranAnywhere = true
	values := map[*hclsyntax.Block]cty.Value{}
	if c, err := stack.configuration(filepath.Join(dir, StackFile)); err == nil {
		for _, b := range c.memberBlocks() {
			values[b.Block] = b.setting("values").value().Bare()
		}
	}
	return values
}

// IsGenerated reports whether a member is on disk.
func (r *Reader) IsGenerated(m Member) bool { return m.Dir != "" && r.isDir(m.Dir) }

// Ingredients reads all from which stacks make the unit in an absolute directory. It returns the paths that are left
// to a run, which copies them or hands them to a command, and whether any stack does make the unit.
func (r *Reader) Ingredients(dir string) (paths []string, made bool) {
	lineage := r.lineage(dir)
	for _, m := range lineage {
		if m.Template != "" {
			paths = append(paths, m.Template)
		}
		stack := r.newReading(m.stack, nil, nil)
		if _, err := stack.configuration(filepath.Join(m.stack, StackFile)); err == nil {
			paths = append(paths, stack.readEverything()...)
		}
	}
	return paths, lineage != nil
}

// checkStacks finds a stack that would no longer generate what the unit was made from.
func (u *reading) checkStacks() {
	for _, m := range u.lineage(u.dir) {
		if u.hasOtherValues(m) || u.hasOtherStack(m) {
			u.lack(Gap{Kind: StackOutdated, At: u.placeOf(m)})
		}
	}
}

// placeOf is the first line of a member's block.
func (u *reading) placeOf(m Member) hcl.Range {
	start := hcl.Pos{Line: m.line, Column: 1}
	return hcl.Range{Filename: u.name(filepath.Join(m.stack, StackFile)), Start: start, End: start}
}

func (r *Reader) hasOtherValues(m Member) bool {
	written := cty.EmptyObjectVal
	if c, err := r.newReading(m.Dir, nil, nil).configuration(filepath.Join(m.Dir, valuesFile)); err == nil {
		written = c.own.arguments(c.own.body).whole().Bare()
	}
	if !m.values.IsNull() {
		return contradicts(trace.Plain(m.values), trace.Plain(written))
	}
	// A stack that gives none leaves those that come with the source.
	return written.LengthInt() > 0 && m.Template != "" && !r.isFile(filepath.Join(m.Template, valuesFile))
}

// hasOtherStack reports whether a member is the copy of a stack that has been edited since.
func (r *Reader) hasOtherStack(m Member) bool {
	if m.Template == "" {
		return false
	}
	original, err := r.files.ReadFile(filepath.Join(m.Template, StackFile))
	copied, _ := r.files.ReadFile(filepath.Join(m.Dir, StackFile)) // One that is missing differs.
	return err == nil && !bytes.Equal(original, copied)
}

// contradicts compares the parts that are known. A file does not tell a set from a list, nor a map from an object.
func contradicts(given, written trace.Value) bool {
	switch {
	case !given.IsKnown() || !written.IsKnown():
		return false
	case given.IsNull() || written.IsNull():
		return given.IsNull() != written.IsNull()
	case !given.CanIterateElements() || !written.CanIterateElements():
		return !given.RawEquals(written.Value)
	case given.Type().IsSetType() && !given.IsWhollyKnown():
		return false
	case hasShape(given, trace.Mapping) != hasShape(written, trace.Mapping):
		return true
	}
	return !slices.EqualFunc(given.Items(), written.Items(), func(a, b trace.Item) bool {
		return (a.At == b.At || !hasShape(given, trace.Mapping)) && !contradicts(a.Value, b.Value)
	})
}
