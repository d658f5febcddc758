package memory

import (
	"slices"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/summary"
	"git-claw/internal/text"
)

// followDecisions brings Key Decisions up to date with proposals that were just applied.
// A summary that cannot be changed holds up no accept.
func (tx *Tx) followDecisions(applied []Proposal) {
	added, dropped := map[string][]string{}, map[string][]string{}
	for _, p := range applied {
		target := layout.Classify(p.Target())
		if target.Class != layout.Curated {
			continue
		}
		path := tx.spelled(layout.Dir(target.Project) + "/" + summary.File)
		out, in := p.Lines()
		written := statements(in)
		gone := slices.DeleteFunc(statements(out), func(s string) bool { return slices.Contains(written, s) })
		dropped[path] = append(dropped[path], gone...)
		added[path] = slices.DeleteFunc(added[path], func(s string) bool { return slices.Contains(gone, s) })
		if p.Kind == proposal.Decision && p.Patch == nil {
			added[path] = append(added[path], written...)
		}
	}
	for path := range added {
		if len(added[path])+len(dropped[path]) == 0 {
			continue
		}
		err := tx.Edit(path, func(source string) (string, error) { return summary.Follow(source, added[path], dropped[path]) })
		if err != nil {
			tx.Notice("Key Decisions in " + path + " is not up to date: " + err.Error())
		}
	}
}

// statements returns what lines of memory say, without the comments that end their entries.
func statements(lines []string) (said []string) {
	facts, _ := proposal.Facts(text.Join(lines))
	for _, f := range facts {
		s, _, _ := strings.Cut(f.Body, " <!--")
		said = append(said, s)
	}
	return said
}
