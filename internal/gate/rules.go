package gate

import (
	"errors"
	"slices"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// rankFor returns the rank that may change a file as it likes.
func rankFor(p *policy.Policy, f layout.File) policy.Rank {
	switch {
	case f.Class == layout.Soul, f.Class == layout.Policy:
		return policy.Owning
	case f.Class == layout.Agents, f.Class == layout.Skill, f.Class == layout.Tools, f.Role != "", p.Guards(f.Path):
		return policy.Deciding
	}
	return policy.Anyone
}

// Guarded reports whether some changes to a file need a role or a proposal.
func Guarded(p *policy.Policy, f layout.File) bool {
	return f.Class == layout.Curated || f.Class == layout.Proposals || rankFor(p, f) > policy.Anyone
}

// Waiting returns the policy's note of a file that has yet to join the baseline.
func Waiting(p *policy.Policy, path string, approved Version) (policy.Waiting, bool) {
	at := slices.IndexFunc(p.Waiting, func(w policy.Waiting) bool { return w.Path == path && git.ParseHash(w.From) == approved.ID })
	if at < 0 {
		return policy.Waiting{}, false
	}
	return p.Waiting[at], true
}

func (t *trial) rankFor(f layout.File) (rank policy.Rank) {
	for _, p := range t.policies {
		rank = max(rank, rankFor(p, f))
	}
	return rank
}

func (t *trial) guarded(c change) bool {
	return slices.ContainsFunc(t.policies, func(p *policy.Policy) bool { return Guarded(p, c.File) }) || layout.HoldsGuarded(c.Path) && isLink(c.new)
}

func isLink(v Version) bool { return v.Exists() && !v.IsFile() }

// Same reports whether two decoded texts say the same.
func Same(a, b string) bool { return strings.TrimRight(a, "\n") == strings.TrimRight(b, "\n") }

// unchanged reports a change of line ends or encoding at most.
func (t *trial) unchanged(c change) bool {
	return c.old.Entry == c.new.Entry || c.old.Mode == c.new.Mode && c.new.IsFile() && Same(t.text(c.old), t.text(c.new))
}

// ordinary checks a commit against one parent.
func (t *trial) ordinary(changes []change) {
	t.checkLogs(changes)
	var guarded []change
	for _, c := range changes {
		delete(t.taint, c.Path)
		if t.guarded(c) && !t.unchanged(c) && t.wellFormed(c) && !t.joinsBaseline(c) {
			guarded = append(guarded, c)
		}
	}
	applied := t.checkProposals(guarded, changes)
	for _, c := range guarded {
		switch {
		case c.Class == layout.Curated && !applied[c.Path] && !t.saysNothingNew(c):
			t.violate(c, CuratedRule, "changed without an accepted proposal")
		case !t.anyoneMay(c) && !t.may(t.rankFor(c.File)):
			t.violate(c, RoleRule, t.lacks(t.rankFor(c.File), "change it"))
		}
	}
}

// wellFormed checks what no role may do: put a link in a guarded place, or break the policy.
func (t *trial) wellFormed(c change) bool {
	switch {
	case isLink(c.new) && (c.Class == layout.Skill || c.Path == "skills") && t.may(policy.Deciding):
	case isLink(c.new):
		t.violate(c, LinkRule, "a link or submodule cannot stand in a guarded place")
		return false
	case c.Path == layout.PolicyFile:
		if _, err := t.parse(c.new); errors.Is(err, policy.ErrNewer) && t.may(policy.Owning) {
			t.note(err)
		} else if err != nil {
			t.violate(c, PolicyRule, strings.TrimPrefix(err.Error(), c.Path+": "))
			return false
		}
	}
	return true
}

// joinsBaseline reports the first commit of a file that adoption had to leave out.
func (t *trial) joinsBaseline(c change) bool {
	w, ok := Waiting(t.policies[0], c.Path, c.old)
	return ok && c.new.Exists() && (Unstored(t.text(c.new)).ID.String() == w.Masked || t.may(max(policy.Deciding, t.rankFor(c.File))))
}

// saysNothingNew reports curated memory that keeps its text, or goes from one empty skeleton to another.
func (t *trial) saysNothingNew(c change) bool {
	old, new := t.text(c.old), t.text(c.new)
	return Same(old, new) || c.Project != "" && proposal.IsSkeleton(c.Project, old) && proposal.IsSkeleton(c.Project, new)
}

// anyoneMay reports the changes to a guarded file that need no rank.
func (t *trial) anyoneMay(c change) bool {
	if slices.ContainsFunc(t.policies, func(p *policy.Policy) bool { return p.Guards(c.Path) }) {
		return false
	}
	if c.Class != layout.Tools {
		return c.Role != "" && strings.EqualFold(c.Role, string(RoleOf(t.commit)))
	}
	rest := text.Lines(t.text(c.new))
	for _, line := range text.Lines(t.text(c.old)) {
		if !text.Blank(line) {
			at := slices.Index(rest, line)
			if at < 0 {
				return false
			}
			rest = rest[at+1:]
		}
	}
	return true
}
