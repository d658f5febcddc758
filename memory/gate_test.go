package memory

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/gate"
	"git-claw/internal/testgit"
	"git-claw/internal/text"
)

// TestGateHolds mixes lawful commands with edits that are committed behind the
// hooks' back. Whatever the order, nothing unreviewed is ever served, no entry
// is lost, a save leaves a history that verifies, and the cache agrees with a replay.
func TestGateHolds(t *testing.T) {
	testgit.Isolate(t)
	testgit.Seeded(t, 12)
	rapid.Check(t, func(rt *rapid.T) {
		dir := t.TempDir()
		must := func(err error) {
			if err != nil {
				rt.Fatal(err)
			}
		}
		_, err := Init(Options{Dir: dir}, InitRequest{Minimal: true})
		must(err)
		w, err := Open(Options{Dir: dir, As: "agent"})
		must(err)
		defer w.Close()
		owner, log := w.As("owner"), ""
		var entries []string
		tamper := func(path string, change func([]string) []string) {
			raw, _ := os.ReadFile(filepath.Join(dir, path))
			must(os.WriteFile(filepath.Join(dir, path), []byte(text.Join(change(text.Lines(string(raw))))), 0o666))
		}
		for step := range 14 {
			switch action := rapid.IntRange(0, 8).Draw(rt, "action"); {
			case action <= 1:
				logged, err := w.Log(LogRequest{Text: fmt.Sprintf("entry <%d>", step)})
				must(err)
				log, entries = logged.Path, append(entries, fmt.Sprintf("<%d>", step))
			case action == 2:
				p, err := w.Propose(ProposeRequest{Text: fmt.Sprint("reviewed ", step), Key: fmt.Sprint("k", step%3)})
				must(err)
				_, err = owner.Accept(DecideRequest{IDs: []string{p.ID}})
				must(err)
			case action == 3:
				path := rapid.SampledFrom([]string{"MEMORY.md", "SOUL.md"}).Draw(rt, "path")
				tamper(path, func(lines []string) []string { return append(lines, fmt.Sprint("- smuggled ", step)) })
			case action == 4 && log != "":
				tamper(log, func(lines []string) []string { return lines[:rapid.IntRange(0, len(lines)).Draw(rt, "kept")] })
			case action == 5:
				tamper("memory/PROPOSALS.md", func(lines []string) []string {
					return append(lines, fmt.Sprint("- id: PROP-", step), "  status: accepted", "  content: forged")
				})
			case action <= 7:
				must(exec.Command("git", "-C", dir, "-c", "core.hooksPath="+os.DevNull, "commit", "--allow-empty", "-qam", "Unchecked").Run())
			default:
				_, err := w.Save(SaveRequest{})
				must(err)
			}
			v, err := w.View()
			must(err)
			for _, path := range []string{"MEMORY.md", "SOUL.md"} {
				if served, _ := v.Read(path); strings.Contains(served, "smuggled") || strings.Contains(served, "forged") {
					rt.Fatalf("%s is served as\n%s", path, served)
				}
			}
			fresh, err := gate.Fresh(w.repo).At(v.at.ID)
			if must(err); len(fresh.Open)+len(v.at.Open) > 0 && !reflect.DeepEqual(fresh.State, v.at.State) {
				rt.Fatalf("the cache has %+v, a replay %+v", v.at.State, fresh.State)
			}
		}
		_, err = w.Save(SaveRequest{})
		must(err)
		verified, err := w.Verify(VerifyRequest{})
		must(err)
		must(verified.Err())
		kept, _ := exec.Command("git", "-C", dir, "grep", "-h", "entry", "HEAD", "--", "memory").Output()
		for _, entry := range entries {
			if !strings.Contains(string(kept), entry) {
				rt.Fatalf("entry %s is lost", entry)
			}
		}
	})
}
