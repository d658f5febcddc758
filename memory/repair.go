package memory

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"

	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// repair makes the commit that mends the open violations, if there are any. With
// vouch, the owner also accepts a merge of two policies. The caller holds the lock.
func (w *Workspace) repair(vouch bool) (filed []Proposal, err error) {
	w.commitHeld()
	_, err = w.transact(w.View, func(tx *Tx) (err error) {
		filed, err = tx.repair(vouch)
		return err
	})
	return filed, err
}

// repair restores approved text, files what stood in its place as proposals, and names the violations.
func (tx *Tx) repair(vouch bool) (filed []Proposal, err error) {
	last := map[string]gate.Violation{}
	for _, v := range tx.at.Open {
		if v.Rule == gate.BaselineRule && (!vouch || !tx.has(policy.Owning)) {
			continue
		}
		if trailer := gate.RepairsTrailer + ": " + v.Commit.String(); !slices.Contains(tx.trailers, trailer) {
			tx.trailers = append(tx.trailers, trailer)
		}
		tx.Notice("repaired " + v.String())
		if v.Rule == gate.LogRule {
			if err := tx.restoreLines(v); err != nil {
				return nil, err
			}
		} else if v.Rule != gate.BaselineRule {
			last[v.Path] = v
		}
	}
	tx.Subject = "Repair " + text.Count(len(tx.trailers), "commit")
	for _, path := range slices.Sorted(maps.Keys(tx.at.Approved)) {
		if err := tx.restore(path, tx.at.Approved[path]); err != nil {
			return nil, err
		}
	}
	for _, path := range slices.Sorted(maps.Keys(last)) {
		more, err := tx.refileViolation(last[path])
		if err != nil { // the text stays in history, and the repair matters more
			tx.Notice(fmt.Sprintf("what %s did to %s could not be filed as a proposal: %v", git.Short(last[path].Commit), path, err))
		}
		filed = append(filed, more...)
	}
	return tx.Present(filed), nil
}

// restore puts an approved version back, in the commit and in the working file.
func (tx *Tx) restore(path string, approved gate.Version) error {
	if stored, _ := tx.stored(path); stored.Exists() && !stored.IsFile() && !tx.offDisk {
		if err := tx.w.unlink(path); err != nil {
			return err
		}
	}
	f, _, err := tx.load(path)
	if err != nil {
		return err
	}
	var raw []byte
	if approved.Text != "" || approved == gate.Unstored("") {
		raw = []byte(approved.Text)
	} else if approved.IsFile() {
		raw, err = tx.w.repo.Read(approved.ID)
		f.mode.Mode = approved.Mode
	}
	f.put(path, raw)
	return err
}

// restoreLines brings back the lines of a log that a commit lost.
func (tx *Tx) restoreLines(v gate.Violation) error {
	if stored, _ := tx.stored(v.Path); stored.Exists() && !stored.IsFile() && !tx.offDisk {
		if err := tx.w.unlink(v.Path); err != nil {
			return err
		}
	}
	old, err := tx.gate.Text(v.Was)
	pool := gate.Pool{}
	for _, path := range []string{v.Path, layout.SupersededOf(v.Path)} {
		source, textErr := tx.Text(path)
		pool.Add(source)
		if err = cmp.Or(err, textErr); err == nil && source != "" {
			tx.files[path].touched = true
		}
	}
	if err != nil {
		return err
	}
	return tx.keepLost(v.Path, old, pool.Take(old))
}

// refileViolation files an unlawful change for review.
func (tx *Tx) refileViolation(v gate.Violation) (filed []Proposal, err error) {
	was, wasErr := tx.gate.Text(v.Was)
	found, err := tx.gate.Text(v.Found)
	if err = cmp.Or(err, wasErr); err != nil || v.Rule == gate.LinkRule || v.Rule == gate.PolicyRule {
		return nil, err
	}
	if layout.Classify(v.Path).Class != layout.Proposals {
		p, err := tx.proposePatch(v.Path, was, found, "Commit "+git.Short(v.Commit)+" made this change without approval.")
		if err != nil || p.ID == "" {
			return nil, err
		}
		tx.Notice(fmt.Sprintf("its change to %s waits as proposal %s", v.Path, p.ID))
		return []Proposal{p}, nil
	}
	before := map[string]proposal.Item{}
	indexItems(before, v.Path, was)
	for _, it := range proposal.Scan(v.Path, tx.masked(found)) {
		p, err := it.Parse()
		old, oldErr := before[it.ID].Parse()
		if err != nil || oldErr == nil && old.Hash("") == p.Hash("") {
			continue
		}
		if p.DecidedBy, p.DecidedAt, p.Reason = "", "", ""; oldErr == nil {
			p.ID = "" // other words for a proposal are another proposal
		}
		filed = append(filed, p)
	}
	return tx.File(filed...)
}

// unlink removes a link that a violation put in a file's place. History keeps where it pointed.
func (w *Workspace) unlink(path string) error {
	if info, err := os.Lstat(w.abs(path)); err != nil || info.Mode().IsRegular() {
		return nil
	}
	return os.Remove(w.abs(path))
}
