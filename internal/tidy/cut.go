package tidy

import (
	"cmp"
	"slices"

	"git-claw/distill/similar"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// Cuts returns a removal for each entry that could go, the least missed first. Recent holds the texts of the
// latest log entries, which show what is still in use.
func Cuts(facts []proposal.Known, recent []string) []proposal.Proposal {
	var index similar.Index
	texts, copies := make([]similar.Text, len(facts)), map[string]int{}
	for i, f := range facts {
		texts[i] = similar.Prepare(f.Says())
		index.Add(texts[i])
		copies[f.Text]++
	}
	used := make([]bool, len(facts))
	for _, entry := range recent {
		for _, m := range index.Find(similar.Prepare(entry)) {
			used[m.ID] = true
		}
	}
	var cuts []proposal.Proposal
	for i, f := range facts {
		if copies[f.Text] > 1 || !standsAlone(f) && !f.Digest && f.Block != markdown.Table {
			continue
		}
		reason, confidence := "the recent logs do not mention it", 0.3
		switch {
		case f.Digest:
			reason, confidence = "it is a machine-made digest of the logs", 0.6
		case markdown.Untick(f.Text) != f.Text:
			reason, confidence = "it is a finished task", 0.55
		case proposal.Preference.Heads(f.Heading()):
			continue // a preference is followed without being mentioned
		case used[i]:
			reason, confidence = "it is among the longest entries", 0.1
		case slices.ContainsFunc(f.Headings, dated):
			reason, confidence = "it reports on one day, and the recent logs do not mention it", 0.4
		}
		cuts = append(cuts, proposal.Proposal{
			Kind: kindOf(f), Removes: true, Replaces: []string{f.Text}, Content: "Cut: " + text.Excerpt(f.Says(), 100),
			Rationale: "readers cut a long MEMORY.md short, and " + reason, Confidence: confidence,
		})
	}
	slices.SortStableFunc(cuts, func(a, b proposal.Proposal) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), len(b.Replaces[0])-len(a.Replaces[0]))
	})
	return cuts
}

func dated(heading string) bool {
	return layout.DateOf(heading) != ""
}
