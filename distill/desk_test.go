package distill

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/secret"
)

// A desk is a workspace in memory, on which plans are carried out.
type desk struct {
	Input
	logs   map[string]string
	memory string
}

func newDesk() *desk {
	d := &desk{logs: map[string]string{}, Input: Input{Today: "2030-01-01"}}
	d.Read = func(path string) (string, error) { return d.logs[path], nil }
	d.Mask = func(s string) string {
		masked, _ := secret.Mask(s)
		return masked
	}
	return d
}

// write adds lines to the log of a day in 2026, given as MM-DD.
func (d *desk) write(day string, lines ...string) *desk {
	d.logs["memory/2026-"+day+".md"] += strings.Join(lines, "\n") + "\n"
	return d
}

func (d *desk) run() Plan {
	d.Logs, d.Facts = nil, nil
	for path, text := range d.logs {
		d.Logs = append(d.Logs, File{layout.Classify(path), fmt.Sprint(crc32.ChecksumIEEE([]byte(text)))})
	}
	facts, _ := proposal.Facts(d.memory)
	for _, f := range facts {
		d.Facts = append(d.Facts, Fact{f, layout.Classify(layout.MemoryFile)})
	}
	plan := Run(d.Input)
	d.Memo, d.Proposals = plan.Memo, append(d.Proposals, plan.Proposals...)
	for i, p := range d.Proposals {
		d.Proposals[i].Evidence = slices.Concat(p.Evidence, plan.Evidence[p.ID])
	}
	for _, l := range slices.Concat(plan.Opened, plan.Closed) {
		l.File = "memory/LOOPS.md"
		d.Loops = append(slices.DeleteFunc(d.Loops, func(old Loop) bool { return old.ID == l.ID }), l)
	}
	return plan
}

// decide accepts or rejects all that is pending.
func (d *desk) decide(t *testing.T, accept bool) {
	t.Helper()
	draft := proposal.NewDraft(d.memory)
	for i, p := range d.Proposals {
		if p.Status != proposal.Pending {
			continue
		}
		if d.Proposals[i].Status = proposal.Rejected; accept {
			d.Proposals[i].Status = proposal.Accepted
			if err := draft.Apply(p); err != nil {
				t.Fatal(err)
			}
		}
	}
	d.memory = draft.String()
}

// proposes runs, and checks the contents of the new proposals in any order.
func (d *desk) proposes(t *testing.T, want ...string) Plan {
	t.Helper()
	plan := d.run()
	var got []string
	for _, p := range plan.Proposals {
		got = append(got, p.Content)
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Fatalf("proposed %q, want %q", got, want)
	}
	return plan
}

// leavesOpen runs, and checks the titles of the loops that are then open.
func (d *desk) leavesOpen(t *testing.T, want ...string) {
	t.Helper()
	d.run()
	var got []string
	for _, l := range d.Loops {
		if !l.Done() {
			got = append(got, l.Title)
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("open are %q, want %q", got, want)
	}
}
