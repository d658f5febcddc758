package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"git-claw/internal/proposal"
	"git-claw/internal/source"
)

var longHistory = shape{name: "113,000 commits", days: 3650, entries: 30, commits: 30, decided: 5}

func init() {
	register("why", func(b *bench) {
		s := longHistory
		dir := b.workspace(s)
		why := func(key string) func(int) cost { return func(int) cost { return timed(dir, "git-claw", "why", key) } }
		b.measure(row{what: "`why`, a fact that is ten years old", workspace: s.name, ours: why("fact-20")})
		b.measure(row{what: "`why`, a fact that was often replaced", workspace: s.name, ours: why("fact-100")})
		b.measure(row{
			what: "`why`, without its cache", workspace: s.name, runs: 3, ours: func(n int) cost {
				check(os.RemoveAll(filepath.Join(dir, ".git", "claw", "lineage")))
				return why("fact-20")(n)
			},
			peer: "`git blame` of that line", theirs: func(int) cost { return timed(dir, "git", "blame", "-L/key: fact-20 /,+1", "MEMORY.md") },
		})
		b.measure(row{what: "`hygiene --dry-run`", workspace: s.name, runs: 3, ours: func(int) cost { return timed(dir, "git-claw", "hygiene", "--dry-run") }})
	})
}

// verdicts are the files that years of review leave: 50 facts that stay, and 100 that keep being replaced.
type verdicts struct {
	memory, archive string
	ledger          []string
}

// decide commits the verdicts of day n, and archives them every quarter.
func (v *verdicts) decide(w *writer, s shape, n int, day time.Time, commit func(), put func(path, text string)) {
	draft, at := proposal.NewDraft(v.memory), day.Format(time.RFC3339)
	for i := range s.decided {
		p := proposal.Proposal{
			Status: proposal.Rejected, Kind: proposal.Fact, Scope: proposal.Global, Content: w.sentence(), Rationale: "It states a rule.", Confidence: 0.8,
			Source: source.Ref{Path: logOf(day), Line: 3 + i, EndLine: 3 + i}, ProposedBy: "agent", CreatedAt: at, DecidedBy: "owner", DecidedAt: at,
		}
		if i == 0 {
			p.Status, p.Key = proposal.Accepted, fmt.Sprint("fact-", min(n, 50+n%100))
			if old := draft.Holder(p.Key); old != "" {
				p.Replaces = []string{old}
			}
			check(draft.Apply(p))
		}
		p.ID = p.Hash("")
		v.ledger = append(v.ledger, p.Render())
	}
	v.memory = draft.String()
	commit()
	put("MEMORY.md", v.memory)
	put("memory/PROPOSALS.md", proposal.Append("", v.ledger...))
	if n%90 == 89 || n == s.days-1 {
		v.archive, v.ledger = proposal.Append(v.archive, v.ledger...), nil
		commit()
		put("memory/PROPOSALS.md", "# Proposals\n")
		put("memory/PROPOSALS_ARCHIVE.md", v.archive)
	}
}
