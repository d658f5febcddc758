package memory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// receive brings the remote's commits into the branch. It returns the tip to
// push, and what that builds on: theirs, unless theirs holds a forgotten text.
func (s *syncing) receive(theirs git.Hash) (tip, onto git.Hash, err error) {
	err = s.w.locked(func() error {
		if err := s.w.midway(); err != nil {
			return err
		}
		for try := 0; ; try++ {
			if tip, onto, err = s.advance(s.w.replacement(theirs)); !errors.Is(err, errMoved) || try == 20 {
				return err
			}
		}
	})
	return tip, onto, err
}

// advance moves the branch, in one step, to a commit that has theirs in its
// history, and neither an open violation nor a forgotten text.
func (s *syncing) advance(theirs git.Hash) (tip, onto git.Hash, err error) {
	v, err := s.w.View()
	if err != nil {
		return tip, onto, err
	}
	m := &merging{View: v, name: s.Remote + "/" + s.Branch, join: s.request.Join}
	e, err := v.catchUp(theirs, m.name)
	if e != nil {
		defer e.close()
		theirs = e.theirs
		m.View, err = s.w.viewAt(e.judge, e.head)
	}
	if err == nil {
		tip, err = m.merge(theirs)
	}
	if err != nil {
		return tip, theirs, err
	}
	received, _ := s.w.repo.Walk(theirs, m.at.ID)
	if len(received) > 0 {
		m.noteSecrets(theirs)
	}
	if e != nil {
		if err = e.finish(tip, e.head != v.at.ID); e.head != v.at.ID {
			m.notices = append(m.notices, "the owner has erased a text; it is now gone from this clone's files and history too")
		}
	} else if tip != v.at.ID {
		err = v.arriveAt(tip)
	}
	if err != nil {
		return tip, theirs, err
	}
	for _, notice := range m.notices {
		s.w.Notice(notice)
	}
	s.Received, s.Proposals = s.Received+len(received), append(s.Proposals, m.filed...)
	return tip, theirs, nil
}

// noteSecrets tells of the secrets in commits that no hook has seen. They are shared already, so refusing them would help nobody.
func (m *merging) noteSecrets(theirs git.Hash) {
	found, _ := m.gate.SecretsSince(theirs, m.at.ID)
	var places []string
	for _, v := range found {
		places = append(places, v.String())
	}
	if places != nil {
		m.notices = append(m.notices, fmt.Sprintf("%s brought %s: %s; revoke it, and have the owner erase it with `git claw forget`",
			m.name, text.Count(len(found), "secret"), text.List(places, 3)))
	}
}

// merge returns a commit that the branch may move to, and that has theirs in its history. No ref moves.
func (m *merging) merge(theirs git.Hash) (tip git.Hash, err error) {
	ours := m.at.ID
	if theirs.IsZero() || theirs == ours {
		return ours, nil
	}
	base, err := m.w.repo.MergeBase(ours, theirs)
	if err != nil || base == theirs {
		return ours, err
	}
	if tip = theirs; base != ours {
		tip, err = m.commit(base, theirs)
	}
	if err == nil {
		tip, err = m.mend(tip)
	}
	if err != nil {
		return ours, err
	}
	move, err := m.gate.Move(ours, tip)
	return tip, cmp.Or(err, gate.Refusal(m.name+" cannot be merged", move.Violations))
}

// mend makes the commit that repairs what is open at tip, if anything is. No ref moves.
func (m *merging) mend(tip git.Hash) (git.Hash, error) {
	v, err := m.w.viewAt(m.gate, tip)
	if err != nil {
		return tip, err
	}
	tx := newTx(v)
	tx.offDisk = true
	filed, err := tx.repair(m.join)
	if err != nil || len(tx.trailers) == 0 {
		return tip, err
	}
	if m.joined {
		tx.Subject, tx.notices = "Vouch for the join with "+m.name, nil
		if filed, err = m.offer(tx); err != nil {
			return tip, err
		}
	}
	entries, err := tx.store()
	if err != nil {
		return tip, err
	}
	draft, err := tx.draft(entries)
	if err != nil {
		return tip, err
	}
	m.filed, m.notices = append(m.filed, filed...), append(m.notices, tx.notices...)
	return tx.seal(draft)
}

// mayJoin decides about a remote whose memory did not start from the same baseline.
func (m *merging) mayJoin() error {
	if m.w.repo.Shallow() {
		return fault.Failed.New("this clone is too shallow to merge "+m.name, "run `git fetch --unshallow`, or clone the remote again")
	}
	if !m.join {
		return fault.Failed.New(m.name+" was set up apart from this workspace, so nothing was merged",
			"if it is the right remote, the owner joins the two with `git claw sync --join`")
	}
	return m.require(policy.Owning, "join two workspaces")
}

// offer files for review what this workspace had in guarded files before it joined another.
func (m *merging) offer(tx *Tx) (filed []Proposal, err error) {
	for _, c := range m.ceded {
		ours, oursErr := m.w.repo.Text(c.Old.ID)
		theirs, err := m.w.repo.Text(c.New.ID)
		if err = cmp.Or(err, oursErr); err != nil {
			return nil, err
		}
		var more []Proposal
		switch class := layout.Classify(c.Path).Class; {
		case class == layout.Proposals:
			all, _ := proposal.Parse(c.Path, ours)
			more, err = tx.File(slices.DeleteFunc(all, func(p Proposal) bool { return p.Status != proposal.Pending })...)
		case class == layout.Policy || !isProse(c.Path):
			tx.Notice(fmt.Sprintf("%s is now as %s has it; this clone's version is in commit %s", c.Path, m.name, git.Short(m.at.ID)))
		default:
			var p Proposal
			p, err = tx.proposePatch(c.Path, theirs, mergeText(c.Path, "", ours, theirs), "From a workspace that joined this one.")
			if p.ID != "" {
				more = []Proposal{p}
			}
		}
		if err != nil {
			return nil, err
		}
		filed = append(filed, more...)
	}
	tx.Notice(fmt.Sprintf("joined %s: its approved memory stands, and what only this workspace had waits as %s", m.name, text.Count(len(filed), "proposal")))
	return tx.Present(filed), nil
}
