// Package redact is the gate that every report, edit, error and line of progress passes.
//
// Text is of two kinds. What Terraform, a provider or HCL wrote may hold any value in any form, so Message
// keeps only what it can tell to be public. What tftrace wrote is made of masked source and addresses, so
// Text takes out only the credentials that evaluation has carried into it.
package redact

import (
	"errors"
	"strings"
	"sync"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/credential"
	"github.com/tftrace/tftrace/inspect/internal/plan"
	"github.com/tftrace/tftrace/inspect/internal/terraform"
)

// Sources are what is known of one root module. Only Tree is required.
type Sources struct {
	Tree        *config.Tree
	Plan        *plan.Plan
	Given       config.Inputs
	Environment terraform.Environment
}

// Gate masks the secrets of one root module.
type Gate struct {
	tree        *config.Tree
	plan        *plan.Plan
	values      func() values
	credentials func() []string
	copies      func() []string
	addresses   func() map[string]bool
	// shown remembers the answers of shows.
	shown map[string]bool
}

// New does no work until the gate is used.
func New(sources Sources) *Gate {
	return &Gate{
		tree:        sources.Tree,
		plan:        sources.Plan,
		values:      sync.OnceValue(sources.values),
		credentials: sync.OnceValue(sources.credentials),
		copies:      sync.OnceValue(sources.copies),
		addresses:   sync.OnceValue(sources.addressParts),
		shown:       map[string]bool{},
	}
}

// shows reports whether the source or an address has the text, which is then no secret.
func (g *Gate) shows(text string) bool {
	shown, asked := g.shown[text]
	if !asked {
		shown = g.tree.Shows(text) || g.addresses()[text] || g.plan.HasAttribute(text)
		g.shown[text] = shown
	}
	return shown
}

// Text masks credentials in tftrace's own words.
func (g *Gate) Text(text string) string {
	for _, secret := range g.credentials() {
		if strings.Contains(text, secret) && !g.tree.Shows(secret) {
			text = strings.ReplaceAll(text, secret, config.Mask)
		}
	}
	spans := credential.InURLs(text)
	if spans == nil {
		return text
	}
	s := newSheet(text)
	for _, span := range spans {
		if !g.tree.Shows(s.at(span)) {
			s.mark(span, masked)
		}
	}
	return s.String()
}

// Error returns an error with its secrets masked. It answers errors.Is as err does, but does not unwrap.
func (g *Gate) Error(err error) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	for _, said := range outputsIn(err) {
		text = strings.ReplaceAll(text, said, g.Message(said))
	}
	// An error may repeat a mistyped argument, such as a -var's setting without the -var.
	s := newSheet(g.Text(text))
	g.maskCredentials(s)
	if s.String() == err.Error() {
		return err
	}
	return maskedError{s.String(), err}
}

type maskedError struct {
	text     string
	original error
}

func (e maskedError) Error() string { return e.text }

func (e maskedError) Is(target error) bool { return errors.Is(e.original, target) }

// outputsIn lists what other programs wrote of an error's text.
func outputsIn(err error) []string {
	var outputs []string
	switch err := err.(type) { //nolint:errorlint // This is the walk that errors.As makes, but to the end.
	case terraform.Output:
		outputs = []string{err.Error()}
	case interface{ Unwrap() error }:
		outputs = outputsIn(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, each := range err.Unwrap() {
			outputs = append(outputs, outputsIn(each)...)
		}
	}
	return outputs
}
