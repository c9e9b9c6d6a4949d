package funcs

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// ErrLimit is wrapped by the error of a call that would take too much time or memory.
var ErrLimit = errors.New("too large to evaluate")

const (
	maxBytes      = 64 << 20  // of one string
	maxFileBytes  = 256 << 20 // of one file; a deployment archive is hashed whole
	maxElements   = 1_000_000 // of one collection
	maxProduct    = 250_000   // combinations from setproduct
	maxRange      = 1024      // Terraform's own limit
	maxNesting    = 1000      // of decoded JSON and YAML
	maxExponent   = 1 << 16   // binary; printing a number takes time in proportion
	maxDirEntries = 1_000_000 // seen by one fileset
	symlinkCost   = 50        // in entries, as a link is slow to follow
)

// limited is f, except that check may refuse the arguments first. The
// arguments that check sees may be unknown or null, and marked inside.
//
// A limit must not be a function.ArgError, which hides it from errors.Is.
func limited(f function.Function, check func(args []cty.Value) error) function.Function {
	spec := &function.Spec{
		Params:   f.Params(),
		VarParam: f.VarParam(),
		// Asking f would run its type check twice, and before the limit.
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			bare := make([]cty.Value, len(args))
			for i, arg := range args {
				bare[i], _ = arg.Unmark()
			}
			if err := check(bare); err != nil {
				return cty.NilVal, err
			}
			return f.Call(args)
		},
	}
	for i, p := range spec.Params {
		spec.Params[i] = lenient(p)
	}
	if spec.VarParam != nil {
		*spec.VarParam = lenient(*spec.VarParam)
	}
	return function.New(spec)
}

// Sizes are floats so that products cannot overflow.
func checkBytes(size float64) error {
	if size > maxBytes {
		return fmt.Errorf("%w: the result would be longer than %d MiB", ErrLimit, maxBytes>>20)
	}
	return nil
}

func checkCount(count, limit float64) error {
	if count > limit {
		return fmt.Errorf("%w: the result would have more than %.0f elements", ErrLimit, limit)
	}
	return nil
}

func isPresent(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

// textOf, numberOf and countOf give zero where there is nothing to measure.
func textOf(v cty.Value) string {
	if v, _ = v.Unmark(); isPresent(v) && v.Type() == cty.String {
		return v.AsString()
	}
	return ""
}

func numberOf(v cty.Value) float64 {
	if !isPresent(v) {
		return 0
	}
	n, _ := v.AsBigFloat().Float64()
	return n
}

func countOf(v cty.Value) float64 {
	if isPresent(v) && isSequence(v.Type()) {
		return float64(v.LengthInt())
	}
	return 0
}

// bytesOf adds up the strings inside values.
func bytesOf(values ...cty.Value) (size float64) {
	for _, whole := range values {
		for _, v := range cty.DeepValues(whole) {
			size += float64(len(textOf(v)))
		}
	}
	return size
}

func checkMagnitude(v cty.Value) error {
	if v, _ = v.Unmark(); isPresent(v) && v.Type() == cty.Number {
		if exponent := v.AsBigFloat().MantExp(nil); exponent > maxExponent || exponent < -maxExponent {
			return fmt.Errorf("%w: a number has more than %d binary digits", ErrLimit, maxExponent)
		}
	}
	return nil
}

func checkMagnitudes(args []cty.Value) error {
	for _, v := range cty.DeepValues(cty.TupleVal(args)) {
		if err := checkMagnitude(v); err != nil {
			return err
		}
	}
	return nil
}

func checkProduct(args []cty.Value) error {
	product := 1.0
	for _, arg := range args {
		product *= countOf(arg)
	}
	return checkCount(product, maxProduct)
}

func checkConcat(args []cty.Value) error {
	var sum float64
	for _, arg := range args {
		sum += countOf(arg)
	}
	return checkCount(sum, maxElements)
}

func checkRange(args []cty.Value) error {
	if !cty.TupleVal(args).IsWhollyKnown() {
		return nil
	}
	var count float64
	switch len(args) {
	case 1:
		count = math.Abs(numberOf(args[0]))
	case 2:
		count = math.Abs(numberOf(args[1]) - numberOf(args[0]))
	case 3:
		count = (numberOf(args[1]) - numberOf(args[0])) / numberOf(args[2])
	}
	return checkCount(count, maxRange)
}

func checkIndent(args []cty.Value) error {
	text := textOf(args[1])
	return checkBytes(float64(len(text)) + numberOf(args[0])*float64(max(1, strings.Count(text, "\n"))))
}

func checkJoin(args []cty.Value) error {
	size := bytesOf(args[1:]...)
	for _, list := range args[1:] {
		size += countOf(list) * float64(len(textOf(args[0])))
	}
	return checkBytes(size)
}

func checkSplit(args []cty.Value) error {
	if !args[0].IsKnown() {
		return nil
	}
	return checkCount(float64(strings.Count(textOf(args[1]), textOf(args[0]))), maxElements)
}

func countMatches(pattern *regexp.Regexp, text string) (int, error) {
	count := len(pattern.FindAllStringIndex(text, maxElements+1))
	return count, checkCount(float64(count), maxElements)
}

func checkRegexAll(args []cty.Value) error {
	text := textOf(args[1])
	if !args[0].IsKnown() || len(text) < maxElements {
		return nil
	}
	pattern, err := regexp.Compile(textOf(args[0]))
	if err == nil {
		_, err = countMatches(pattern, text)
	}
	return err
}

// formatVerb captures a verb's width, precision and explicit argument number.
var formatVerb = regexp.MustCompile(`%[-+# 0]*(\d*)(?:\.(\d*))?(?:\[(\d+)\])?.`)

// checkFormatRows bounds the output of a format that is filled in rows times.
func checkFormatRows(args []cty.Value, rows float64) error {
	format := textOf(args[0])
	size, next := rows*float64(len(format)), 1
	for _, verb := range formatVerb.FindAllStringSubmatch(format, -1) {
		if verb[0] == "%%" {
			continue
		}
		for _, digits := range verb[1:3] {
			padding, _ := strconv.ParseFloat(digits, 64)
			size += rows * padding
		}
		if explicit, err := strconv.Atoi(verb[3]); err == nil {
			next = explicit
		}
		if 0 < next && next < len(args) {
			size += bytesOf(args[next]) * math.Ceil(rows/max(1, countOf(args[next])))
		}
		next++
	}
	return errors.Join(checkBytes(size), checkMagnitudes(args))
}

func checkFormat(args []cty.Value) error { return checkFormatRows(args, 1) }

func checkFormatList(args []cty.Value) error {
	rows := 1.0
	for _, arg := range args[1:] {
		rows = max(rows, countOf(arg))
	}
	return checkFormatRows(args, rows)
}

var errNesting = fmt.Errorf("%w: the document is nested more than %d deep", ErrLimit, maxNesting)

// checkJSON bounds nesting, for which decoding takes quadratic time.
func checkJSON(args []cty.Value) error {
	depth, quoted := 0, false
	text := textOf(args[0])
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case quoted:
		case c == ']' || c == '}':
			depth--
		case c == '[' || c == '{':
			if depth++; depth > maxNesting {
				return errNesting
			}
		}
	}
	return nil
}

// yamlDecodeFunc measures what aliases expand to. Decoding shares the aliased
// values, so it is cheap, but whatever walks the result visits every copy.
func yamlDecodeFunc() function.Function {
	return limited(yaml.YAMLDecodeFunc, func(args []cty.Value) error {
		text := textOf(args[0])
		if text == "" {
			return nil
		}
		shape, err := yaml.Standard.ImpliedType([]byte(text))
		if err != nil {
			return err
		}
		seen := 0
		return checkShape(shape, 0, &seen)
	})
}

func checkShape(t cty.Type, depth int, seen *int) error {
	if depth > maxNesting {
		return errNesting
	}
	var parts []cty.Type
	if t.IsTupleType() {
		parts = t.TupleElementTypes()
	} else if t.IsObjectType() {
		parts = slices.Collect(maps.Values(t.AttributeTypes()))
	}
	*seen += len(parts)
	for _, part := range parts {
		if err := checkShape(part, depth+1, seen); err != nil {
			return err
		}
	}
	return checkCount(float64(*seen), maxElements)
}
