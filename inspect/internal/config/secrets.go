package config

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
)

// Mask stands in for a secret.
const Mask = "***"

var (
	secretName = regexp.MustCompile(`(?i)(password|passphrase|secret|token|(access|secret|private|api)_?key)$`)
	quoted     = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"?`)
)

// markSecrets notes the literals that span modules or files: what a sensitive
// variable defaults to or is given. Each file finds the rest when first quoted.
func (t *Tree) markSecrets() {
	for _, m := range t.Modules {
		for _, decl := range m.Decls {
			if !decl.Sensitive {
				continue
			}
			t.hide(decl.Value)
			t.hide(decl.replaced)
			if m.Call != nil && decl.Kind == addr.Variable {
				t.hide(m.Call.Body.Attr(decl.Name))
			}
		}
	}
}

func (t *Tree) hide(attr *Attr) {
	if attr != nil {
		t.files[attr.SrcRange.Filename].hideLiterals(attr.Expr)
	}
}

func (f *File) hideLiterals(node hclsyntax.Node) {
	Visit(node, func(node hclsyntax.Node) {
		switch node := node.(type) {
		case *hclsyntax.LiteralValueExpr:
			if node.Val.Type() == cty.String || node.Val.Type() == cty.Number {
				f.secrets = append(f.secrets, node.SrcRange)
			}
		case *hclsyntax.TemplateExpr:
			// Escapes in JSON shift the positions of a template's parts.
			if f.IsJSON() && bytes.ContainsRune(node.SrcRange.SliceBytes(f.Text), '\\') {
				f.secrets = append(f.secrets, node.SrcRange)
			}
		}
	})
}

func (f *File) findSecrets() {
	f.searched = true
	if f.broken {
		// The syntax tree cannot be trusted to show where the secrets are.
		for _, span := range quoted.FindAllIndex(f.Text, -1) {
			f.secrets = append(f.secrets, hcl.Range{Start: hcl.Pos{Byte: span[0] + 1}, End: hcl.Pos{Byte: span[1]}})
			if last := &f.secrets[len(f.secrets)-1]; span[1]-span[0] > 1 && f.Text[span[1]-1] == '"' {
				last.End.Byte--
			}
		}
	}
	if f.Body != nil {
		Visit(f.Body, f.hideIfSecret)
	}
	slices.SortFunc(f.secrets, func(a, b hcl.Range) int { return cmp.Compare(a.Start.Byte, b.Start.Byte) })
	var merged []hcl.Range
	for _, r := range f.secrets {
		if n := len(merged); n > 0 && r.Start.Byte <= merged[n-1].End.Byte {
			merged[n-1].End.Byte = max(merged[n-1].End.Byte, r.End.Byte)
		} else {
			merged = append(merged, r)
		}
	}
	f.secrets = merged
}

func (f *File) hideIfSecret(node hclsyntax.Node) {
	switch node := node.(type) {
	case *hclsyntax.Block:
		// A default that an override file replaces, or makes sensitive, is still a secret.
		sensitive := node.Type == "variable" && len(node.Labels) == 1 &&
			(isTrue(node.Body.Attributes["sensitive"]) || secretName.MatchString(node.Labels[0]))
		if value := node.Body.Attributes["default"]; sensitive && value != nil {
			f.hideLiterals(value)
		}
		if node.Type == "provider" || node.Type == "backend" || node.Type == "cloud" || node.Type == "encryption" {
			f.hideLiterals(node.Body)
		}
	case *hclsyntax.Attribute:
		f.hideNamed(node.Name, node.Expr)
	case *hclsyntax.ObjectConsExpr:
		for _, item := range node.Items {
			name, _ := StaticString(item.KeyExpr)
			f.hideNamed(name, item.ValueExpr)
		}
	case *hclsyntax.FunctionCallExpr:
		if strings.TrimPrefix(node.Name, "core::") == "sensitive" {
			f.hideLiterals(node)
		}
	}
}

func (f *File) hideNamed(name string, value hclsyntax.Expression) {
	if !secretName.MatchString(name) {
		return
	}
	switch value := Unwrap(value).(type) {
	case *hclsyntax.LiteralValueExpr:
		if value.Val.Type() == cty.String {
			f.hideLiterals(value)
		}
	case *hclsyntax.TemplateExpr:
		for _, part := range value.Parts {
			f.hideNamed(name, part)
		}
	case *hclsyntax.ConditionalExpr:
		f.hideNamed(name, value.TrueResult)
		f.hideNamed(name, value.FalseResult)
	}
}

// Masked returns the text between two byte offsets with its secrets replaced.
func (f *File) Masked(start, end int) string {
	if !f.searched {
		f.findSecrets()
	}
	var b strings.Builder
	first := sort.Search(len(f.secrets), func(i int) bool { return f.secrets[i].End.Byte > start })
	for _, secret := range f.secrets[first:] {
		if secret.Start.Byte >= end || start >= end {
			break
		}
		b.Write(f.Text[start:max(start, secret.Start.Byte)])
		b.WriteString(Mask)
		start = min(secret.End.Byte, end)
	}
	b.Write(f.Text[start:end])
	return b.String()
}

// Quote returns the text of a range with its secrets masked.
func (t *Tree) Quote(r hcl.Range) string {
	if file := t.files[r.Filename]; file != nil && r.CanSliceBytes(file.Text) {
		return file.Masked(r.Start.Byte, r.End.Byte)
	}
	return ""
}

// Secrets returns the text of every masked literal.
func (t *Tree) Secrets() []string {
	var secrets []string
	for _, file := range t.files {
		if !file.searched {
			file.findSecrets()
		}
		for _, r := range file.secrets {
			if !file.broken {
				secrets = append(secrets, string(r.SliceBytes(file.Text)))
			}
		}
	}
	return secrets
}

// Shows reports whether word stands unmasked in the source, and so is no secret.
func (t *Tree) Shows(word string) bool {
	for _, file := range t.files {
		if bytes.Contains(file.Text, []byte(word)) && strings.Contains(file.Masked(0, len(file.Text)), word) {
			return true
		}
	}
	return false
}
