package merge_test

import (
	"slices"
	"strings"
	"testing"

	"git-claw/internal/merge"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// pick makes a text of few different lines, so that the sides have many in common.
func pick(choices []byte, lines ...string) string {
	var out []string
	for _, c := range choices[:min(len(choices), 40)] {
		out = append(out, lines[int(c)%len(lines)])
	}
	return text.Join(out)
}

func FuzzLines(f *testing.F) {
	f.Add([]byte{0, 1, 2}, []byte{0, 1, 2, 3}, []byte{0, 2, 4, 3})
	f.Fuzz(func(t *testing.T, b, o, th []byte) {
		lines := []string{"# Day", "", "- a", "- b", "- c", "  child", "```", "prose"}
		base, ours, theirs := pick(b, lines...), pick(o, lines...), pick(th, lines...)
		merged := merge.Lines(base, ours, theirs)
		counts, got := merge.Count(base, ours, theirs), merge.Count(merged, "", "")
		for _, line := range lines {
			if least, most := counts.Range(line); got[line][0] < least || got[line][0] > most {
				t.Fatalf("%q is there %d times, not %d to %d, when %q with %q and %q gives %q", line, got[line][0], least, most, base, ours, theirs, merged)
			}
		}
	})
}

func FuzzProposals(f *testing.F) {
	f.Add([]byte{0, 1}, []byte{0, 2, 5}, []byte{0, 3, 4, 6})
	f.Fuzz(func(t *testing.T, b, o, th []byte) {
		blocks := []string{
			"# Proposals", "- id: A\n  content: one", "- id: A\n  status: accepted\n  content: one", "- id: A\n  status: rejected\n  content: one",
			"- id: B\n  content: two", "- id: B\n  content: three", "```yaml\n- id: C\n  content: four\n```", "A remark.", "", "<!--", "-->", "  indented", "```",
		}
		var files [3]merge.Files
		var sides [3][]proposal.Proposal
		for i, choices := range [3][]byte{b, o, th} {
			var err error
			files[i] = merge.Files{ledger: pick(choices, blocks...)}
			if sides[i], err = proposal.Parse(ledger, files[i][ledger]); err != nil {
				return
			}
		}
		merged, _ := merge.Proposals(files[0], files[1], files[2])
		got, err := proposal.Parse(ledger, merged[ledger])
		if err != nil {
			t.Fatalf("%q merge to %q: %v", files, merged, err)
		}
		for _, p := range slices.Concat(sides[1], sides[2]) {
			if !slices.ContainsFunc(sides[0], func(q proposal.Proposal) bool { return q.ID == p.ID && q.Content == p.Content && q.Status == p.Status }) &&
				!slices.ContainsFunc(got, func(q proposal.Proposal) bool {
					return strings.HasPrefix(q.Content, p.Content) && q.Status.Weight() >= p.Status.Weight()
				}) {
				t.Fatalf("%q merge to %q, without %s %q", files, merged, p.Status, p.Content)
			}
		}
	})
}
