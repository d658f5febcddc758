package memory

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/text"
)

// arriveAt moves the branch, the index and the working files from the view's commit to tip.
func (v *View) arriveAt(tip git.Hash) error {
	j, err := newTx(v).arrival(tip)
	if err == nil {
		_, err = v.w.land(v.at.ID, j, func() (git.Hash, error) { return tip, nil })
	}
	v.gate.Save()
	return err
}

// arrival returns the write that takes the index and the working files from the
// view's commit to tip. Uncommitted edits of prose stay in their files; any
// other that is in the way is refused.
func (tx *Tx) arrival(tip git.Hash) (j journal, err error) {
	to, err := tx.w.repo.Commit(tip)
	if err != nil {
		return j, err
	}
	changes, err := tx.w.repo.Diff(tx.at.Tree, to.Tree, git.Everywhere)
	if err != nil {
		return j, err
	}
	j.Entries, j.Checkouts = map[string]git.Entry{}, map[string]string{}
	for _, c := range changes {
		if !fs.ValidPath(c.Path) || strings.Contains(strings.ToLower("/"+strings.ReplaceAll(c.Path, `\`, "/")+"/"), "/.git/") {
			return j, fault.Failed.New(fmt.Sprintf("the remote has a file at %q, which git does not allow", c.Path), "remove it there")
		}
		j.Entries[c.Path] = c.New
		if !mergesAsProse(c) {
			j.Checkouts[c.Path] = tx.w.stamp(c.Path)
		} else if err := tx.arrive(c); err != nil {
			return j, fault.Failed.Wrap(err, "nothing was merged; mend that, and sync again")
		}
	}
	j.Files = tx.layings()
	return j, tx.w.checkUnchanged(j)
}

// mergesAsProse reports a change to prose in which no link is involved.
func mergesAsProse(c git.Change) bool {
	return isProse(c.Path) && (!c.Old.Exists() || c.Old.IsFile()) && (!c.New.Exists() || c.New.IsFile())
}

// arrive puts a file's new version into the working file, around any edit there.
func (tx *Tx) arrive(c git.Change) error {
	f, _, err := tx.load(c.Path)
	if err != nil {
		return err
	}
	var raw []byte
	if c.New.Exists() {
		raw, err = tx.w.repo.Read(c.New.ID)
	}
	switch f.stored, f.mode.Mode = f.headRaw, c.New.Mode; {
	case raw == nil && !f.edited():
		f.laid, f.touched = nil, true
	case raw != nil && f.headRaw == nil && f.laid != nil:
		f.laid, f.touched = text.Rewrite(f.laid, mergeText(c.Path, "", text.Decode(f.laid), text.Decode(raw))), true
	case raw != nil:
		f.put(c.Path, raw)
	}
	return err
}

// checkUnchanged refuses to check out over anything that is not committed.
func (w *Workspace) checkUnchanged(j journal) error {
	var blocked []string
	for paths := range slices.Chunk(slices.Sorted(maps.Keys(j.Checkouts)), 200) {
		var specs []string
		for _, file := range paths {
			specs = append(specs, ":(literal)"+file)
			for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
				if _, replaced := j.Checkouts[dir]; !replaced && w.stamp(dir) != "" {
					blocked = append(blocked, dir)
				}
			}
		}
		dirty, err := w.repo.Status(false, specs)
		if err != nil {
			return err
		}
		for _, d := range dirty {
			blocked = append(blocked, d.Path)
		}
	}
	if blocked == nil {
		return nil
	}
	slices.Sort(blocked)
	return fault.Failed.New("the remote's changes would overwrite uncommitted ones in "+text.List(slices.Compact(blocked), 5)+", so nothing was merged",
		"commit them, or put them aside with `git stash -u`, and sync again")
}

// stamp changes when a working file does. It is "" for a folder, and for nothing.
func (w *Workspace) stamp(file string) string {
	info, err := os.Lstat(w.abs(file))
	if err != nil || info.IsDir() {
		return ""
	}
	return fmt.Sprint(info.Size(), info.Mode(), info.ModTime().UnixNano())
}

// checkOut has git write those of a journal's files that nobody has changed since it was made.
func (w *Workspace) checkOut(j journal) error {
	var paths []string
	for _, file := range slices.Backward(slices.Sorted(maps.Keys(j.Checkouts))) {
		switch now := w.stamp(file); {
		case now != "" && now != j.Checkouts[file]:
		case j.Entries[file].Exists():
			paths = append(paths, file)
		case now != "":
			if err := w.remove(file); err != nil {
				return err
			}
		}
	}
	if paths == nil {
		return nil
	}
	return w.repo.CheckOut(paths)
}
