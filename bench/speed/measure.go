package main

import (
	"bytes"
	"fmt"
	"log"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A cost is the wall time of some commands, and the peak memory of the largest process among them.
type cost struct {
	time   time.Duration
	memory int64 // in bytes; 0 if unknown
}

func (c cost) plus(d cost) cost { return cost{c.time + d.time, max(c.memory, d.memory)} }

func execute(dir, input string, args ...string) (string, cost) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s in %s: %v\n%s", strings.Join(args, " "), dir, err, &stderr)
	}
	return stdout.String(), cost{time.Since(start), 0}
}

// output runs a command in a folder, and returns what it printed.
func output(dir string, args ...string) string {
	out, _ := execute(dir, "", args...)
	return out
}

// timed runs a command in a folder, and returns what it cost.
func timed(dir string, args ...string) cost {
	if weighing {
		return weigh(dir, args)
	}
	_, c := execute(dir, "", args...)
	return c
}

// weighing makes timed measure memory, which disturbs the time.
var weighing bool

// weigh asks GNU time for a command's peak memory. The figure that the system
// gives us directly would be at least our own size, which a child inherits.
func weigh(dir string, args []string) cost {
	start := time.Now()
	if _, err := exec.LookPath("time"); err != nil {
		_, c := execute(dir, "", args...)
		return c
	}
	var stderr bytes.Buffer
	cmd := exec.Command("time", append([]string{"-f", "\npeak %M"}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	if err := cmd.Run(); err != nil {
		log.Fatalf("%s in %s: %v\n%s", strings.Join(args, " "), dir, err, &stderr)
	}
	var kilobytes int64
	_, last, _ := strings.Cut(stderr.String(), "\npeak ")
	_, _ = fmt.Sscan(last, &kilobytes)
	return cost{time.Since(start), kilobytes << 10}
}

// A row compares one thing that git-claw does with a peer, if it has one.
// Each function is given the number of the run, and may prepare before it times.
type row struct {
	what, workspace string
	ours            func(run int) cost
	peer            string
	theirs          func(run int) cost
	runs            int // 0 for the default
}

// measure prints a row. A first run warms the caches and gives the memory.
func (b *bench) measure(r row) {
	var times [2][]time.Duration
	var memory int64
	if r.runs == 0 {
		r.runs = b.runs
	}
	for run := 0; run <= r.runs; run++ {
		for side, f := range [2]func(int) cost{r.ours, r.theirs} {
			if weighing = run == 0 && side == 0; f == nil {
				continue
			}
			if c := f(run); weighing {
				memory = c.memory
			} else if run > 0 {
				times[side] = append(times[side], c.time)
			}
		}
	}
	weighing = false
	report(r.what, r.workspace, cost{median(times[0]), memory}, r.peer, median(times[1]))
}

func median(times []time.Duration) time.Duration {
	if slices.Sort(times); len(times) == 0 {
		return 0
	}
	return times[len(times)/2]
}

// report prints a row of figures that were taken otherwise.
func report(what, workspace string, ours cost, peer string, theirs time.Duration) {
	cells := []string{what, workspace, duration(ours.time), "", peer, "", ""}
	if ours.memory > 0 {
		cells[3] = fmt.Sprintf("%d MB", ours.memory/1e6)
	}
	if theirs > 0 {
		cells[5], cells[6] = duration(theirs), fmt.Sprintf("%.2f", ours.time.Seconds()/theirs.Seconds())
	}
	fmt.Println("| " + strings.Join(cells, " | ") + " |")
}

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", 1000*d.Seconds())
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}
