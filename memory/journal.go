package memory

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"

	"git-claw/internal/disk"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
)

// A journal is a write that is under way. The next writer finishes it if the
// branch has moved, and takes it back if not.
type journal struct {
	Entries map[string]git.Entry
	Files   []laying
	// Checkouts are the files that git writes, each with the stamp that it had when it was last seen unchanged.
	Checkouts map[string]string `json:",omitempty"`
}

// A laying is the change to one working file.
type laying struct {
	Path       string
	Size       int      // of the file before
	Sum        git.Hash // of the file before; unset for Append
	Append     bool
	Executable bool
	Data       []byte // nil removes the file
}

// newLaying returns the change that turns a working file from one content into another.
func newLaying(path string, before, after []byte) laying {
	if gate.IsLog(layout.Classify(path)) && after != nil && bytes.HasPrefix(after, before) {
		return laying{Path: path, Size: len(before), Append: true, Data: after[len(before):]}
	}
	return laying{Path: path, Size: len(before), Sum: git.BlobID(before), Data: after}
}

func (tx *Tx) layings() []laying {
	var all []laying
	for _, path := range slices.Sorted(maps.Keys(tx.files)) {
		if f := tx.files[path]; f.touched && (!bytes.Equal(f.laid, f.disk) || (f.laid == nil) != (f.disk == nil)) {
			l := newLaying(path, f.disk, f.laid)
			l.Executable = f.mode.Mode == git.Executable
			all = append(all, l)
		}
	}
	return all
}

// land moves the branch from old to the commit that seal makes, and brings the
// index and the working files along. The caller holds the lock.
func (w *Workspace) land(old git.Hash, j journal, seal func() (git.Hash, error)) (git.Hash, error) {
	data, _ := json.Marshal(j)
	if err := disk.Cache(w.CachePath("journal"), data); err != nil {
		return old, err
	}
	// The index goes first, or a plain `git commit` just after ours would undo it.
	staged := make(chan error, 1)
	go func() { staged <- w.repo.Stage(j.Entries) }()
	id, err := seal()
	stageErr := <-staged
	if errors.Is(stageErr, git.ErrIndexBusy) {
		return old, errors.Join(stageErr, os.Remove(w.CachePath("journal")))
	}
	if err = cmp.Or(err, stageErr); err == nil && id != old {
		err = w.repo.MoveHead(old, id)
	}
	if err == nil {
		w.repo.PackLater()
		return id, w.finish(j, false)
	}
	head, _ := w.repo.Head()
	if head != old && w.committed(j) { // a plain `git commit` took what we had staged
		return head, w.finish(j, false)
	}
	if head != old {
		err = errMoved
	}
	_ = w.takeBack(j) // or the next writer does
	return old, err
}

// atHead returns what the current commit has at a journal's paths.
func (w *Workspace) atHead(j journal) (map[string]git.Entry, error) {
	head, err := w.repo.Head()
	c, commitErr := w.repo.Commit(head)
	entries := map[string]git.Entry{}
	for path := range j.Entries {
		e, lookupErr := w.repo.Lookup(c.Tree, path)
		if err = cmp.Or(err, lookupErr); e.IsDir() {
			e = git.Entry{}
		}
		entries[path] = e
	}
	return entries, cmp.Or(err, commitErr)
}

func (w *Workspace) committed(j journal) bool {
	entries, err := w.atHead(j)
	return err == nil && maps.Equal(entries, j.Entries)
}

func (w *Workspace) takeBack(j journal) error {
	entries, err := w.atHead(j)
	if err == nil {
		err = w.repo.Stage(entries)
	}
	if err != nil {
		return err
	}
	return os.Remove(w.CachePath("journal"))
}

func (w *Workspace) recoverJournal() error {
	data, err := os.ReadFile(w.CachePath("journal"))
	var j journal
	switch {
	case err != nil:
		return nil
	case json.Unmarshal(data, &j) != nil:
		return os.Remove(w.CachePath("journal"))
	case w.committed(j):
		return w.finish(j, true)
	}
	return w.takeBack(j)
}

func (w *Workspace) finish(j journal, again bool) error {
	if err := w.checkOut(j); err != nil {
		return fault.Failed.Wrap(fmt.Errorf("the change is committed, but its files could not be written: %w", err), "mend that; the next command that writes brings them up to date")
	}
	for _, l := range j.Files {
		if err := w.lay(l, again); err != nil {
			return fault.Failed.Wrap(fmt.Errorf("the change is committed, but %s could not be written: %w", l.Path, err), "mend that; the next command that writes brings the file up to date")
		}
	}
	_ = os.Remove(w.CachePath("journal")) // laying twice does no harm
	return nil
}

// lay changes a working file. What another program appended meanwhile stays,
// and a file that it rewrote is left for `save`.
func (w *Workspace) lay(l laying, again bool) error {
	path := w.abs(l.Path)
	if l.Append && !again {
		return disk.Append(path, l.Data, 0o666)
	}
	var now []byte
	perm := fs.FileMode(0o666)
	old, err := os.Open(path)
	if err == nil {
		defer old.Close()
		if now, err = io.ReadAll(old); err != nil {
			return err
		}
		if info, err := old.Stat(); err == nil {
			perm = info.Mode().Perm()
		}
		if runtime.GOOS == "windows" { // which renames nothing over an open file
			_ = old.Close()
		}
	} else if l.Executable {
		perm = 0o777
	}
	before, tail := now[:min(l.Size, len(now))], now[min(l.Size, len(now)):]
	switch {
	case l.Append && bytes.Contains(tail, l.Data):
		return nil
	case l.Append:
		return disk.Append(path, l.Data, perm)
	case git.BlobID(before) != l.Sum, again && l.Data != nil && len(l.Data) > l.Size && bytes.HasPrefix(now, l.Data):
		return nil
	case l.Data == nil && len(tail) == 0:
		return w.remove(l.Path)
	}
	if err := disk.Replace(w.CachePath(""), path, append(slices.Clip(l.Data), tail...), perm); err != nil {
		return err
	}
	if late, _ := io.ReadAll(old); len(late) > 0 {
		return disk.Append(path, late, perm)
	}
	return nil
}

// remove deletes a working file and, as git does, the folders that it leaves empty.
func (w *Workspace) remove(file string) error {
	if err := os.Remove(w.abs(file)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for dir := path.Dir(file); dir != "." && os.Remove(w.abs(dir)) == nil; {
		dir = path.Dir(dir)
	}
	return nil
}
