package memory

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"git-claw/hooks"
	"git-claw/internal/gate"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A SaveRequest says how to commit what other programs wrote.
type SaveRequest struct {
	Accept bool // also the edits that need the caller's rank, and direct edits of memory at once
	Mask   bool // mask new secrets in any file, not only in logs
	// Scheduled leaves alone a file that changed in the last few minutes, since its writer may not be done.
	Scheduled bool
}

// settling is how long a scheduled run leaves a changed file alone.
const settling = 5 * time.Minute

// Saved is what a save did, and what it left.
type Saved struct {
	Commit    string     `json:"commit"`
	Files     []string   `json:"files"`
	Proposals []Proposal `json:"proposals"` // made from direct edits and repairs
	Left      []Unsaved  `json:"left"`
}

// Save commits what other programs wrote. It destroys nothing: a direct edit of
// curated memory becomes a proposal, and an edit that needs more stays in place.
func (w *Workspace) Save(r SaveRequest) (saved Saved, err error) {
	err = w.locked(func() error {
		saved, err = w.save(r)
		return err
	})
	return saved, err
}

// save is Save for a caller that holds the lock.
func (w *Workspace) save(r SaveRequest) (saved Saved, err error) {
	if r.Accept {
		v, err := w.View()
		if err == nil {
			err = v.require(policy.Deciding, "accept edits")
		}
		if err != nil {
			return saved, err
		}
	}
	repaired, err := w.repair(r.Accept)
	if err != nil {
		return saved, err
	}
	commit, err := w.transact(w.View, func(tx *Tx) (err error) {
		saved, err = tx.save(r)
		return err
	})
	if err == nil && !r.Scheduled {
		hooks.Mended(w.repo)
	}
	saved.Commit, saved.Proposals = commit, append(saved.Proposals, repaired...)
	return saved, err
}

func (tx *Tx) save(r SaveRequest) (Saved, error) {
	saved := Saved{Files: []string{}, Proposals: []Proposal{}, Left: []Unsaved{}}
	dirty, err := tx.dirty(true)
	if err != nil {
		return saved, err
	}
	var logs, ledgers, edits []string
	for _, d := range dirty {
		if info, err := os.Lstat(tx.w.abs(d.Path)); r.Scheduled && err == nil && time.Since(info.ModTime()).Abs() < settling {
			continue
		}
		u := tx.unsaved(d)
		if u.fate == withSecret && r.Mask {
			f := tx.files[d.Path]
			tx.mask(d.Path, f)
			f.touched, u = true, tx.unsaved(d)
		}
		switch {
		case u.fate == ignored:
			continue
		case u.fate == mended:
			logs = append(logs, d.Path)
		case u.fate == proposed:
			edits = append(edits, d.Path)
		case u.fate == committed:
			tx.take(d.Path, tx.files[d.Path])
		case u.fate != privileged || !r.Accept || !tx.has(u.need):
			saved.Left = append(saved.Left, u)
			continue
		case layout.Classify(d.Path).Class == layout.Proposals:
			ledgers = append(ledgers, d.Path)
		default:
			tx.take(d.Path, tx.files[d.Path])
		}
		saved.Files = append(saved.Files, d.Path)
	}
	tx.saveArchiving(&saved)
	tx.Subject = "Save " + text.Count(len(saved.Files), "file")
	if err := tx.mendLogs(logs); err != nil {
		return saved, err
	}
	accepted, err := tx.takeVerdicts(ledgers)
	if err != nil {
		return saved, err
	}
	for _, path := range edits {
		parts, err := tx.proposeEdit(path, accepted)
		if cause, _, _ := strings.Cut(fmt.Sprint(err), "\n"); err != nil {
			saved.Left = append(saved.Left, Unsaved{Path: path, Reason: "was edited directly, and no proposal can be filed: " + cause, Hint: "mend that, and run git claw save"})
			saved.Files = slices.DeleteFunc(saved.Files, func(file string) bool { return file == path })
		}
		saved.Proposals = append(saved.Proposals, parts...)
	}
	if r.Accept {
		for i, p := range saved.Proposals {
			saved.Proposals[i] = tx.decided(p, proposal.Accepted, "")
		}
		accepted = append(accepted, saved.Proposals...)
		if accepted, _, err = tx.apply(accepted, false); err == nil {
			err = tx.Update(accepted...)
		}
	}
	for _, p := range saved.Proposals {
		switch p.Status {
		case proposal.Pending:
			tx.Notice(fmt.Sprintf("the direct edit of %s waits as proposal %s; the approved text is back", p.Target(), p.ID))
		case proposal.Rejected:
			tx.Notice(fmt.Sprintf("this edit of %s was rejected before, as %s; the approved text is back", p.Target(), p.ID))
		}
	}
	saved.Proposals = tx.Present(saved.Proposals)
	return saved, err
}

// saveArchiving takes along files of proposals that are lawful together, though not one by one.
func (tx *Tx) saveArchiving(saved *Saved) {
	files := map[string]gate.Version{}
	for _, u := range saved.Left {
		if u.fate == privileged && layout.Classify(u.Path).Class == layout.Proposals {
			files[u.Path] = gate.Unstored(text.Decode(tx.files[u.Path].laid))
		}
	}
	if verdict, err := tx.gate.Try(tx.at, policy.Agent, files); err == nil && len(verdict.New) == 0 {
		for path := range files {
			tx.take(path, tx.files[path])
			saved.Files = append(saved.Files, path)
			saved.Left = slices.DeleteFunc(saved.Left, func(u Unsaved) bool { return u.Path == path })
		}
	}
}
