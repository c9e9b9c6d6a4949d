// Package funcs holds the built-in functions of Terraform and OpenTofu.
//
// They agree with Terraform 1.15 on unknown arguments as well as known ones,
// down to result types and refinements, because those decide whether a count
// can be planned. Functions that need the evaluator or the clock are not here:
// try, can, convert, templatefile, templatestring, timestamp, plantimestamp,
// uuid and bcrypt.
package funcs

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"maps"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hashicorp/go-cty-funcs/uuid"
	homedir "github.com/mitchellh/go-homedir"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

type table = map[string]function.Function

// Table returns the functions by name, without the core:: prefix.
func Table(files Files) map[string]function.Function {
	all := maps.Clone(pureFuncs())
	maps.Copy(all, fileFuncs(files))
	return all
}

// pureFuncs are made once, since trying an edit may take an evaluator for each call of a module.
var pureFuncs = sync.OnceValue(func() table {
	all := table{}
	for _, group := range []table{
		numberFuncs(), stringFuncs(), collectionFuncs(), encodingFuncs(),
		cryptoFuncs(), networkFuncs(), timeFuncs(), typeFuncs(), assumeFuncs(),
	} {
		maps.Copy(all, group)
	}
	return all
})

func numberFuncs() table {
	return table{
		"abs":      stdlib.AbsoluteFunc,
		"ceil":     limited(stdlib.CeilFunc, checkMagnitudes),
		"floor":    limited(stdlib.FloorFunc, checkMagnitudes),
		"log":      stdlib.LogFunc,
		"max":      stdlib.MaxFunc,
		"min":      stdlib.MinFunc,
		"parseint": limited(stdlib.ParseIntFunc, checkDigits),
		"pow":      stdlib.PowFunc,
		"signum":   signumFunc(),
		"sum":      sumFunc(),
	}
}

func stringFuncs() table {
	return table{
		"chomp":       stdlib.ChompFunc,
		"endswith":    neverNull(predicate(strings.HasSuffix)),
		"format":      limited(stdlib.FormatFunc, checkFormat),
		"formatlist":  limited(stdlib.FormatListFunc, checkFormatList),
		"indent":      limited(stdlib.IndentFunc, checkIndent),
		"join":        limited(stdlib.JoinFunc, checkJoin),
		"lower":       stdlib.LowerFunc,
		"regex":       stdlib.RegexFunc,
		"regexall":    limited(stdlib.RegexAllFunc, checkRegexAll),
		"replace":     stringFunc(replace, "str", "substr", "replace"),
		"split":       limited(stdlib.SplitFunc, checkSplit),
		"startswith":  startsWithFunc(),
		"strcontains": predicate(strings.Contains),
		"strrev":      stdlib.ReverseFunc,
		"substr":      stdlib.SubstrFunc,
		"title":       stdlib.TitleFunc,
		"trim":        stdlib.TrimFunc,
		"trimprefix":  stdlib.TrimPrefixFunc,
		"trimspace":   stdlib.TrimSpaceFunc,
		"trimsuffix":  stdlib.TrimSuffixFunc,
		"upper":       stdlib.UpperFunc,
	}
}

func collectionFuncs() table {
	return table{
		"alltrue":         allTrueFunc(),
		"anytrue":         anyTrueFunc(),
		"chunklist":       stdlib.ChunklistFunc,
		"coalesce":        coalesceFunc(),
		"coalescelist":    stdlib.CoalesceListFunc,
		"compact":         stdlib.CompactFunc,
		"concat":          limited(stdlib.ConcatFunc, checkConcat),
		"contains":        containsFunc(),
		"distinct":        distinctFunc(),
		"element":         stdlib.ElementFunc,
		"flatten":         stdlib.FlattenFunc,
		"index":           indexFunc(),
		"keys":            stdlib.KeysFunc,
		"length":          lengthFunc(),
		"lookup":          lookupFunc(),
		"matchkeys":       limited(matchKeysFunc(), checkMatchKeys),
		"merge":           stdlib.MergeFunc,
		"one":             oneFunc(),
		"range":           limited(stdlib.RangeFunc, checkRange),
		"reverse":         stdlib.ReverseListFunc,
		"setintersection": stdlib.SetIntersectionFunc,
		"setproduct":      limited(stdlib.SetProductFunc, checkProduct),
		"setsubtract":     stdlib.SetSubtractFunc,
		"setunion":        stdlib.SetUnionFunc,
		"slice":           stdlib.SliceFunc,
		"sort":            stdlib.SortFunc,
		"transpose":       transposeFunc(),
		"values":          stdlib.ValuesFunc,
		"zipmap":          stdlib.ZipmapFunc,
	}
}

func encodingFuncs() table {
	return table{
		"base64decode":     unary(base64Decode),
		"base64encode":     unary(total(base64Encode)),
		"base64gunzip":     unary(base64Gunzip),
		"base64gzip":       unary(base64Gzip),
		"csvdecode":        stdlib.CSVDecodeFunc,
		"jsondecode":       limited(stdlib.JSONDecodeFunc, checkJSON),
		"jsonencode":       limited(stdlib.JSONEncodeFunc, checkMagnitudes),
		"textdecodebase64": stringFunc(textDecodeBase64, "source", "encoding"),
		"textencodebase64": stringFunc(textEncodeBase64, "string", "encoding"),
		"urldecode":        unary(url.QueryUnescape),
		"urlencode":        unary(total(url.QueryEscape)),
		"yamldecode":       yamlDecodeFunc(),
		"yamlencode":       limited(yaml.YAMLEncodeFunc, checkMagnitudes),
	}
}

// digests gives each hash function a twin whose name starts with "file".
func digests() map[string]func(string) string {
	return map[string]func(string) string{
		"base64sha256": digest(sha256.New, base64.StdEncoding.EncodeToString),
		"base64sha512": digest(sha512.New, base64.StdEncoding.EncodeToString),
		"md5":          digest(md5.New, hex.EncodeToString),
		"sha1":         digest(sha1.New, hex.EncodeToString),
		"sha256":       digest(sha256.New, hex.EncodeToString),
		"sha512":       digest(sha512.New, hex.EncodeToString),
	}
}

func cryptoFuncs() table {
	funcs := table{
		"rsadecrypt": stringFunc(rsaDecrypt, "ciphertext", "privatekey"),
		"uuidv5":     neverNull(uuid.V5Func),
	}
	for name, sum := range digests() {
		funcs[name] = unary(total(sum))
	}
	return funcs
}

func networkFuncs() table {
	return table{
		"cidrcontains": cidrContainsFunc(),
		"cidrhost":     cidrHostFunc(),
		"cidrnetmask":  unary(cidrNetmask),
		"cidrsubnet":   cidrSubnetFunc(),
		"cidrsubnets":  cidrSubnetsFunc(),
	}
}

func timeFuncs() table {
	return table{
		"formatdate": stdlib.FormatDateFunc,
		"timeadd":    stdlib.TimeAddFunc,
		"timecmp":    timeCmpFunc(),
	}
}

func typeFuncs() table {
	return table{
		"ephemeralasnull": ephemeralAsNullFunc(),
		"issensitive":     isSensitiveFunc(),
		"nonsensitive":    nonsensitiveFunc(),
		"sensitive":       sensitiveFunc(),
		"tobool":          conversion(cty.Bool),
		"tolist":          conversion(cty.List(cty.DynamicPseudoType)),
		"tomap":           conversion(cty.Map(cty.DynamicPseudoType)),
		"tonumber":        conversion(cty.Number),
		"toset":           conversion(cty.Set(cty.DynamicPseudoType)),
		"tostring":        limited(conversion(cty.String), checkMagnitudes),
	}
}

func fileFuncs(files Files) table {
	funcs := table{
		"abspath":    unary(files.absPath),
		"basename":   unary(total(filepath.Base)),
		"dirname":    unary(total(filepath.Dir)),
		"file":       fileFunc(files, asText),
		"filebase64": fileFunc(files, total(base64Encode)),
		"fileexists": fileExistsFunc(files),
		"fileset":    fileSetFunc(files),
		"pathexpand": unary(homedir.Expand),
	}
	for name, sum := range digests() {
		funcs["file"+name] = fileFunc(files, total(sum))
	}
	return funcs
}
