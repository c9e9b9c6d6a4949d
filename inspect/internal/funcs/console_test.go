package funcs_test

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/crypto/ssh"

	"github.com/tftrace/tftrace/fixtures"
	"github.com/tftrace/tftrace/inspect/internal/funcs"
)

// The console treats a variable that has no value as unknown.
const declarations = `
variable "s" { type = string }
variable "n" { type = number }
variable "b" { type = bool }
variable "d" {}
variable "e" {
  default   = "e"
  ephemeral = true
}
`

func variables() cty.Value {
	return cty.ObjectVal(map[string]cty.Value{
		"s": cty.UnknownVal(cty.String),
		"n": cty.UnknownVal(cty.Number),
		"b": cty.UnknownVal(cty.Bool),
		"d": cty.DynamicVal,
		"e": cty.StringVal("e").Mark(funcs.Ephemeral),
	})
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// workspace holds the files that calls.txt reads.
func workspace(t *testing.T) string {
	t.Helper()
	key := must(rsa.GenerateKey(rand.Reader, 1024))
	secret := must(rsa.EncryptPKCS1v15(rand.Reader, &key.PublicKey, []byte("plain"))) //nolint:staticcheck // rsadecrypt requires this padding.
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	return must(filepath.EvalSymlinks(fixtures.Write(t, map[string]string{
		"variables.tf":   declarations,
		"a.txt":          "\uFEFFhé\r\n",
		"binary":         "\xff\x00",
		"dir/b.txt":      "",
		"dir/.hidden":    "",
		"dir/deep/c.txt": "",
		"secret.b64":     base64.StdEncoding.EncodeToString(secret),
		"pkcs1.pem":      encode("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(key)),
		"pkcs8.pem":      encode("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key))),
		"openssh.pem":    string(pem.EncodeToMemory(must(ssh.MarshalPrivateKey(key, "")))),
	})))
}

// console evaluates all the expressions in one run. It returns what the console
// prints for each, without white space: the value, or with types set, its type.
func console(t *testing.T, tool, dir string, expressions []string, types bool) []string {
	t.Helper()
	query, open, separator, end := "local.all", "[", `"|",`, "]"
	if types {
		query, open, separator, end = "type(local.all)", "tuple([", "object({separator:bool,}),", "])"
	}
	var config strings.Builder
	for _, expression := range expressions {
		if types {
			fmt.Fprintf(&config, "%s, {separator = true},\n", expression)
		} else {
			fmt.Fprintf(&config, "%s, %s\n", expression, separator)
		}
	}
	fixtures.WriteTo(t, dir, map[string]string{"main.tf": "locals {\nall = [\n" + config.String() + "]\n}\n"})

	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), fixtures.Tool(t, tool), "console", "-no-color")
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(query+"\n"), &stderr
	out, err := cmd.Output()
	all := strings.TrimSuffix(strings.TrimPrefix(compact(string(out)), open), ","+separator+end)
	results := strings.Split(all, ","+separator)
	if err != nil || len(results) != len(expressions) {
		t.Fatalf("%s console gave %d of %d results: %v\n%.4000s%.1000s", tool, len(results), len(expressions), err, &stderr, out)
	}
	return results
}

// compact removes what depends on the console's layout.
func compact(text string) string {
	return strings.NewReplacer("<<-EOT", "<<EOT", ",)", ")").Replace(strings.Join(strings.Fields(text), ""))
}

// show prints v as the console does, apart from white space.
func show(v cty.Value) string {
	t := v.Type()
	switch {
	case !v.IsKnown():
		return "(known after apply)"
	case v.HasMark(funcs.Sensitive):
		return "(sensitive value)"
	case v.HasMark(funcs.Ephemeral):
		return "(ephemeral value)"
	case v.IsNull():
		return showNull(t)
	case t == cty.String && strings.Contains(v.AsString(), "\n"):
		return "<<EOT" + v.AsString() + "EOT"
	case t == cty.String:
		return strconv.Quote(v.AsString())
	case t == cty.Number:
		return v.AsBigFloat().Text('f', -1)
	case t == cty.Bool:
		return strconv.FormatBool(v.True())
	}
	keyed := t.IsMapType() || t.IsObjectType()
	body := ""
	for key, element := range v.Elements() {
		if keyed {
			body += show(key) + "=" + show(element)
		} else {
			body += show(element) + ","
		}
	}
	if keyed {
		body = "{" + body + "}"
	} else {
		body = "[" + body + "]"
	}
	if t.IsCollectionType() {
		return "to" + kind(t) + "(" + body + ")"
	}
	return body
}

func kind(t cty.Type) string { return strings.Fields(t.FriendlyName())[0] }

func showNull(t cty.Type) string {
	switch {
	case t == cty.DynamicPseudoType:
		return "null"
	case t.IsPrimitiveType():
		return "to" + kind(t) + "(null)"
	case t.IsCollectionType():
		return "to" + kind(t) + "(null) /* of " + t.ElementType().FriendlyName() + " */"
	default:
		return "null /* " + t.FriendlyName() + " */"
	}
}

func showType(t cty.Type) string {
	body := ""
	switch {
	case t.IsCollectionType():
		return kind(t) + "(" + showType(t.ElementType()) + ")"
	case t.IsTupleType():
		for _, element := range t.TupleElementTypes() {
			body += showType(element) + ","
		}
		return "tuple([" + body + "])"
	case t.IsObjectType():
		for _, name := range slices.Sorted(maps.Keys(t.AttributeTypes())) {
			body += name + ":" + showType(t.AttributeType(name)) + ","
		}
		return "object({" + body + "})"
	default:
		return t.FriendlyName()
	}
}
