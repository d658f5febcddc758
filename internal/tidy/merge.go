// Package tidy drafts the proposals that keep curated memory short. It does no I/O.
package tidy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-claw/distill/similar"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// Merges returns one proposal for each group of entries that say the same. The fullest wording stays, in its place.
func Merges(facts []proposal.Known) []proposal.Proposal {
	texts, order, copies := make([]similar.Text, len(facts)), []int{}, map[string]int{}
	for i, f := range facts {
		if copies[f.Text]++; standsAlone(f) {
			texts[i], order = similar.Prepare(f.Says()), append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(rank(facts[a].Digest)-rank(facts[b].Digest), texts[b].Len()-texts[a].Len())
	})
	var kept similar.Index
	var groups [][]proposal.Known
	for _, i := range order {
		matches := kept.Find(texts[i])
		at := slices.IndexFunc(matches, func(m similar.Match) bool {
			return m.Relation == similar.Same && joins(groups[m.ID], facts[i], texts[i].Len())
		})
		if at >= 0 {
			groups[matches[at].ID] = append(groups[matches[at].ID], facts[i])
		} else {
			kept.Add(texts[i])
			groups = append(groups, []proposal.Known{facts[i]})
		}
	}
	var merges []proposal.Proposal
	for _, group := range groups {
		p := proposal.Proposal{Kind: kindOf(group[0]), Content: group[0].Says(), Confidence: 0.7}
		var places []string
		inGroup := map[string]int{}
		for _, f := range group {
			p.Key, p.Replaces = cmp.Or(p.Key, f.Key), append(p.Replaces, f.Text)
			if inGroup[f.Text]++; f.Heading() != "" && !slices.Contains(places, f.Heading()) {
				places = append(places, f.Heading())
			}
		}
		// A proposal names entries by their text, so it cannot take some copies and leave others.
		if len(group) == 1 || slices.ContainsFunc(group, func(f proposal.Known) bool { return inGroup[f.Text] < copies[f.Text] }) {
			continue
		}
		if p.Rationale = fmt.Sprintf("%d entries say the same", len(group)); places != nil {
			p.Rationale += ", under " + text.Excerpt(strings.Join(places, " and "), 120)
		}
		merges = append(merges, p)
	}
	return merges
}

func kindOf(f proposal.Known) proposal.Kind {
	for _, kind := range proposal.Kinds() {
		if kind.Heads(f.Heading()) {
			return kind
		}
	}
	return proposal.Fact
}

func rank(last bool) int {
	if last {
		return 1
	}
	return 0
}

// standsAlone is false for a step of a sequence, a block of code, and the line that introduces them.
func standsAlone(f proposal.Known) bool {
	says := strings.TrimRight(f.Says(), "*_ ")
	return (f.Block == markdown.Item && !f.Ordered || f.Block == markdown.Paragraph) && !strings.HasSuffix(says, ":") && !strings.HasSuffix(says, "：")
}

// joins reports whether f, which has so many terms, can go in favour of the group's first entry.
// "Port: 22" under two servers' headings is two facts, and two keys are two names that someone may use.
func joins(group []proposal.Known, f proposal.Known, terms int) bool {
	if f.Key != "" && slices.ContainsFunc(group, func(g proposal.Known) bool { return g.Key != "" && !strings.EqualFold(g.Key, f.Key) }) {
		return false
	}
	a, b := group[0].Headings, f.Headings
	return slices.Equal(a, b) || general(f) || terms >= 5 && max(len(a), len(b)) <= 2 && similar.Compare(similar.Prepare(group[0].Heading()), similar.Prepare(f.Heading())).Score == 0
}

// general reports an entry whose heading gives it no subject.
func general(f proposal.Known) bool {
	return f.Digest || len(f.Headings) <= 2 && proposal.IsSkeleton("", "# "+f.Heading())
}
