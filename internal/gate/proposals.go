package gate

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/merge"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
)

// byFolder groups the changes to files of proposals.
func byFolder(changes []change) [][]change {
	folders := map[string][]change{}
	for _, c := range changes {
		if c.Class == layout.Proposals {
			folders[path.Dir(c.Path)] = append(folders[path.Dir(c.Path)], c)
		}
	}
	var groups [][]change
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		groups = append(groups, folders[dir])
	}
	return groups
}

// checkProposals checks the files of proposals among the guarded changes, and
// returns the paths that hold exactly what the commit's accepts make of them.
// The accepts of a commit stand or fall together.
func (t *trial) checkProposals(guarded, all []change) map[string]bool {
	var accepting []change
	var accepted []proposal.Proposal
	for _, files := range byFolder(guarded) {
		more, problem := t.compareProposals(files)
		if problem != "" {
			t.violateAll(files, ProposalsRule, problem)
		} else if len(more) > 0 {
			accepting, accepted = append(accepting, files...), append(accepted, more...)
		}
	}
	drafts, targets := map[string]*proposal.Draft{}, map[string]change{}
	for _, p := range accepted {
		target := p.Target()
		if drafts[target] == nil {
			c := change{layout.Classify(target), t.current(target), t.current(target)}
			if at := slices.IndexFunc(all, func(c change) bool { return c.Path == target }); at >= 0 {
				c = all[at]
			} else if approved, tainted := t.taint[target]; tainted {
				c.old = approved
			}
			drafts[target], targets[target] = proposal.NewDraft(t.text(c.old)), c
		}
		if err := drafts[target].Apply(p); err != nil {
			t.violateAll(accepting, ProposalsRule, p.ID+" is accepted, but no longer fits "+target)
			return nil
		}
	}
	applied := map[string]bool{}
	for _, target := range slices.Sorted(maps.Keys(drafts)) {
		if !Same(drafts[target].String(), t.text(targets[target].new)) {
			t.violateAll(accepting, ProposalsRule, target+" is not what the accepted proposals make of it")
			return nil
		}
		applied[target] = true
	}
	return applied
}

func (t *trial) violateAll(changes []change, rule Rule, message string) {
	for _, c := range changes {
		t.violate(c, rule, message)
	}
}

// A scanned file is the items of one version of it.
type scanned struct {
	path  string
	id    git.Hash
	items []proposal.Item
}

// scan remembers the last few files, since one commit's new version is the next one's old.
func (g *Gate) scan(path string, v Version) []proposal.Item {
	if at := slices.IndexFunc(g.scanned, func(s scanned) bool { return s.path == path && s.id == v.ID }); at >= 0 && v.IsFile() {
		return g.scanned[at].items
	}
	items := proposal.Scan(path, g.text(v))
	if g.err == nil && v.IsFile() {
		g.scanned = append(g.scanned[max(0, len(g.scanned)-3):], scanned{path, v.ID, items})
	}
	return items
}

// compareProposals checks the changes to one folder's proposals, and returns those that they accept.
func (t *trial) compareProposals(files []change) (accepted []proposal.Proposal, problem string) {
	type place struct{ file, raw string }
	var old, new, fresh []proposal.Item
	ids := map[place]int{}
	for _, c := range files {
		before, after := t.scan(c.Path, c.old), t.scan(c.Path, c.new)
		for _, it := range after {
			ids[place{it.File, it.ID}]++
		}
		for len(before) > 0 && len(after) > 0 && before[0].Raw == after[0].Raw {
			before, after = before[1:], after[1:]
		}
		old, new = append(old, before...), append(new, after...)
	}
	unmatched := map[place]int{}
	for _, it := range old {
		unmatched[place{it.File, it.Raw}]++
	}
	for _, it := range new {
		if unmatched[place{it.File, it.Raw}] > 0 {
			unmatched[place{it.File, it.Raw}]--
		} else {
			fresh = append(fresh, it)
		}
	}
	gone := map[string][]proposal.Item{}
	for _, it := range old {
		if unmatched[place{it.File, it.Raw}] > 0 {
			unmatched[place{it.File, it.Raw}]--
			gone[it.ID] = append(gone[it.ID], it)
		}
	}
	for _, it := range fresh {
		p, err := it.Parse()
		if err != nil {
			return nil, fmt.Sprintf("line %d is no proposal", it.Line)
		}
		if ids[place{it.File, it.ID}] > 1 {
			return nil, "the ID " + it.ID + " is used twice"
		}
		act, was := "", proposal.Proposal{Status: proposal.Pending}
		if before := gone[it.ID]; len(before) == 0 {
			if p.Status != proposal.Pending {
				act = "decide"
			}
		} else if was, err = before[0].Parse(); err == nil {
			act, gone[it.ID] = t.privilegedAct(was, p), before[1:]
		} else if gone[it.ID] = before[1:]; p.Status != proposal.Pending {
			act, was = "decide", p // mending what could not be read accepts nothing anew
		}
		if act != "" && !t.may(policy.Deciding) {
			return nil, t.lacks(policy.Deciding, act+" "+it.ID)
		}
		if p.Status == proposal.Accepted && was.Status != proposal.Accepted {
			accepted = append(accepted, p)
		}
	}
	for _, it := range old {
		if len(gone[it.ID]) > 0 && !t.may(policy.Deciding) {
			return nil, t.lacks(policy.Deciding, "remove "+it.ID)
		}
	}
	return accepted, ""
}

// privilegedAct names what a change to a proposal does, if not anyone may do it.
func (t *trial) privilegedAct(was, p proposal.Proposal) string {
	expires := was.Status == proposal.Pending && p.Status == proposal.Stale && was.Old(t.commit.When)
	switch {
	case !p.SameVerdict(was) && !expires:
		return "decide"
	case !p.Says(was), len(p.WithEvidence(was.Evidence...).Evidence) > len(p.Evidence):
		return "reword"
	case p.Status == proposal.Pending && merge.Archived(p.File) && !merge.Archived(was.File):
		return "remove"
	}
	return ""
}
