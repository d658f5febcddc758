package memory

import (
	"slices"
	"time"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
	"git-claw/internal/tidy"
)

const (
	tidier     = "hygiene" // the proposer of merges and cuts
	maxTidying = 25        // how many of them wait at once, in one scope
	// Cuts begin where status warns, and leave room for some weeks' new facts.
	cutFrom, cutTo = ReaderLimit * 9 / 10, ReaderLimit * 8 / 10
	recentDays     = 90
)

// shorten proposes merges for a scope's memory, and cuts if readers will soon cut it themselves.
// It counts on what the ledger's pending proposals would save, and leaves their entries alone.
func (tx *Tx) shorten(project string, ledger []Proposal, t *Tidied) error {
	target := tx.spelled(layout.MemoryOf(project))
	facts, err := tx.facts(target)
	if err != nil {
		return err
	}
	source, err := tx.Read(target)
	if err != nil {
		return err
	}
	size, room, claimed := Length(source), maxTidying, map[string]bool{}
	long := project == "" && size >= cutFrom
	if project == "" {
		t.MemorySize = size
	}
	countOn := func(p Proposal) {
		for _, entry := range p.Replaces {
			claimed[entry] = true
		}
		if p.ProposedBy == tidier {
			removed, added := p.Lines()
			size, room = size-Length(text.Join(removed))+Length(text.Join(added)), room-1
		}
	}
	var recent []string
	for _, p := range ledger {
		switch p.Status {
		case proposal.Pending:
			countOn(p)
		case proposal.Accepted:
			recent = append(recent, p.Content)
		}
	}
	drafts := tidy.Merges(facts)
	if long {
		drafts = append(drafts, tidy.Cuts(facts, append(recent, tx.recentEntries()...))...)
	}
	for _, p := range drafts {
		if room <= 0 || p.Removes && size <= cutTo {
			break
		}
		if slices.ContainsFunc(p.Replaces, func(entry string) bool { return claimed[entry] }) {
			continue
		}
		p.Scope, p.ProposedBy = proposal.ScopeOf(project), tidier
		if p, err = tx.refile(p); err != nil {
			return err
		}
		if p.Status == proposal.Pending {
			countOn(p)
			t.Proposals = append(t.Proposals, tx.Present([]Proposal{p})...)
		}
	}
	return nil
}

// recentEntries returns the texts of the last months' logs. One that cannot be read says nothing.
func (v *View) recentEntries() (texts []string) {
	since := v.Now().AddDate(0, 0, -recentDays).Format(time.DateOnly)
	for _, f := range v.Files() {
		if f.Class != layout.Log || f.Date < since {
			continue
		}
		entries, _ := v.entries(f.Path)
		for _, e := range entries {
			if !e.Digest {
				texts = append(texts, e.Body)
			}
		}
	}
	return texts
}
