package report_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/tftrace/tftrace/report"
)

func render(t *testing.T, r *report.Report, f report.Format, o report.Options) string {
	t.Helper()
	var b strings.Builder
	if err := r.Render(&b, f, o); err != nil {
		t.Fatalf("rendering %s: %v", f, err)
	}
	return b.String()
}

func samples() map[string]*report.Report {
	return map[string]*report.Report{
		"distinct":  distinctSample(),
		"instances": instancesSample(),
		"cascade":   cascadeSample(),
		"cycle":     cycleSample(),
		"healthy":   healthySample(),
		"answer":    answerSample(),
		"roots":     rootsSample(),
	}
}

// at is a place whose marked part is written «so» in source.
func at(file string, line int, source string) *report.Location {
	before, rest, _ := strings.Cut(source, "«")
	marked, after, _ := strings.Cut(rest, "»")
	from, to := utf8.RuneCountInString(before), utf8.RuneCountInString(before+marked)
	return &report.Location{
		File: file, Line: line, Column: from + 3, EndColumn: to + 3,
		Excerpt: &report.Excerpt{Text: before + marked + after, From: from, To: to},
	}
}

// hop is named after the marked part of its source.
func hop(file string, line int, source string) report.Hop {
	_, rest, _ := strings.Cut(source, "«")
	name, _, _ := strings.Cut(rest, "»")
	return report.Hop{Name: name, Location: *at(file, line, source)}
}

func turning(h report.Hop, note string) report.Hop {
	h.TurningPoint, h.Note = true, note
	return h
}

func computed(resource, attribute string, hops ...report.Hop) report.Trace {
	return report.Trace{Hops: hops, Origin: report.Origin{
		Kind: report.OriginAttribute, Ref: resource + "." + attribute, Resource: resource,
		Reason: "is set when the resource is created",
	}}
}

func finding(kind report.Kind, address, summary string, where *report.Location, traces ...report.Trace) report.Finding {
	return report.Finding{Kind: kind, Severity: kind.Severity(), Address: address, Summary: summary, Location: where, Traces: traces}
}

func newReport(outcome report.Outcome, findings ...report.Finding) *report.Report {
	return &report.Report{FormatVersion: report.FormatVersion, Findings: findings, Roots: []report.Root{{
		Dir: ".", RepositoryDir: "infra", Outcome: outcome,
		Evidence: []report.Evidence{report.FromSource, report.FromPlan},
		Tool:     &report.Tool{Name: "terraform", Version: "1.15.5"},
	}}}
}

func distinctSample() *report.Report {
	const forEach = `for_each = { for r in «local.registrations» : "${r.service}/${r.node}" => r }`
	shared := []report.Hop{
		hop("main.tf", 45, forEach),
		turning(hop("main.tf", 33, "registrations = «distinct»(flatten(["), "compares every element, so one unknown hides the whole list"),
		hop("main.tf", 33, "registrations = distinct(«flatten»(["),
	}
	route := func(hops ...report.Hop) []report.Hop { return append(shared[:3:3], hops...) }
	aside := hop("main.tf", 35, "for i, node in «aws_instance.node» : {")
	aside.Aside = true
	node := route(hop("main.tf", 38, "node = «node.id»"), aside)
	group := computed("aws_lb_target_group.web", "arn", route(hop("main.tf", 37, "service = «aws_lb_target_group.web.arn»"))...)
	group.Approximate, group.Origin.Inferred = true, true
	f := finding(report.UnknownForEach, "aws_lb_target_group_attachment.node",
		"for_each of aws_lb_target_group_attachment.node needs aws_instance.node[0..1].id, which is set when the resource is created",
		at("main.tf", 45, forEach), computed("aws_instance.node[0]", "id", node...), computed("aws_instance.node[1]", "id", node...), group)
	f.Fixes = []report.Fix{{
		Title: "key by position and look the id up afterwards", Detail: "The keys are then known before any instance exists.",
		Cost: "reordering the list moves the attachments", Verified: true,
		Diff: "--- a/main.tf\n+++ b/main.tf\n@@ -38 +38 @@\n-      node = node.id\n+      node = i\n",
	}, {
		Title: "apply in two steps", Detail: "Every new environment needs the same two steps.",
		Commands: []string{"terraform apply -target='aws_instance.node[0]' -target='aws_instance.node[1]' -target='aws_lb_target_group.web'", "terraform apply"},
	}}
	return newReport(report.PlanFailed, f)
}

func countFinding(module string) report.Finding {
	const source = `count = «var.key_arn» != "" ? 0 : 1`
	address := module + ".aws_kms_key.dedicated"
	f := finding(report.UnknownCount, address, "count of "+address+" needs aws_kms_key.shared.arn, which is set when the resource is created",
		at("modules/entry/main.tf", 11, source),
		computed("aws_kms_key.shared", "arn", hop("modules/entry/main.tf", 11, source),
			report.Hop{Name: "aws_kms_key.shared.arn", Location: report.Location{File: "main.tf", Line: 9}}))
	f.Fixes = []report.Fix{{Title: "pass a boolean beside the ARN", Code: "variable \"create_key\" {\n  type = bool\n}\n"}}
	return f
}

func instancesSample() *report.Report {
	r := newReport(report.PlanFailed)
	for i := range 50 {
		r.Findings = append(r.Findings, countFinding(fmt.Sprintf("module.entry[%d]", i)))
	}
	predicted := countFinding("module.audit")
	predicted.Predicted = true
	other := finding(report.OtherError, "", "Invalid value for variable", at("variables.tf", 4, `«variable "region"» {`))
	other.Detail = "The region must be one of ours.\n\nThis was checked by the validation rule at variables.tf:6,3-13."
	r.Findings = append(r.Findings, predicted, other)
	r.Roots[0].Notices = []string{"module.dns is not installed, so its outputs were not traced."}
	return r
}

func replacement(address string, line int, source string, origin report.Origin) report.Finding {
	return finding(report.ForcedReplacement, address, address+" is replaced because it needs "+origin.Ref,
		at("main.tf", line, source), report.Trace{Origin: origin, Hops: []report.Hop{hop("main.tf", line, source)}})
}

func deferredRead(address, waitsFor string) report.Finding {
	where := hop("main.tf", 20, "depends_on = [«"+waitsFor+"»]")
	f := finding(report.DeferredRead, address, address+" is read at apply because "+waitsFor+" has a pending change", &where.Location,
		report.Trace{Hops: []report.Hop{where}, Origin: report.Origin{
			Kind: report.OriginPendingChange, Ref: waitsFor, Resource: waitsFor, Reason: "will be updated",
		}})
	f.Fixes = []report.Fix{{Title: "remove depends_on from " + address}}
	return f
}

func cascadeSample() *report.Report {
	read := report.Origin{Kind: report.OriginDeferredRead, Ref: "data.aws_subnet.db", Resource: "data.aws_subnet.db", Reason: "is read at apply"}
	database := replacement("aws_db_instance.main", 31, "availability_zone = «data.aws_subnet.db.availability_zone»", read)
	database.Fixes = []report.Fix{{Title: "ignore changes to availability_zone", Cost: "real changes are ignored too"}}
	accepted := replacement("terraform_data.run", 70, "triggers_replace = «timestamp()»",
		report.Origin{Kind: report.OriginFunction, Ref: "timestamp()", Reason: "is evaluated at apply"})
	accepted.Ignored = true
	r := newReport(report.PlanSucceeded, database,
		replacement("aws_db_snapshot.seed", 44, "db_instance_identifier = «aws_db_instance.main.id»", computed("aws_db_instance.main", "id").Origin),
		replacement("aws_ebs_volume.cache", 52, "availability_zone = «data.aws_subnet.db.availability_zone»", read),
		accepted, deferredRead("data.aws_subnet.db", "aws_vpc.main"), deferredRead("data.aws_region.here", "aws_vpc.main"))
	r.Roots[0].Changes = []report.Change{{Address: "aws_vpc.main", Action: report.Update}}
	for _, f := range r.Findings[:4] {
		r.Roots[0].Changes = append(r.Roots[0].Changes, report.Change{Address: f.Address, Action: report.Replace})
	}
	return r
}

func cycleSample() *report.Report {
	const role, wake, sleep = "aws_iam_role.timer", "aws_scheduler_schedule.wake", "aws_scheduler_schedule.sleep"
	edge := func(from, argument, to string, line int, source string) report.Edge {
		return report.Edge{From: from, Argument: argument, To: to + ".arn", ToNode: to, Location: at("main.tf", line, source)}
	}
	f := finding(report.DependencyCycle, "", role+" and "+wake+" wait for each other", nil)
	f.Cycle = &report.Cycle{
		Phase: report.PhaseConfig, Members: []string{role, sleep, wake}, Loop: []int{1, 0}, Cut: []int{1, 3},
		Edges: []report.Edge{
			edge(wake, "target.role_arn", role, 58, "role_arn = «aws_iam_role.timer.arn»"),
			edge(role, "assume_role_policy", wake, 39, "«aws_scheduler_schedule.wake.arn»,"),
			edge(sleep, "target.role_arn", role, 73, "role_arn = «aws_iam_role.timer.arn»"),
			edge(role, "assume_role_policy", sleep, 40, "«aws_scheduler_schedule.sleep.arn»,"),
		},
	}
	f.Fixes = []report.Fix{{Title: "build the ARN from its known parts", Code: `"arn:aws:scheduler:${local.region}:${local.account}:schedule/default/wake"`}}
	return newReport(report.PlanFailed, f)
}

func healthySample() *report.Report {
	r := newReport(report.PlanSucceeded)
	create := func(address string) {
		r.Roots[0].Changes = append(r.Roots[0].Changes, report.Change{Address: address, Action: report.Create})
		for _, attribute := range []string{"arn", "id"} {
			r.Unknowns = append(r.Unknowns, report.Unknown{Address: address, Attribute: attribute, Traces: []report.Trace{computed(address, attribute)}})
		}
	}
	create("aws_vpc.main")
	for i := range 3 {
		subnet := fmt.Sprintf("aws_subnet.private[%d]", i)
		create(subnet)
		r.Unknowns = append(r.Unknowns, report.Unknown{Address: subnet, Attribute: "vpc_id", Traces: []report.Trace{
			computed("aws_vpc.main", "id", hop("main.tf", 12, "vpc_id = «local.vpc_id»"), hop("main.tf", 3, "vpc_id = «aws_vpc.main.id»")),
		}})
	}
	r.Unknowns = append(r.Unknowns, report.Unknown{Address: "output.zone", Traces: []report.Trace{{
		Origin: report.Origin{Kind: report.OriginUntraced, Ref: "module.dns.zone", Reason: "is in a module that is not installed"},
		Hops:   []report.Hop{hop("outputs.tf", 2, "value = «module.dns.zone»")},
	}}})
	r.Roots[0].Changes = append(r.Roots[0].Changes, report.Change{Address: `aws_eip.old["a"]`, Action: report.Destroy})
	return r
}

func answerSample() *report.Report {
	r := cascadeSample()
	r.Answer = &report.Answer{
		Address: "aws_ebs_volume.cache.availability_zone", State: report.StateUnknown,
		Summary: "aws_ebs_volume.cache.availability_zone is unknown because data.aws_subnet.db is read at apply",
	}
	r.Unknowns = []report.Unknown{{Address: "aws_ebs_volume.cache", Attribute: "availability_zone", Traces: r.Findings[2].Traces}}
	return r
}

func named(dir string, r *report.Report) *report.Report {
	r.Roots[0].Dir, r.Roots[0].RepositoryDir = dir, dir
	return r
}

func rootsSample() *report.Report {
	return report.Merge(named("envs/dev", healthySample()), named("envs/prod", cycleSample()))
}

// wideSample has the given number of blocks, each with one unknown from one of origins.
func wideSample(blocks, origins int) *report.Report {
	r := newReport(report.PlanSucceeded)
	for i := range blocks {
		address, origin := fmt.Sprintf("aws_route.r%d", i), fmt.Sprintf("aws_route_table.t%d", i%origins)
		r.Roots[0].Changes = append(r.Roots[0].Changes, report.Change{Address: address, Action: report.Create})
		r.Unknowns = append(r.Unknowns, report.Unknown{Address: address, Attribute: "route_table_id", Traces: []report.Trace{
			computed(origin, "id", hop("main.tf", i+1, "route_table_id = «"+origin+".id»")),
		}})
	}
	return r
}

// failingSample has n errors that share no cause.
func failingSample(n int) *report.Report {
	r := newReport(report.PlanFailed)
	for i := range n {
		address, origin := fmt.Sprintf("aws_eip.e%d", i), fmt.Sprintf("aws_instance.i%d", i)
		where := hop("main.tf", i+1, "count = length(«"+origin+".ips»)")
		r.Findings = append(r.Findings, finding(report.UnknownCount, address, "count of "+address+" needs "+origin+".ips",
			&where.Location, computed(origin, "ips", where)))
	}
	return r
}

// longCascade has n replacements, each caused by the next.
func longCascade(n int) *report.Report {
	r := newReport(report.PlanSucceeded)
	for i := range n {
		next := fmt.Sprintf("terraform_data.d%d", i+1)
		r.Findings = append(r.Findings,
			replacement(fmt.Sprintf("terraform_data.d%d", i), i+1, "triggers_replace = «"+next+".id»", computed(next, "id").Origin))
	}
	return r
}
