package memory

import (
	"cmp"
	"strings"

	"git-claw/internal/gate"
	"git-claw/internal/layout"
	"git-claw/internal/merge"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// takeVerdicts commits files of proposals as they were edited, and returns the proposals that the edits accept.
func (tx *Tx) takeVerdicts(files []string) (accepted []Proposal, err error) {
	key := func(p Proposal) string { return layout.Classify(p.File).Project + "/" + p.ID }
	settled := map[string]bool{}
	for _, file := range files {
		for _, it := range proposal.Scan(file, text.Decode(tx.files[file].headRaw)) {
			p, err := it.Parse()
			p.File, p.ID = file, it.ID
			settled[key(p)] = err != nil || p.Status == proposal.Accepted
		}
	}
	for _, file := range files {
		f := tx.files[file]
		tx.take(file, f)
		all, err := proposal.Parse(file, text.Decode(f.stored))
		if err != nil {
			return nil, unreadable(err)
		}
		for _, p := range all {
			if p.Status == proposal.Accepted && !settled[key(p)] {
				accepted = append(accepted, tx.decided(p, p.Status, p.Reason))
			}
		}
	}
	return accepted, nil
}

// proposeEdit files what the working file adds to approved memory and to the
// accepts of this commit, and puts the approved text back.
// It returns the proposals that the edit consists of.
func (tx *Tx) proposeEdit(path string, accepted []Proposal) ([]Proposal, error) {
	f := tx.files[path]
	base := proposal.NewDraft(text.Decode(f.stored))
	for _, p := range accepted {
		if p.Target() == path {
			_ = base.Apply(base.Displacing(p)) // apply reports it
		}
	}
	edited := text.Decode(f.laid)
	parts := tx.repeated(path, base, edited)
	p, err := tx.proposePatch(path, base.String(), edited, "A direct edit of "+path+".")
	if err != nil {
		return nil, err
	} else if p.ID != "" {
		parts = append(parts, p)
	}
	if f.touched = true; f.stored == nil || f.laid == nil {
		f.laid = f.stored
	} else {
		f.laid = text.Rewrite(f.laid, text.Decode(f.stored))
	}
	return parts, nil
}

// repeated applies to base, and returns, the pending edits that an edited text makes again.
// An agent that finds its edit undone makes it once more, and both accepted would say it twice.
func (tx *Tx) repeated(path string, base *proposal.Draft, edited string) (found []Proposal) {
	ledger := tx.ledgerOf(layout.Classify(path).Project, false)
	source, _ := tx.Text(ledger) // filing reports both errors
	all, _ := proposal.Parse(ledger, source)
	for _, p := range all {
		if p.Status != proposal.Pending || p.Patch == nil || p.Untrusted || p.Target() != path {
			continue
		}
		before := base.String()
		trial := proposal.NewDraft(before)
		if trial.Apply(p) == nil && leadsTo(before, trial.String(), edited) {
			*base, found = *trial, append(found, p)
		}
	}
	return found
}

// leadsTo reports whether a step adds or removes lines, and only such as the goal does too.
func leadsTo(start, step, goal string) (moves bool) {
	for _, c := range merge.Count(start, step, goal) {
		if c[1] < min(c[0], c[2]) || c[1] > max(c[0], c[2]) {
			return false
		}
		moves = moves || c[1] != c[0]
	}
	return moves
}

// proposePatch files the difference between two texts of a file, if there is any.
func (tx *Tx) proposePatch(path, old, edited, rationale string) (Proposal, error) {
	if gate.Same(old, edited) {
		return Proposal{}, nil
	}
	project := layout.Classify(path).Project
	if !layout.ValidName(project) {
		project = ""
	}
	p := Proposal{Scope: proposal.ScopeOf(project), Patch: tx.maskedHunks(old, edited), Rationale: rationale, Confidence: 0.5}
	if path != p.Target() {
		p.Path = path
	}
	removed, added := p.Lines()
	if p.Content = text.Clean(text.Join(added)); p.Content == "" {
		p.Content = "Remove: " + cmp.Or(text.Clean(text.Join(removed)), "blank lines")
	}
	if len(p.Content) > 2000 {
		p.Content = text.Excerpt(p.Content, 2000)
	}
	return tx.refile(p)
}

// maskedHunks returns a diff with secrets masked. A line that differs only in its secret still shows as changed.
func (v *View) maskedHunks(old, new string) []string {
	masks := map[string]string{}
	for _, source := range []string{old, new} {
		lines := strings.Split(source, "\n")
		for n, masked := range strings.Split(v.masked(source), "\n") {
			if masked != lines[n] {
				masks[lines[n]] = masked
			}
		}
	}
	hunks := text.Hunks(old, new)
	for i, line := range hunks {
		if masked, ok := masks[line[1:]]; ok {
			hunks[i] = line[:1] + masked
		}
	}
	return hunks
}
