package memory

import (
	"cmp"
	"slices"

	"git-claw/hooks"
	"git-claw/internal/fault"
	"git-claw/internal/git"
)

// takeOverPull undoes a pull that has stopped, so that sync can merge in its own
// way. What was written since stays in the working files. Any other merge is left alone.
func (w *Workspace) takeOverPull(r SyncRequest) error {
	if r.Scheduled || w.repo.Unfinished() != "merge" {
		return nil
	}
	return w.locked(func() error {
		theirs := w.repo.Merging()
		if len(theirs) != 1 || !w.pulled(theirs[0]) {
			return nil
		}
		v, err := w.View()
		if err != nil {
			return err
		}
		if done, err := v.unmerge(theirs[0]); !done || err != nil {
			return cmp.Or(err, fault.Failed.New("git is in the middle of a merge that has conflicts or edits in code, or an autostash, so sync leaves it alone",
				"finish it, or run `git merge --abort`, and sync again"))
		}
		w.Notice("took over the pull that had stopped")
		return w.repo.QuitMerge()
	})
}

// pulled reports a commit that the remote's branch was seen to have.
func (w *Workspace) pulled(commit git.Hash) bool {
	s := &syncing{w: w}
	if len(w.repo.Remotes()) == 0 || s.chooseRemote() != nil {
		return false
	}
	seen := s.remote.Seen(cmp.Or(s.Branch, s.local))
	if seen.IsZero() {
		return false
	}
	base, _ := w.repo.MergeBase(commit, seen)
	return base == commit
}

// unmerge takes what git merged out of the index and the working files. It does nothing if somebody may be resolving code.
func (v *View) unmerge(theirs git.Hash) (done bool, err error) {
	repo := v.w.repo
	merged := repo.AutoMerge()
	if merged.IsZero() {
		return false, nil
	}
	changes, diffErr := repo.Diff(merged, v.at.Tree, git.Everywhere)
	_, conflicts, err := repo.MergeTrees(v.at.ID, theirs)
	if err = cmp.Or(err, diffErr); err != nil || slices.ContainsFunc(conflicts, func(path string) bool { return !isProse(path) }) {
		return false, err
	}
	j, edited, err := v.undoing(merged, changes)
	if edited || err != nil {
		return false, err
	}
	for _, path := range conflicts {
		j.Entries[path], _ = v.stored(path)
	}
	return true, v.lay(j)
}

// tidyAfterGit mends what a git command that stopped has left. A failure holds up no write. The caller holds the lock.
func (w *Workspace) tidyAfterGit() {
	if err := w.undoFastForward(); err != nil {
		w.Notice("the files of a refused pull are still checked out: " + err.Error())
	}
	w.commitHeld()
}

// undoFastForward takes out the files that git checked out for a pull which the
// gate then refused, since they would pass for edits that were made here.
func (w *Workspace) undoFastForward() error {
	id := hooks.Advance.Refused(w.repo)
	if id.IsZero() || w.midway() != nil {
		return nil
	}
	defer hooks.Advance.Mended(w.repo)
	refused, err := w.repo.Commit(id)
	if err != nil || !w.pulled(id) {
		return nil
	}
	v, err := w.View()
	if err != nil {
		return err
	}
	changes, diffErr := w.repo.Diff(refused.Tree, v.at.Tree, git.Everywhere)
	staged, err := w.repo.Index()
	if err = cmp.Or(err, diffErr); err != nil {
		return err
	}
	j, _, err := v.undoing(refused.Tree, slices.DeleteFunc(changes, func(c git.Change) bool { return staged[c.Path] != c.Old }))
	if err != nil {
		return err
	}
	return v.lay(j)
}

// undoing returns the write that takes files from a tree that git checked out back to the view's.
// Edits of prose that were made since stay. Any other edited file is left as it is, and reported.
func (v *View) undoing(tree git.Hash, changes []git.Change) (j journal, edited bool, err error) {
	from := *v
	from.at.Tree = tree
	tx := newTx(&from)
	j.Entries, j.Checkouts = map[string]git.Entry{}, map[string]string{}
	for _, c := range changes {
		if j.Entries[c.Path] = c.New; mergesAsProse(c) {
			if err := tx.arrive(c); err != nil {
				return j, false, err
			}
		} else if f, _, err := newTx(&from).load(c.Path); err != nil || !sameText(f.disk, f.headRaw) {
			edited = true
		} else {
			j.Checkouts[c.Path] = v.w.stamp(c.Path)
		}
	}
	j.Files = tx.layings()
	return j, edited, nil
}

// lay carries out a write that moves no branch.
func (v *View) lay(j journal) error {
	_, err := v.w.land(v.at.ID, j, func() (git.Hash, error) { return v.at.ID, nil })
	return err
}
