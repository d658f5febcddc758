package memory

import (
	"errors"
	"slices"
	"strings"
	"time"

	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A Commit says who changed the workspace, and when.
type Commit struct {
	ID     string    `json:"id"`
	Role   Role      `json:"role,omitempty"` // empty up to the baseline, when there were no roles
	Author string    `json:"author"`
	At     time.Time `json:"at"`
	Signed bool      `json:"signed"` // by one of the signers of its time
}

// describe returns nothing for the oldest commit of a shallow clone, which only seems to have made everything.
func (v *View) describe(c git.Commit) (Commit, error) {
	d := Commit{ID: c.ID.String(), Author: c.Author, At: c.When.In(v.zone)}
	if len(c.Parents) == 0 {
		return d, nil
	}
	parent, err := v.w.repo.Commit(c.Parents[0])
	if errors.Is(err, git.ErrMissing) {
		return Commit{}, nil
	} else if err != nil {
		return d, err
	}
	source, err := v.textAt(parent, layout.PolicyFile)
	if rules, _ := policy.Parse(source); source != "" {
		d.Role, d.Signed = gate.RoleOf(c), rules != nil && rules.Proven(c.Signature()) > policy.Anyone
	}
	return d, err
}

func (v *View) textAt(c git.Commit, path string) (string, error) {
	e, err := v.w.repo.Lookup(c.Tree, path)
	if err != nil {
		return "", err
	}
	return v.gate.Text(gate.Version{Entry: e})
}

// holding returns the test whether a commit's file has these whole lines, ticked or not.
func (v *View) holding(path, lines string) func(git.Commit) (bool, error) {
	lines = "\n" + markdown.Untick(lines) + "\n"
	return func(c git.Commit) (bool, error) {
		source, err := v.textAt(c, path)
		return strings.Contains("\n"+markdown.Untick(source)+"\n", lines), err
	}
}

func decidedAt(p Proposal) time.Time {
	at, _ := time.Parse(time.RFC3339, p.DecidedAt)
	return at
}

// acceptance returns the candidate that brought an entry into memory, and the commit that accepted it.
// If none did, the commit is the first that has the entry, and is empty if none has.
func (v *View) acceptance(path, entry string, candidates []Proposal) (*Proposal, Commit, error) {
	const skew = 24 * time.Hour
	has := v.holding(path, entry)
	for _, p := range candidates {
		accepted := v.accepting(p)
		// Far from the verdict's time, memory itself tells as much as the archive, which is slow to read.
		c, err := v.w.repo.Origin(v.at.ID, func(c git.Commit) (bool, error) {
			at := decidedAt(p)
			if c.When.Before(at.Add(-skew)) {
				return false, nil
			}
			if there, err := has(c); !there || !at.IsZero() && c.When.After(at.Add(skew)) {
				return there, err
			}
			return accepted(c)
		})
		if inLedger, _ := v.statusAt(c, v.ledgerOf(layout.Classify(p.File).Project, false), p.ID); err == nil && inLedger != proposal.Accepted {
			c, err = v.w.repo.Origin(v.at.ID, accepted) // a clock was wrong
		}
		if err != nil {
			return nil, Commit{}, err
		}
		if p.Patch == nil || v.introduces(c, has) {
			commit, err := v.describe(c)
			return &p, commit, err
		}
	}
	commit, err := v.first(has)
	if commit == nil {
		return nil, Commit{}, err
	}
	return nil, *commit, err
}

// introduces tells a patch that wrote an entry from one that moved it, or wrote one of its lines elsewhere.
func (v *View) introduces(c git.Commit, has func(git.Commit) (bool, error)) bool {
	now, _ := has(c)
	return now && !slices.ContainsFunc(c.Parents, func(id git.Hash) bool {
		parent, _ := v.w.repo.Commit(id)
		before, _ := has(parent)
		return before
	})
}

// accepting returns the test whether a commit has a proposal as accepted.
func (v *View) accepting(p Proposal) func(git.Commit) (bool, error) {
	project := layout.Classify(p.File).Project
	ledger, archive := v.ledgerOf(project, false), v.ledgerOf(project, true)
	archived := map[git.Hash]proposal.Status{}
	return func(c git.Commit) (bool, error) {
		status, err := v.statusAt(c, ledger, p.ID)
		if status != "" || err != nil || p.File == ledger {
			return status == proposal.Accepted, err
		}
		e, err := v.w.repo.Lookup(c.Tree, archive)
		if _, known := archived[e.ID]; !known && err == nil {
			archived[e.ID], err = v.statusAt(c, archive, p.ID)
		}
		return archived[e.ID] == proposal.Accepted, err
	}
}

// statusAt returns the status that a proposal has in one file of a commit, or "".
func (v *View) statusAt(c git.Commit, file, id string) (proposal.Status, error) {
	source, err := v.textAt(c, file)
	if strings.Contains(source, id) {
		for _, it := range proposal.Scan(file, source) {
			if it.ID == id {
				p, _ := it.Parse()
				return p.Status, nil
			}
		}
	}
	return "", err
}

// writing returns the commit that first had a quote's lines, or nil if none has.
func (v *View) writing(q Quote) (*Commit, error) {
	if text.Blank(q.Text) {
		return nil, nil
	}
	here := v.holding(q.Path, q.Text)
	if q.cited == q.Path {
		return v.first(here)
	}
	there := v.holding(q.cited, q.Text)
	return v.first(func(c git.Commit) (bool, error) {
		if yes, err := there(c); yes || err != nil {
			return yes, err
		}
		return here(c)
	})
}

// first returns the commit since which something holds, or nil if it does not hold now.
func (v *View) first(holds func(git.Commit) (bool, error)) (*Commit, error) {
	if now, err := holds(v.at.Commit); !now {
		return nil, err
	}
	c, err := v.w.repo.Origin(v.at.ID, holds)
	if err != nil {
		return nil, err
	}
	commit, err := v.describe(c)
	if commit.ID == "" {
		return nil, err
	}
	return &commit, err
}
