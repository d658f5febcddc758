package gate

import (
	"maps"
	"slices"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
)

// A change takes a path from its approved version to the one that a commit has.
type change struct {
	layout.File
	old, new Version
}

// A trial gathers the verdict on one commit.
type trial struct {
	*Gate
	commit   git.Commit
	current  func(path string) Version
	policies []*policy.Policy // all must be met; the first is the parent's
	need     policy.Rank
	found    []Violation
	open     []Violation        // inherited
	taint    map[string]Version // the approved versions of paths that hold something else
}

func (g *Gate) trial(c git.Commit, parent Point, extra *policy.Policy) *trial {
	t := &trial{Gate: g, commit: c, policies: []*policy.Policy{g.policy(parent.State)}, open: parent.Open, taint: maps.Clone(parent.Approved)}
	if extra != nil {
		t.policies = append(t.policies, extra)
	}
	t.current = func(path string) Version { return g.stored(c.Tree, path) }
	return t
}

// may reports whether the commit has a rank, and notes that it was needed.
func (t *trial) may(rank policy.Rank) bool {
	if rank > policy.Anyone && slices.ContainsFunc(t.policies, func(p *policy.Policy) bool { return RankOf(t.commit, p) < rank }) {
		return false
	}
	t.need = max(t.need, rank)
	return true
}

// lacks says why the commit may not do what needs a rank.
func (t *trial) lacks(rank policy.Rank, act string) string {
	if role := RoleOf(t.commit); t.policies[0].Rank(role) < rank {
		return "only " + rank.String() + " may " + act + ", not " + string(role)
	}
	return "only " + rank.String() + " may " + act + ", and the commit has no such signer's signature"
}

func (t *trial) violate(c change, rule Rule, message string) {
	v := Violation{t.commit.ID, c.Path, rule, message, c.old, c.new}
	if !v.in(t.found) {
		t.found = append(t.found, v)
	}
	if rule != LogRule && rule != BaselineRule {
		t.stain(c.Path, c.old)
	}
}

func (t *trial) stain(path string, approved Version) {
	if t.taint == nil {
		t.taint = map[string]Version{}
	}
	t.taint[path] = approved
}

// enters reports whether a folder can hold anything that the gate looks at.
func (t *trial) enters(dir string) bool {
	return layout.InRoots(dir) || slices.ContainsFunc(t.policies, func(p *policy.Policy) bool { return len(p.Guarded) > 0 })
}

// changes lists the paths at which the commit differs from a parent.
func (t *trial) changes(parent Point) []change {
	diff, err := t.repo.Diff(parent.Tree, t.commit.Tree, t.enters)
	t.note(err)
	changes := make([]change, len(diff))
	for i, d := range diff {
		old, tainted := parent.Approved[d.Path]
		if !tainted {
			old = Version{Entry: d.Old}
		}
		changes[i] = change{layout.Classify(d.Path), old, Version{Entry: d.New}}
	}
	return changes
}

// verdict closes the violations that the commit repairs, and adds its own.
func (t *trial) verdict() Verdict {
	s := State{Policy: t.current(layout.PolicyFile).ID, Open: t.open}
	if len(t.open)+len(t.found) > 0 {
		s.Open = append(slices.DeleteFunc(slices.Clone(t.open), t.repairs), t.found...)
	}
	if len(t.taint) > 0 {
		s.Approved = t.taint
	}
	if v, ok := t.taint[layout.PolicyFile]; ok {
		s.Policy = v.ID
	}
	return Verdict{s, t.found, t.need}
}

// repairs reports whether the commit names a violation and leaves nothing of
// it. The name may be anywhere in the message, so `git revert` repairs too.
func (t *trial) repairs(v Violation) bool {
	if !strings.Contains(t.commit.Message, v.Commit.String()) {
		return false
	}
	switch v.Rule {
	case LogRule:
		return t.restores(v)
	case BaselineRule:
		rival, err := t.parse(v.Was)
		return err == nil && RankOf(t.commit, rival) == policy.Owning && t.may(policy.Owning)
	}
	_, tainted := t.taint[v.Path]
	return !tainted
}
