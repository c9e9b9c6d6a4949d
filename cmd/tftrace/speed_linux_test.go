package main_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tftrace/tftrace/fixtures"
)

// cost is what one command took. The memory is its own process's, not its children's.
type cost struct {
	wall   time.Duration
	peakMB float64
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// timed runs a program, with watch beside it until it ends, and its output in a file.
func timed(b *testing.B, dir string, status int, watch watcher, program string, args ...string) time.Duration {
	b.Helper()
	stdout, err := os.Create(filepath.Join(b.TempDir(), "output"))
	if err != nil {
		b.Fatal(err)
	}
	defer os.Remove(stdout.Name())
	defer stdout.Close()
	var stderr strings.Builder
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Dir = dir
	cmd.Stdout = stdout
	cmd.Stderr = &stderr
	started := time.Now()
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	done := make(chan struct{})
	var watching sync.WaitGroup
	watching.Go(func() { watch(cmd.Process.Pid, done) })
	_ = cmd.Wait() // The status says more.
	took := time.Since(started)
	close(done)
	watching.Wait()
	if cmd.ProcessState.ExitCode() != status {
		b.Fatalf("%s %v exited %d: %s", program, args, cmd.ProcessState.ExitCode(), &stderr)
	}
	return took
}

type watcher func(process int, done <-chan struct{})

func unwatched(int, <-chan struct{}) {}

// measure runs tftrace, and polls its memory: the kernel's own count at exit would include Terraform's.
func measure(b *testing.B, dir string, status int, args ...string) cost {
	b.Helper()
	var took cost
	poll := func(supervisor int, done <-chan struct{}) {
		for ticks := time.Tick(5 * time.Millisecond); ; {
			select {
			case <-ticks:
				text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", workerOf(supervisor)))
				if match := peakLine.FindSubmatch(text); match != nil {
					kB, _ := strconv.ParseFloat(string(match[1]), 64)
					took.peakMB = kB / 1024
				}
			case <-done:
				return
			}
		}
	}
	took.wall = timed(b, dir, status, poll, built, args...)
	return took
}

func median(costs []cost) cost {
	slices.SortFunc(costs, func(a, b cost) int { return int(a.wall - b.wall) })
	return costs[len(costs)/2]
}

// A cell is a module with two blocks of a given size, of which one reads the other. Most arguments are unknown.
const (
	providersCell = `
resource "random_id" "host" {
  count       = %d
  byte_length = 8
  prefix      = "${var.network}-${count.index}"
  keepers     = merge(local.tags, { name = "host-${count.index}.${local.domain}" })
}
resource "null_resource" "record" {
  for_each = { for i, host in random_id.host : "record-${i}" => host }
  triggers = {
    name   = each.key
    zone   = var.zone
    target = each.value.hex
    text   = jsonencode({ host = each.value.id, network = var.network })
  }
}`
	// Terraform is at its quickest with no provider to call.
	builtInCell = `
resource "terraform_data" "host" {
  count            = %d
  triggers_replace = "${var.network}-${count.index}"
  input            = merge(local.tags, { name = "host-${count.index}.${local.domain}" })
}
resource "terraform_data" "record" {
  for_each = { for i, host in terraform_data.host : "record-${i}" => host }
  input = {
    name   = each.key
    zone   = var.zone
    target = each.value.id
    text   = jsonencode({ host = each.value.id, network = var.network })
  }
}`
)

// fleet has ten cells, each with a tenth of the instances.
func fleet(cell string, instances int) map[string]string {
	const (
		origins = `
resource "terraform_data" "network" {}
resource "terraform_data" "key" {}
resource "terraform_data" "zone" {}
`
		call = `module "cell%d" {
  source  = "./cell"
  network = terraform_data.network.id
  key     = terraform_data.key.id
  zone    = terraform_data.zone.id
}`
		inputs = `
variable "network" { type = string }
variable "key" { type = string }
variable "zone" { type = string }
locals {
  tags   = { team = "web", network = var.network, key = var.key }
  domain = "${var.zone}.internal"
}`
	)
	return map[string]string{
		"main.tf":      origins + repeated(10, func(i int) string { return fmt.Sprintf(call, i) }),
		"cell/main.tf": inputs + fmt.Sprintf(cell, instances/20),
	}
}

// planAsJSON initialises dir, and returns the path of its plan as JSON.
func planAsJSON(b *testing.B, dir string) string {
	b.Helper()
	saved := filepath.Join(b.TempDir(), "saved")
	fixtures.Run(b, dir, "terraform", "init", "-input=false")
	fixtures.Run(b, dir, "terraform", "plan", "-input=false", "-out="+saved)
	return tempFile(b, fixtures.Run(b, dir, "terraform", "show", "-json", saved))
}

// BenchmarkAgainstTerraform reports each command's time, with JSON output, as a multiple of `terraform plan -out`
// plus `terraform show -json`. A machine's speed drifts, so each run is set against the baselines on either side of it.
// TFTRACE_BENCH_ROOT adds a root module of your own.
func BenchmarkAgainstTerraform(b *testing.B) {
	roots := map[string]string{
		"1000 instances": fixtures.Write(b, fleet(providersCell, 1000)),
		"1000 built in":  fixtures.Write(b, fleet(builtInCell, 1000)),
		"small AWS root": fixtures.Load(b, "plan-aws-blocks-and-tags").LayOut(b, "terraform"),
	}
	if own := os.Getenv("TFTRACE_BENCH_ROOT"); own != "" {
		roots["own root"] = own
	}
	for _, name := range slices.Sorted(maps.Keys(roots)) {
		b.Run(name, func(b *testing.B) { compareWithTerraform(b, roots[name]) })
	}
}

func compareWithTerraform(b *testing.B, dir string) {
	b.Helper()
	shown := planAsJSON(b, dir)
	seconds := func(args ...string) float64 { return timed(b, dir, 0, unwatched, built, args...).Seconds() }
	seconds("plan") // Warms the schema cache.
	reportMultiples(b, dir, func() map[string]float64 {
		return map[string]float64{
			"plan-x":    seconds("plan", "--format=json"),
			"explain-x": seconds("explain", "--plan", shown, "--format=json"),
			"check-x":   seconds("check", "--format=json"),
		}
	})
}

// BenchmarkCheckWithAdvice adds a failure to a root, and reports the time of `check` as a multiple of
// Terraform's without it. An edit is tried on all that it touches: one block, or half of every cell.
func BenchmarkCheckWithAdvice(b *testing.B) {
	const failure = `resource "terraform_data" "watch" { for_each = toset(%s) }`
	withFailure := func(file, ids string) string {
		files := fleet(builtInCell, 1000)
		files[file] = fmt.Sprintf(failure, ids)
		return fixtures.Write(b, files)
	}
	inRoot := withFailure("watch.tf", "[terraform_data.network.id, terraform_data.key.id]")
	inCells := withFailure("cell/watch.tf", "terraform_data.host[*].id")
	seconds := func(dir string) float64 {
		return timed(b, dir, 2, unwatched, built, "check", "--format=json").Seconds()
	}
	without := fixtures.Write(b, fleet(builtInCell, 1000))
	fixtures.Run(b, without, "terraform", "init", "-input=false")
	reportMultiples(b, without, func() map[string]float64 {
		return map[string]float64{"in-root-x": seconds(inRoot), "in-cells-x": seconds(inCells)}
	})
}

// reportMultiples reports the median of each time that round gives, as a multiple of Terraform's in dir.
func reportMultiples(b *testing.B, dir string, round func() map[string]float64) {
	b.Helper()
	terraform := fixtures.Tool(b, "terraform")
	saved := filepath.Join(b.TempDir(), "saved")
	seconds := func(args ...string) float64 { return timed(b, dir, 0, unwatched, terraform, args...).Seconds() }
	baseline := func() float64 {
		return seconds("plan", "-input=false", "-out="+saved) + seconds("show", "-json", saved)
	}
	samples := map[string][]float64{}
	before := baseline()
	for b.Loop() {
		times := round()
		after := baseline()
		for unit, took := range times {
			samples[unit] = append(samples[unit], took/((before+after)/2))
		}
		samples["baseline-s"] = append(samples["baseline-s"], after)
		before = after
	}
	for unit, values := range samples {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], unit)
		b.Logf("the middle half of %s is %.3f to %.3f", unit, values[b.N/4], values[b.N*3/4])
	}
}

func BenchmarkMemoryAt10000Instances(b *testing.B) {
	dir := fixtures.Write(b, fleet(builtInCell, 10_000))
	fixtures.Run(b, dir, "terraform", "init", "-input=false")
	for b.Loop() {
		b.ReportMetric(measure(b, dir, 0, "plan", "--format", "json").peakMB, "peak-MB")
	}
}

func repeated(n int, block func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(block(i) + "\n")
	}
	return text.String()
}

// BenchmarkGrowth reports how many times the time and memory grow when one dimension grows ten times.
func BenchmarkGrowth(b *testing.B) {
	const (
		source = `resource "terraform_data" "source" {}` + "\n"
		sink   = `resource "terraform_data" "sink" { for_each = toset(local.ids) }` + "\n"
	)
	check := func(b *testing.B, files map[string]string) (string, []string) {
		return fixtures.Write(b, files), []string{"check", "--format=json"}
	}
	for _, dimension := range []struct {
		name         string
		size, status int
		prepare      func(b *testing.B, size int) (dir string, args []string)
	}{
		{"instances", 1000, 0, func(b *testing.B, size int) (string, []string) {
			dir := fixtures.Write(b, fleet(builtInCell, size))
			return dir, []string{"explain", "--plan", planAsJSON(b, dir)}
		}},
		{"failing calls", 100, 2, func(b *testing.B, size int) (string, []string) {
			calls := repeated(size, func(i int) string {
				return fmt.Sprintf("module \"m%d\" {\n  source = \"./m\"\n  id = terraform_data.source.id\n}", i)
			})
			const module = "variable \"id\" {}\nlocals { ids = [var.id] }\n" + sink
			return check(b, map[string]string{"main.tf": source + calls, "m/main.tf": module})
		}},
		{"failing calls that all change", 100, 2, func(b *testing.B, size int) (string, []string) {
			calls := repeated(size, func(i int) string {
				return fmt.Sprintf(`resource "terraform_data" "s%[1]d" {}
module "m%[1]d" {
  source = "./m"
  id     = terraform_data.s%[1]d.id
}`, i)
			})
			const module = `variable "id" { default = "" }
resource "terraform_data" "sink" { count = var.id != "" ? 1 : 0 }`
			return check(b, map[string]string{"main.tf": calls, "m/main.tf": module})
		}},
		{"origins", 1000, 2, func(b *testing.B, size int) (string, []string) {
			origins := fmt.Sprintf("resource \"terraform_data\" \"origin\" { count = %d }\n", size)
			const ids = "locals { ids = terraform_data.origin[*].id }\n"
			return check(b, map[string]string{"main.tf": origins + ids + sink})
		}},
		{"chain depth", 1000, 2, func(b *testing.B, size int) (string, []string) {
			links := repeated(size, func(i int) string { return fmt.Sprintf("l%d = lower(local.l%d)", i, i+1) })
			chain := fmt.Sprintf("locals {\nids = [local.l0]\n%sl%d = terraform_data.source.id\n}\n", links, size)
			return check(b, map[string]string{"main.tf": source + sink + chain})
		}},
		{"cycle members", 1000, 2, func(b *testing.B, size int) (string, []string) {
			return check(b, map[string]string{"main.tf": repeated(size, func(i int) string {
				return fmt.Sprintf(`resource "terraform_data" "r%d" { input = terraform_data.r%d.id }`, i, (i+1)%size)
			})})
		}},
		{"log bytes", 5 << 20, 2, func(b *testing.B, size int) (string, []string) {
			const noise = "2026-01-05T09:14:07.1234567Z npm http fetch GET 200 left-pad 12ms (cache hit)\n"
			log := strings.Repeat(noise, size/len(noise)) + "Error: Cycle: local.a, local.b\n"
			files := map[string]string{"main.tf": "locals {\na = local.b\nb = local.a\n}\n", "job.log": log}
			return fixtures.Write(b, files), []string{"explain", "--log", "job.log"}
		}},
	} {
		b.Run(dimension.name, func(b *testing.B) {
			smallDir, smallArgs := dimension.prepare(b, dimension.size)
			largeDir, largeArgs := dimension.prepare(b, 10*dimension.size)
			var small, large []cost
			for b.Loop() {
				small = append(small, measure(b, smallDir, dimension.status, smallArgs...))
				large = append(large, measure(b, largeDir, dimension.status, largeArgs...))
			}
			b.ReportMetric(median(large).wall.Seconds(), "large-s")
			b.ReportMetric(median(large).wall.Seconds()/median(small).wall.Seconds(), "time-x")
			b.ReportMetric(median(large).peakMB/median(small).peakMB, "memory-x")
		})
	}
}
