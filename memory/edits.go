package memory

import (
	"cmp"
	"strings"

	"git-claw/internal/gate"
	"git-claw/internal/layout"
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
func (tx *Tx) proposeEdit(path string, accepted []Proposal) (Proposal, error) {
	f := tx.files[path]
	base := proposal.NewDraft(text.Decode(f.stored))
	for _, p := range accepted {
		if p.Target() == path {
			_ = base.Apply(base.Displacing(p)) // apply reports it
		}
	}
	p, err := tx.proposePatch(path, base.String(), text.Decode(f.laid), "A direct edit of "+path+".")
	if err == nil {
		if f.touched = true; f.stored == nil || f.laid == nil {
			f.laid = f.stored
		} else {
			f.laid = text.Rewrite(f.laid, text.Decode(f.stored))
		}
	}
	return p, err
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
