package memory

import (
	"cmp"
	"slices"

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
		j, ok, err := v.unmerging(theirs[0])
		if !ok || err != nil {
			return cmp.Or(err, fault.Failed.New("git is in the middle of a merge that has conflicts or edits in code, or an autostash, so sync leaves it alone",
				"finish it, or run `git merge --abort`, and sync again"))
		}
		if _, err := w.land(v.at.ID, j, func() (git.Hash, error) { return v.at.ID, nil }); err != nil {
			return err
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

// unmerging returns the write that takes what git merged out of the index and
// the working files. There is none if somebody may be resolving code.
func (v *View) unmerging(theirs git.Hash) (j journal, ok bool, err error) {
	repo, merged := v.w.repo, *v
	if merged.at.Tree = repo.AutoMerge(); merged.at.Tree.IsZero() {
		return j, false, nil
	}
	changes, diffErr := repo.Diff(merged.at.Tree, v.at.Tree, git.Everywhere)
	_, conflicts, err := repo.MergeTrees(v.at.ID, theirs)
	if err = cmp.Or(err, diffErr); err != nil || slices.ContainsFunc(conflicts, func(path string) bool { return !isProse(path) }) {
		return j, false, err
	}
	tx := newTx(&merged)
	j.Entries, j.Checkouts = map[string]git.Entry{}, map[string]string{}
	for _, path := range conflicts {
		j.Entries[path], _ = v.stored(path)
	}
	for _, c := range changes {
		if j.Entries[c.Path] = c.New; mergesAsProse(c) {
			if err := tx.arrive(c); err != nil {
				return j, false, err
			}
			continue
		}
		if f, _, err := newTx(&merged).load(c.Path); err != nil || !sameText(f.disk, f.headRaw) {
			return j, false, nil
		}
		j.Checkouts[c.Path] = v.w.stamp(c.Path)
	}
	j.Files = tx.layings()
	return j, true, nil
}
