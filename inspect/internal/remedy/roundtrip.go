package remedy

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tftrace/tftrace/report"
)

// dropRoundTrip removes a decode of what was just encoded, directly or through a local.
func dropRoundTrip(p *problem) []Remedy {
	var remedies []Remedy
	for _, encode := range p.calls("jsonencode", "yamlencode") {
		decoder := strings.Replace(encode.Name, "encode", "decode", 1)
		fix := report.Fix{
			Title:  fmt.Sprintf("Use the value itself, not %s(%s(...))", decoder, encode.Name),
			Detail: fmt.Sprintf("%s() at %s makes one string of it, so one unknown part hides every key.", encode.Name, place(encode.Range())),
		}
		if decode := callTo(p.parent(encode), decoder); decode != nil {
			remedies = append(remedies, p.patch(fix, decode, append(p.unwrap(decode), p.unwrap(encode)...)...))
		}
		for _, hop := range p.hops {
			if ref, decl := p.referenceAt(hop); decl != nil && decl.Value != nil && len(ref.Path) == 0 && decl.Value.Expr == hclsyntax.Expression(encode) {
				if decode := callTo(p.parent(hop.Expr), decoder); decode != nil {
					remedies = append(remedies, p.patch(fix, decode, Edit{decode.Range(), p.operand(encode.Args[0])}))
				}
			}
		}
	}
	if templates := p.calls("templatefile", "templatestring", "jsonencode", "yamlencode"); remedies == nil && len(templates) > 0 && p.Kind == report.UnknownForEach {
		if decode := callTo(p.parent(templates[0]), "jsondecode", "yamldecode"); decode != nil {
			return advise(report.Fix{
				Title:  "Decode the template without the unknown, and add that afterwards",
				Detail: fmt.Sprintf("Keep %s out of %s() at %s, and merge it into each element in the body.", p.origins(), templates[0].Name, place(decode.Range())),
			})
		}
	}
	return remedies
}
