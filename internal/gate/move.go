package gate

import (
	"slices"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
)

// A Move is the gate's answer about moving a branch.
type Move struct {
	Violations []Violation // that would be new to the branch
	Rewinds    bool        // the old tip is not in the history of the new one
	Forgets    bool        // the owner vouches for a rewritten history
	Governed   bool        // at either end
}

// Move judges moving a branch from old to new. Either is zero where there is no branch.
func (g *Gate) Move(old, new git.Hash) (Move, error) {
	from, to := g.at(old), g.at(new)
	m := Move{Governed: from.Governed() || to.Governed()}
	if g.err != nil || new.IsZero() {
		return m, g.failure()
	}
	g.known.tip(new)
	m.Violations = slices.DeleteFunc(slices.Clone(to.Open), func(v Violation) bool { return v.in(from.Open) })
	if !from.Governed() || slices.Equal(to.Parents, []git.Hash{old}) {
		return m, nil
	}
	revived, err := g.Revived(new, old, new)
	g.note(err)
	m.Violations = append(m.Violations, revived...)
	base, err := g.repo.MergeBase(old, new)
	g.note(err)
	rules := g.policy(from.State)
	if m.Rewinds = base != old; m.Rewinds {
		if m.Forgets = g.vouched(from, new); m.Forgets || revived != nil {
			return m, g.failure()
		}
		m.Violations = append(m.Violations, g.rewind([3]Point{g.at(base), from, to})...)
	}
	if len(rules.Keys()) > 0 && to.Governed() && !rules.SameRules(g.policy(to.State)) && !g.ownerMade(from, to, g.sets(to.Policy)) {
		m.Violations = append(m.Violations, Violation{Commit: new, Path: layout.PolicyFile, Rule: PolicyRule, Message: "the rules changed without the signature of a present owner"})
	}
	return m, g.failure()
}

// rewind judges the new tip as a merge with the old one that nobody privileged made.
func (g *Gate) rewind(sides [3]Point) []Violation {
	t := g.trial(git.Commit{Tree: sides[2].Tree}, sides[1], nil)
	if sides[0].Governed() {
		t.threeWay(sides)
		for _, v := range t.open { // what the old tip's policy finds in the new commits
			if !v.in(sides[1].Open) && !v.in(sides[2].Open) {
				t.found = append(t.found, v)
			}
		}
	} else {
		t.ordinary(t.changes(sides[1]))
	}
	for i, v := range t.found {
		if v.Commit.IsZero() && v.Rule != LogRule {
			t.found[i].Message = "rewinding the branch would change it"
		}
	}
	return t.found
}

// sets matches the commits that have a given policy.
func (g *Gate) sets(blob git.Hash) func(git.Commit) bool {
	return func(c git.Commit) bool { return g.stored(c.Tree, layout.PolicyFile).ID == blob }
}

// forgets matches a commit that vouches for a rewrite which the old tip does not know of yet.
func (g *Gate) forgets(c git.Commit, from Point) bool {
	named := c.Trailers(ForgetsTrailer)
	if len(named) == 0 {
		return false
	}
	earlier, err := g.repo.Log(git.Query{Tip: from.ID, Grep: ForgetsTrailer + ": " + named[0], Limit: 1})
	g.note(err)
	return len(earlier) == 0
}

// ownerMade reports whether a matching commit that is new to the branch is the owner's, by the old tip's policy.
func (g *Gate) ownerMade(from, to Point, matches func(git.Commit) bool) bool {
	nodes, err := g.repo.Walk(to.ID, from.ID)
	g.note(err)
	for _, n := range slices.Backward(nodes) {
		c, err := g.repo.Commit(n.ID)
		if g.note(err); matches(c) && RankOf(c, g.policy(from.State)) == policy.Owning {
			return true
		}
	}
	return false
}
