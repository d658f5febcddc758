package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"git-claw/internal/testgit"
	"git-claw/memory"
)

// A fleet is three clones of one remote that has the gate, and all that they were told to keep.
type fleet struct {
	t       *rapid.T
	remote  string
	clones  [3]*memory.Workspace
	clock   time.Time
	entries []string
	facts   []string
	loops   []string
	erased  []string
}

const fleetLog = "memory/daily/2026-03-02.md"

func (f *fleet) check(err error) {
	if f.t.Helper(); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fleet) git(args ...string) string {
	out, err := exec.Command("git", args...).CombinedOutput()
	if f.t.Helper(); err != nil {
		f.t.Fatalf("git %v: %s", args, out)
	}
	return string(out)
}

func newFleet(t *rapid.T, dir string) *fleet {
	f := &fleet{t: t, remote: filepath.Join(dir, "remote.git"), clock: time.Date(2026, 3, 2, 8, 0, 0, 0, time.UTC)}
	f.git("init", "--bare", "--initial-branch=main", f.remote)
	_, err := memory.Init(memory.Options{Dir: f.remote}, memory.InitRequest{})
	f.check(err)
	for i := range f.clones {
		o := memory.Options{Dir: filepath.Join(dir, fmt.Sprint(i)), As: "owner", Now: func() time.Time { return f.clock }}
		f.git("-c", "init.defaultBranch=main", "clone", "-c", "gc.auto=0", f.remote, o.Dir)
		_, err := memory.Init(o, memory.InitRequest{Timezone: "UTC"})
		f.check(err)
		f.clones[i], err = memory.Open(o)
		f.check(err)
		t.Cleanup(f.clones[i].Close)
		if i == 0 {
			f.sync(f.clones[0])
		}
	}
	return f
}

func (f *fleet) sync(w *memory.Workspace) {
	_, err := w.Sync(memory.SyncRequest{})
	f.check(err)
}

func (f *fleet) edit(w *memory.Workspace, path string, change func(string) string) {
	path = filepath.Join(w.Root, path)
	old, _ := os.ReadFile(path)
	f.check(os.MkdirAll(filepath.Dir(path), 0o777))
	f.check(os.WriteFile(path, []byte(change(string(old))), 0o666))
}

// step does one thing in one clone. A request that the clone's own state rules out may fail.
func (f *fleet) step(n int) {
	f.clock = f.clock.Add(time.Minute)
	w, word := f.clones[rapid.IntRange(0, 2).Draw(f.t, "clone")], fmt.Sprintf("word%03d", n)
	ops := strings.Fields("sync sync sync sync log append correct move edit propose fact fact fact accept accept reject open close tidy forget")
	var err error
	switch op := ops[rapid.IntRange(0, 1<<20).Draw(f.t, "op")*7%len(ops)]; op {
	case "sync":
		f.sync(w)
	case "log":
		_, err = w.Log(memory.LogRequest{Text: word})
		f.entries = append(f.entries, word)
	case "append":
		f.edit(w, fleetLog, func(s string) string { return s + "\n## Notes\n\n```\n" + word + "\n```\n" })
		f.entries = append(f.entries, word)
	case "correct":
		_, err = w.Save(memory.SaveRequest{})
		f.edit(w, fleetLog, func(s string) string { return strings.Replace(s, "## Notes\n", "## Remarks\n", 1) })
	case "move":
		_ = os.Rename(filepath.Join(w.Root, fleetLog), filepath.Join(w.Root, fmt.Sprintf("memory/daily/2026-03-02-%d.md", n)))
	case "edit":
		f.edit(w, "MEMORY.md", func(s string) string { return s + "- " + word + "\n" })
		_, err = w.Save(memory.SaveRequest{Accept: n%2 == 0})
		f.facts = append(f.facts, word)
	case "propose", "fact":
		var p memory.Proposal
		p, err = w.Propose(memory.ProposeRequest{Text: word, Key: rapid.SampledFrom([]string{"one", "two", ""}).Draw(f.t, "key")})
		if f.facts = append(f.facts, word); err == nil && op == "fact" {
			_, err = w.Accept(memory.DecideRequest{IDs: []string{p.ID}})
		}
	case "accept":
		_, err = w.Accept(memory.DecideRequest{All: true})
	case "reject":
		_, err = w.Reject(memory.DecideRequest{All: true})
	case "open":
		_, err = w.OpenLoop(memory.LoopRequest{Title: &word})
		f.loops = append(f.loops, word)
	case "close":
		if open, _ := w.Loops(memory.LoopsRequest{}); len(open) > 0 {
			_, err = w.CloseLoop(memory.Scope{}, open[0].ID)
		}
	case "forget": // in one clone only, as the manual asks
		var done memory.Forgotten
		word = rapid.SampledFrom(slices.Concat(f.entries, f.facts, f.loops, []string{word})).Draw(f.t, "forgotten")
		if done, err = f.clones[0].Forget(memory.ForgetRequest{Text: word, Erase: true}); done.Erased {
			f.erased = append(f.erased, word)
		}
	case "tidy":
		_, err = w.Hygiene(memory.HygieneRequest{})
	}
	f.check(err)
}

func (f *fleet) read(pathspec string) string {
	out, _ := exec.Command("git", "-C", f.remote, "grep", "-h", "", "main", "--", pathspec).Output()
	return string(out)
}

func (f *fleet) checkConverged() {
	for _, i := range []int{0, 1, 2, 0, 1} {
		f.sync(f.clones[i])
	}
	tip := f.git("-C", f.remote, "rev-parse", "main")
	for _, w := range f.clones {
		if head, dirty := f.git("-C", w.Root, "rev-parse", "HEAD"), f.git("-C", w.Root, "status", "--porcelain"); head != tip || dirty != "" {
			f.t.Fatalf("%s is at %s, not %s, with changes %q", w.Root, head, tip, dirty)
		}
	}
	verified, err := f.clones[0].Verify(memory.VerifyRequest{})
	if f.check(err); len(verified.Violations)+len(verified.Repaired) > 0 {
		f.t.Fatalf("history has violations: %+v", verified)
	}
	for _, w := range f.clones {
		objects := f.git("-C", w.Root, "cat-file", "--batch-all-objects", "--batch")
		if at := slices.IndexFunc(f.erased, func(word string) bool { return strings.Contains(objects, word) }); at >= 0 {
			f.t.Fatalf("%s still has %s", w.Root, f.erased[at])
		}
	}
	all, err := f.clones[0].Proposals(memory.ProposalsRequest{Status: "all"})
	f.check(err)
	logs, ledger, loops, curated := f.read("memory/daily"), fmt.Sprint(all), f.read("memory/LOOPS*"), f.read("MEMORY.md")
	for in, words := range map[*string][]string{&logs: f.entries, &ledger: f.facts, &loops: f.loops} {
		for _, word := range words {
			if !strings.Contains(*in, word) && !slices.Contains(f.erased, word) || strings.Count(curated, word) > 1 {
				f.t.Fatalf("%s is lost or doubled:\n%s\n%s", word, *in, curated)
			}
		}
	}
	if strings.Count(curated, "key: one") > 1 || strings.Count(curated, "key: two") > 1 || strings.Count(logs, "```\n")%2 != 0 {
		f.t.Fatalf("two facts have one key, or a fence is open:\n%s\n%s", curated, logs)
	}
}

func TestThreeClonesConverge(t *testing.T) {
	testgit.Isolate(t)
	testgit.Seeded(t, 2)
	rapid.Check(t, func(rt *rapid.T) {
		f := newFleet(rt, t.TempDir())
		for n := range 40 {
			f.step(n)
		}
		f.checkConverged()
	})
}
