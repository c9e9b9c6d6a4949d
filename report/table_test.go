package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tftrace/tftrace/report"
)

func TestLossesAreNamedAndTheRestGroupedByModule(t *testing.T) {
	r := newReport(report.PlanSucceeded)
	for i := range 8 {
		r.Roots[0].Changes = append(r.Roots[0].Changes,
			report.Change{Address: fmt.Sprintf(`module.app["a.%d"].aws_eip.e%[1]d`, i), Action: report.Create},
			report.Change{Address: fmt.Sprintf("module.db.aws_db_instance.d%d", i), Action: report.Destroy})
	}
	wantText(t, render(t, r, report.Text, report.Options{}), "destroy  1      module.db.aws_db_instance.d7\n  create   8      in module.app\n")
	wantText(t, render(t, r, report.Text, report.Options{Verbose: true}), "aws_eip.e7")
}

func TestANarrowTableKeepsTheName(t *testing.T) {
	r := newReport(report.PlanSucceeded)
	for _, key := range []string{"coredns", "kube-proxy", "vpc-cni"} {
		address := fmt.Sprintf("module.production_cluster.aws_eks_addon.this[%q]", key)
		r.Roots[0].Changes = append(r.Roots[0].Changes, report.Change{Address: address, Action: report.Replace})
	}
	for width, want := range map[int]string{
		100: `module.production_cluster.aws_eks_addon.this["coredns","kube-proxy","vpc-cni"]`,
		70:  "module.production_cluster.aws_eks_addon.this[*]",
		54:  "module.prod...aws_eks_addon.this[*]",
	} {
		wantText(t, render(t, r, report.Text, report.Options{Width: width}), want)
	}
}

func TestOutputsDoNotCrowdTheOrigins(t *testing.T) {
	r := newReport(report.PlanSucceeded)
	for i := range 5 {
		r.Unknowns = append(r.Unknowns, report.Unknown{Address: "output.all", Attribute: fmt.Sprintf("[%d]", i),
			Traces: []report.Trace{computed("aws_eip.e", "arn")}})
	}
	r.Unknowns = append(r.Unknowns, report.Unknown{Address: "aws_subnet.s", Attribute: "vpc_id", Traces: []report.Trace{computed("aws_vpc.v", "id")}})
	got := strings.Join(strings.Fields(render(t, r, report.Text, report.Options{})), " ")
	wantText(t, got, "aws_vpc.v.id 1 vpc_id aws_eip.e.arn 0 output.all")
}
