package funcs

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"
)

func asText(data string) (string, error) {
	if !utf8.ValidString(data) {
		return "", errors.New("the content is not UTF-8 text")
	}
	return data, nil
}

func base64Encode(data string) string { return base64.StdEncoding.EncodeToString([]byte(data)) }

func fromBase64(text string) ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, function.NewArgError(0, err)
	}
	return data, nil
}

func base64Decode(text string) (string, error) {
	data, err := fromBase64(text)
	if err != nil {
		return "", err
	}
	return asText(string(data))
}

func base64Gzip(text string) (string, error) {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	// Terraform's output holds the empty block that a flush writes.
	err = errors.Join(err, w.Flush(), w.Close())
	return base64Encode(packed.String()), err
}

func base64Gunzip(text string) (string, error) {
	packed, err := fromBase64(text)
	if err != nil {
		return "", err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return "", function.NewArgError(0, err)
	}
	// One byte too many is enough for stringFunc to refuse the result.
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	return string(data), err
}

func charset(name string) (encoding.Encoding, error) {
	found, err := ianaindex.IANA.Encoding(name)
	if err != nil || found == nil {
		return nil, function.NewArgErrorf(1, "not the IANA name of a supported encoding")
	}
	return found, nil
}

func textEncodeBase64(args []string) (string, error) {
	target, err := charset(args[1])
	if err != nil {
		return "", err
	}
	data, err := target.NewEncoder().String(args[0])
	if err != nil {
		return "", fmt.Errorf("the string has a character that the encoding lacks: %w", err)
	}
	return base64Encode(data), nil
}

func textDecodeBase64(args []string) (string, error) {
	source, err := charset(args[1])
	if err != nil {
		return "", err
	}
	data, err := fromBase64(args[0])
	if err != nil {
		return "", err
	}
	text, err := source.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) {
		return "", function.NewArgErrorf(0, "the data is not valid in that encoding")
	}
	return string(text), nil
}
