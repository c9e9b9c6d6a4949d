package prove

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tftrace/tftrace/inspect/internal/config"
	"github.com/tftrace/tftrace/inspect/internal/remedy"
)

// Edited returns files with edits made to tree, which was loaded from them. It
// keeps each file's byte order mark and line endings, and its formatting if it had any.
func (s *Scratch) Edited(files Files, tree *config.Tree, edits []remedy.Edit) (Files, bool) {
	byFile := map[string][]remedy.Edit{}
	for _, edit := range edits {
		byFile[edit.Range.Filename] = append(byFile[edit.Range.Filename], edit)
	}
	files = maps.Clone(files)
	for name, edits := range byFile {
		file := tree.File(name)
		mark, intact := bytes.CutSuffix(s.Content(files, name), file.Text)
		// A template is only linked into the copy, so it must not be written.
		if !intact || file.Body == nil {
			return nil, false
		}
		text, ok := remedy.Apply(string(file.Text), 0, edits)
		if !ok || !file.IsJSON() && losesComment(file.Text, []byte(text)) {
			return nil, false
		}
		edited := []byte(text)
		if plain := unixLines(file.Text); !file.IsJSON() && bytes.Equal(hclwrite.Format(plain), plain) {
			edited = hclwrite.Format(unixLines(edited))
		}
		files[name] = slices.Concat(mark, linesLike(file.Text, edited))
	}
	return files, true
}

func losesComment(before, after []byte) bool {
	kept := comments(after)
	for text, n := range comments(before) {
		if kept[text] < n {
			return true
		}
	}
	return false
}

func comments(source []byte) map[string]int {
	found := map[string]int{}
	tokens, _ := hclsyntax.LexConfig(source, "", hcl.InitialPos)
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenComment {
			found[string(bytes.TrimSpace(token.Bytes))]++
		}
	}
	return found
}

func unixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }

// linesLike gives text CRLF endings if model has only those.
func linesLike(model, text []byte) []byte {
	if n := bytes.Count(model, []byte("\r\n")); n == 0 || n != bytes.Count(model, []byte("\n")) {
		return text
	}
	return bytes.ReplaceAll(unixLines(text), []byte("\n"), []byte("\r\n"))
}

const movedFile = "moved.tf"

// WithMoves adds moved blocks. They go in the root module, since the old keys belong to its state alone.
func (s *Scratch) WithMoves(files Files, moves []Move) Files {
	if len(moves) == 0 {
		return files
	}
	old := s.Content(files, movedFile)
	var blocks []byte
	for _, move := range moves {
		if len(old)+len(blocks) > 0 {
			blocks = append(blocks, '\n')
		}
		blocks = fmt.Appendf(blocks, "moved {\n  from = %s\n  to   = %s\n}\n", move.From, move.To)
	}
	files = maps.Clone(files)
	files[movedFile] = slices.Concat(old, linesLike(old, blocks))
	return files
}
