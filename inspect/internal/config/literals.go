package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/tftrace/tftrace/inspect/internal/addr"
	"github.com/tftrace/tftrace/inspect/internal/credential"
	"github.com/tftrace/tftrace/inspect/internal/lazy"
)

// secrecy says why a literal is masked.
type secrecy uint8

const (
	// isRemark is for a comment among values, which often keeps an old one. Its words are no secret elsewhere.
	isRemark secrecy = iota
	// isSetting is for one that stands where credentials often do.
	isSetting
	isCredential
)

// literal is a masked part of a file.
type literal struct {
	credential.Span
	secrecy secrecy
}

// findings are the secrets of one file.
type findings struct {
	literals []literal
	// aliases are the locals and variables that the file uses as credentials.
	aliases []addr.Symbol
	// bound are the names that the file's for expressions give.
	bound map[string]bool
}

// scanFile finds what a file's own syntax shows to be secret.
func scanFile(file *File, root hclsyntax.Node) findings {
	found := findings{bound: map[string]bool{}}
	Visit(root, func(node hclsyntax.Node) {
		if loop, ok := node.(*hclsyntax.ForExpr); ok {
			found.bound[loop.KeyVar] = true
			found.bound[loop.ValVar] = true
		}
	})
	Visit(root, func(node hclsyntax.Node) { found.inspect(file, node) })
	found.hideEmbedded(file, root)
	return found
}

func (f *findings) inspect(file *File, node hclsyntax.Node) {
	switch node := node.(type) {
	case *hclsyntax.Block:
		f.inspectBlock(file, node)
	case *hclsyntax.Attribute:
		f.hideNamed(file, node.Name, node.Expr)
	case *hclsyntax.ObjectConsExpr:
		fields := map[string]hclsyntax.Expression{}
		for _, item := range node.Items {
			name := wordsOf(item.KeyExpr)
			fields[name] = item.ValueExpr
			f.hideNamed(file, name, item.ValueExpr)
		}
		f.hidePaired(file, fields)
	case *hclsyntax.TupleConsExpr:
		f.hideFollowing(file, node.Exprs)
	case *hclsyntax.FunctionCallExpr:
		if strings.TrimPrefix(node.Name, "core::") == "sensitive" {
			f.hideAll(file, node, isCredential)
		}
	}
}

// contentNames are those under which a block named as a secret holds it.
var contentNames = []string{"default", "value", "plaintext_value", "data", "data_json", "binary_data", "string_data"}

func (f *findings) inspectBlock(file *File, block *hclsyntax.Block) {
	fields := map[string]hclsyntax.Expression{}
	for name, attr := range block.Body.Attributes {
		fields[name] = attr.Expr
	}
	f.hidePaired(file, fields)
	for _, content := range contentNames {
		for _, label := range block.Labels {
			f.hideNamed(file, label, fields[content])
		}
	}
	switch block.Type {
	case "variable":
		// A default that an override file replaces is still a secret.
		if isTrue(block.Body.Attributes["sensitive"]) && fields["default"] != nil {
			f.hideAll(file, fields["default"], isCredential)
		}
	case "set_sensitive":
		f.hideValue(file, credential.Secret, fields["value"])
	case "provider":
		// Edits write the region into ids.
		delete(fields, "region")
		for _, value := range fields {
			f.hideAll(file, value, isSetting)
		}
		f.hideAll(file, block.Body.Blocks, isSetting)
	case "backend", "cloud", "encryption", "state_store":
		f.hideAll(file, block.Body, isSetting)
	}
}

// hidePaired hides the value in { name = "DB_PASSWORD", value = "x" }.
func (f *findings) hidePaired(file *File, fields map[string]hclsyntax.Expression) {
	value := fields["value"]
	if value == nil {
		return
	}
	f.hideNamed(file, wordsOf(fields["name"]), value)
	f.hideNamed(file, wordsOf(fields["key"]), value)
	if wordsOf(fields["type"]) == "SecureString" {
		f.hideValue(file, credential.Secret, value)
	}
}

// hideFollowing hides the value in ["--password", "x"] and in ["DB_PASSWORD", "x"].
func (f *findings) hideFollowing(file *File, elements []hclsyntax.Expression) {
	for i := 1; i < len(elements); i++ {
		name := wordsOf(elements[i-1])
		value := wordsOf(elements[i])
		switch {
		case credential.Labelled(name) != credential.Secret, strings.HasPrefix(value, "-"):
		case longFlag.MatchString(name):
			f.hideValue(file, credential.Secret, elements[i])
		case len(elements) == 2 && value != strings.ToUpper(value) && credential.Labelled(value) == credential.Neutral:
			// This may be a list of two names, so the value must look the part.
			f.hideValue(file, credential.Key, elements[i])
		}
	}
}

var longFlag = lazy.Compile(`^--?[\w.-]+$`)

// wordsOf returns a bare key or a string, or the end of a template, which is what tells in a name.
func wordsOf(expr hclsyntax.Expression) string {
	switch expr := expr.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		if keyword := hcl.ExprAsKeyword(expr.Wrapped); keyword != "" {
			return keyword
		}
		return wordsOf(expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		if len(expr.Parts) > 0 {
			return wordsOf(expr.Parts[len(expr.Parts)-1])
		}
	case *hclsyntax.LiteralValueExpr:
		text, _ := StaticString(expr)
		return text
	}
	return ""
}

func (f *findings) hideNamed(file *File, name string, value hclsyntax.Expression) {
	if value == nil {
		return
	}
	label := credential.Labelled(name)
	if label == credential.Secret {
		f.aliases = append(f.aliases, aliasesIn(value)...)
	}
	if label >= credential.Key {
		f.hideValue(file, label, value)
	}
}

// hideValue hides the literals that can become part of a value. Those that only choose it stay.
func (f *findings) hideValue(file *File, label credential.Label, value hclsyntax.Expression) {
	var parts []hclsyntax.Expression
	switch value := Unwrap(value).(type) {
	case *hclsyntax.LiteralValueExpr:
		if isTelling(value) && label.Covers(wordsOf(value)) {
			f.hide(value.SrcRange, isCredential)
		}
	case *hclsyntax.TemplateExpr:
		if len(value.Parts) > 0 && strings.HasPrefix(wordsOf(value.Parts[0]), "arn:") {
			return
		}
		if file.shiftsParts(value) && label == credential.Secret {
			f.hide(value.SrcRange, isCredential)
		}
		parts = value.Parts
	case *hclsyntax.ScopeTraversalExpr:
		if f.lacksQuotes(file, value) && label.Covers(value.Traversal.RootName()) {
			f.hide(value.SrcRange, isCredential)
		}
	case *hclsyntax.ObjectConsExpr:
		f.hideFields(file, label, value)
	default:
		parts = resultParts(value)
	}
	for _, part := range parts {
		f.hideValue(file, label, part)
	}
}

// lacksQuotes holds for a bare word that names nothing. In a template, any word may name a variable.
func (f *findings) lacksQuotes(file *File, word *hclsyntax.ScopeTraversalExpr) bool {
	name := word.Traversal.RootName()
	isType := slices.Contains([]string{"string", "number", "bool", "any"}, name)
	return file.Body != nil && len(word.Traversal) == 1 && !isType && !f.bound[name]
}

func (f *findings) hideFields(file *File, label credential.Label, object *hclsyntax.ObjectConsExpr) {
	if label == credential.Store {
		label = credential.Secret
	}
	for _, item := range object.Items {
		_, isRecord := item.ValueExpr.(*hclsyntax.ObjectConsExpr)
		if !isRecord && credential.Labelled(wordsOf(item.KeyExpr)) != credential.Description {
			f.hideValue(file, label, item.ValueExpr)
		}
	}
}

// isTelling is false for a separator, a length or a switch.
func isTelling(l *hclsyntax.LiteralValueExpr) bool {
	const shortestPIN = 4
	text := wordsOf(l)
	if l.Val.Type() == cty.Number {
		return len(text) >= shortestPIN
	}
	return l.Val.Type() == cty.String && (len(text) >= shortestPIN || slices.ContainsFunc([]byte(text), isAlphanumeric))
}

// resultParts lists the operands that an expression's result is made of.
func resultParts(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch expr := expr.(type) {
	case *hclsyntax.ConditionalExpr:
		return []hclsyntax.Expression{expr.TrueResult, expr.FalseResult}
	case *hclsyntax.FunctionCallExpr:
		return resultArguments(expr)
	case *hclsyntax.TupleConsExpr:
		// The elements of a list of records are told by their own names.
		return slices.DeleteFunc(slices.Clone(expr.Exprs), func(element hclsyntax.Expression) bool {
			_, isRecord := element.(*hclsyntax.ObjectConsExpr)
			return isRecord
		})
	case *hclsyntax.ForExpr:
		return []hclsyntax.Expression{expr.ValExpr}
	case *hclsyntax.TemplateJoinExpr:
		return []hclsyntax.Expression{expr.Tuple}
	case *hclsyntax.IndexExpr:
		return []hclsyntax.Expression{expr.Collection}
	case *hclsyntax.RelativeTraversalExpr:
		return []hclsyntax.Expression{expr.Source}
	default:
		return nil
	}
}

// resultArguments leaves out the name of a file, and the key of a lookup.
func resultArguments(call *hclsyntax.FunctionCallExpr) []hclsyntax.Expression {
	name := strings.TrimPrefix(call.Name, "core::")
	switch {
	case len(call.Args) > 0 && (strings.HasPrefix(name, "file") || name == "templatefile"):
		return call.Args[1:]
	case len(call.Args) > 1 && name == "lookup":
		return slices.Concat(call.Args[:1], call.Args[2:])
	default:
		return call.Args
	}
}

// hideAll hides every string and number under a node.
func (f *findings) hideAll(file *File, node hclsyntax.Node, why secrecy) {
	Visit(node, func(node hclsyntax.Node) {
		switch node := node.(type) {
		case *hclsyntax.LiteralValueExpr:
			if node.Val.Type() == cty.String || node.Val.Type() == cty.Number {
				f.hide(node.SrcRange, why)
			}
		case *hclsyntax.TemplateExpr:
			if file.shiftsParts(node) {
				f.hide(node.SrcRange, why)
			}
		}
	})
}

// shiftsParts holds for a JSON string with escapes, whose parts are not where their ranges say.
func (f *File) shiftsParts(template *hclsyntax.TemplateExpr) bool {
	return f.IsJSON() && bytes.ContainsRune(template.SrcRange.SliceBytes(f.Text), '\\')
}

func (f *findings) hide(r hcl.Range, why secrecy) {
	f.literals = append(f.literals, literal{credential.Span{Start: r.Start.Byte, End: r.End.Byte}, why})
}
