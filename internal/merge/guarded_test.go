package merge_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/merge"
	"git-claw/internal/proposal"
	"git-claw/internal/testgit"
)

const ledger, memory = "memory/PROPOSALS.md", "MEMORY.md"

// act files a proposal or decides one, as the commands do.
func act(t *rapid.T, files merge.Files, step int) {
	all, err := proposal.Parse(ledger, files[ledger])
	if err != nil {
		t.Fatal(err)
	}
	var pending []proposal.Proposal
	for _, p := range all {
		if p.Status == proposal.Pending {
			pending = append(pending, p)
		}
	}
	if len(pending) == 0 || rapid.IntRange(0, 3).Draw(t, "propose") == 0 {
		p := proposal.Proposal{Status: proposal.Pending, Kind: proposal.Fact, Scope: proposal.Global, Content: fmt.Sprintf("word%03d", step)}
		p.Key = rapid.SampledFrom([]string{"one", "two", ""}).Draw(t, "key")
		p.ID = p.Hash("")
		files[ledger] = proposal.Append(files[ledger], p.Render())
		return
	}
	p, draft := rapid.SampledFrom(pending).Draw(t, "decided"), proposal.NewDraft(files[memory])
	p.Status, p.DecidedAt = proposal.Rejected, fmt.Sprintf("%04d", step)
	if rapid.IntRange(0, 3).Draw(t, "accept") < 3 {
		if holder := draft.Holder(p.Key); holder != "" && p.Replaces == nil && p.Patch == nil {
			p.Replaces = []string{holder}
		}
		if p.Status = proposal.Accepted; draft.Apply(p) != nil {
			return
		}
	}
	files[memory] = draft.String()
	files[ledger] = proposal.Edit(ledger, files[ledger], func(it proposal.Item) string {
		if it.ID == p.ID {
			return it.With(p)
		}
		return it.Raw
	})
}

func TestSettledMemoryHasEachKeyAndFactOnce(t *testing.T) {
	testgit.Seeded(t, 100)
	rapid.Check(t, func(t *rapid.T) {
		remote := merge.Files{ledger: "# Proposals\n", "memory/PROPOSALS_ARCHIVE.md": "", memory: "# Memory\n\n## Facts\n\n## Lessons\n"}
		var bases, clones [3]merge.Files
		for i := range clones {
			bases[i], clones[i] = remote, maps.Clone(remote)
		}
		for step := range 60 {
			i := rapid.IntRange(0, 2).Draw(t, "clone")
			if rapid.IntRange(0, 3).Draw(t, "sync") < 3 {
				act(t, clones[i], step)
				continue
			}
			before := [3]merge.Files{bases[i], clones[i], remote}
			remote = merge.Guarded(bases[i], clones[i], remote).Settled
			bases[i], clones[i] = remote, maps.Clone(remote)
			for word := range strings.FieldsSeq(before[1][memory] + before[2][memory] + " one two") {
				if word[0] >= 'a' && word != "key:" && strings.Count(remote[memory], word) > 1 {
					t.Fatalf("%s is there twice:\n%s\nfrom %v", word, remote[memory], before)
				}
			}
			for line, counts := range merge.Count(before[0][memory], before[1][memory], before[2][memory]) {
				if counts[1] > 0 && counts[2] > 0 && !strings.Contains(remote[memory], line) {
					t.Fatalf("%q is gone, though both sides have it:\n%s\nfrom %v", line, remote[memory], before)
				}
			}
		}
	})
}

func TestFile(t *testing.T) {
	const log = "memory/daily/2026-03-02.md"
	for name, c := range map[string]struct{ path, base, ours, theirs, want string }{
		"one title":             {log, "", "# Day\n\n- ours\n", "# Day\n\n- theirs\n", "# Day\n\n- theirs\n- ours\n"},
		"whole entries":         {log, "- a\n", "- a\n- b\n  ours\n", "- a\n- b\n  theirs\n", "- a\n- b\n  theirs\n- b\n  ours\n"},
		"whole fences":          {log, "", "```\n- ours\n```\n", "```\n- theirs\n```\n", "```\n- theirs\n```\n```\n- ours\n```\n"},
		"whole paragraphs":      {log, "# Day\n", "# Day\n\nours\n", "# Day\n\ntheirs\n", "# Day\n\ntheirs\n\nours\n"},
		"an open fence":         {log, "- a\n", "- a\n- ours\n", "- a\n```\ncut\n", "- a\n```\ncut\n```\n- ours\n"},
		"a tick":                {log, "- [ ] a\n", "- [x] a\n", "- [ ] a\n- b\n", "- [x] a\n- b\n"},
		"a moved log":           {log, "# Day\n\n- a\n", "# Day\n\n- a\n- b\n", "", "# Day\n\n- b\n"},
		"an edit and a removal": {"memory/note.md", "a\n", "a\nb\n", "", "a\nb\n"},
		"created twice":         {"USER.md", "", "# U\n- ours\n## End\n", "# U\n- theirs\n## End\n", "# U\n- ours\n- theirs\n## End\n"},
		"one fact twice":        {memory, "# M\n", "# M\n- a\n- b\n", "# M\n- b\n", "# M\n- a\n- b\n"},
	} {
		if got := merge.File(c.path, c.base, c.ours, c.theirs); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestContradict(t *testing.T) {
	for _, c := range []struct {
		ours, theirs string
		want         bool
	}{
		{"- A\n- b\n", "- a\n- B\n", false},
		{"- A\n- b\n", "- A\n- b\n- c\n", false},
		{"- A\n- b\n", "- Z\n- b\n", true},
		{"- A\n- b\n", "- b\n", true},
		{"- a\n- b\n- c <!-- key: k -->\n", "- a\n- b\n- d <!-- key: k -->\n", true},
	} {
		if got := merge.Contradict("- a\n- b\n", c.ours, c.theirs); got != c.want {
			t.Errorf("%q and %q: got %v", c.ours, c.theirs, got)
		}
	}
}
