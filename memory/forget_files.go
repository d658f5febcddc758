package memory

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/disk"
	"git-claw/internal/erase"
	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/text"
)

func (e *erasing) path(path string) string {
	for _, eraser := range e.erasers {
		path = eraser.Path(path)
	}
	return path
}

func (e *erasing) content(path string, raw []byte) []byte {
	for _, eraser := range e.erasers {
		raw, path = eraser.File(path, raw), eraser.Path(path)
	}
	return raw
}

// eachFile reads a working tree's plain files. Of those that git ignores, it reads only the workspace's.
func (e *erasing) eachFile(w *Workspace, visit func(path string, raw []byte)) error {
	specs := slices.DeleteFunc(e.pathspecs(), func(spec string) bool { return spec == "repos" })
	paths, err := w.repo.WorkingFiles(append(specs, ":(glob)repos/*.md"))
	for _, path := range paths {
		switch raw, readErr := w.readDisk(strings.TrimSuffix(path, "/")); {
		case errors.Is(readErr, text.ErrTooLarge):
			e.w.Notice(e.path(path) + " is above 32 MB, and was not searched")
		case raw != nil:
			visit(path, raw)
		case !errors.Is(readErr, errNotPlain):
			err = cmp.Or(err, readErr)
		}
	}
	return err
}

// eraseFiles edits, in tx, each working file that has the text. Nothing else in it changes, committed or not.
func (e *erasing) eraseFiles(w *Workspace, tx *Tx) error {
	var errs []error
	err := e.eachFile(w, func(path string, raw []byte) {
		erased, to := e.content(path, raw), e.path(path)
		if to == path && bytes.Equal(erased, raw) {
			return
		}
		f, _, err := tx.load(to)
		if err == nil && to != path && f.disk != nil {
			err = fault.Failed.New("nothing was erased: two files would both be named "+to, "rename one of them")
		}
		if errs = append(errs, err); err != nil {
			return
		}
		if f.laid, f.touched = erased, true; to != path {
			tx.files[path] = &file{disk: raw, touched: true}
		}
	})
	return cmp.Or(err, errors.Join(errs...))
}

// restaged returns the entries of an index that have the text, without it. Those that the tree has too are left out.
func (e *erasing) restaged(w *Workspace, tree git.Hash) (map[string]git.Entry, error) {
	staged, err := w.repo.Index()
	entries := map[string]git.Entry{}
	for path, entry := range staged {
		id, blobErr := e.w.eraseBlob(path, entry, e.content)
		if err = cmp.Or(err, blobErr); id == entry.ID && e.path(path) == path {
			continue
		}
		if committed, _ := e.w.repo.Lookup(tree, path); committed != entry {
			entries[path] = git.Entry{}
			entries[e.path(path)] = git.Entry{Mode: entry.Mode, ID: id}
		}
	}
	return entries, err
}

// write returns the write that takes this working tree to tip, which has the rewritten branch in its history.
func (e *erasing) write(tip git.Hash, files bool) (j journal, err error) {
	v, err := e.w.viewAt(e.judge, e.head)
	if err != nil {
		return j, err
	}
	tx := newTx(v)
	if files {
		err = e.eraseFiles(e.w, tx)
	}
	if err == nil {
		j, err = tx.arrival(tip)
	}
	if err != nil {
		return j, err
	}
	changes, err := e.w.repo.Diff(e.at.Tree, v.at.Tree, git.Everywhere)
	for _, c := range changes {
		if _, arrives := j.Entries[c.Path]; !arrives {
			if j.Entries[c.Path] = c.New; c.Old.Mode == git.Symlink || c.New.Mode == git.Symlink {
				j.Checkouts[c.Path] = e.w.stamp(c.Path)
			}
		}
	}
	return j, err
}

// finish moves the branch to tip and everything else along, and then destroys what is left of the
// text. The old objects go last, so that a run which stops early has lost nothing and can be repeated.
func (e *erasing) finish(tip git.Hash, files bool) error {
	j, err := e.write(tip, files)
	if err != nil {
		return err
	}
	staged, err := e.restaged(e.w, e.at.Tree)
	if err == nil {
		_, err = e.w.land(e.at.ID, j, func() (git.Hash, error) { return tip, nil })
	}
	if err == nil {
		err = cmp.Or(e.w.repo.Stage(staged), e.eraseKept(e.w.originalsFile()))
	}
	if err == nil {
		err = e.w.repo.MoveAnchors(e.before, e.anchors)
	}
	var trees []*git.Repo
	for _, w := range e.others {
		if trees = append(trees, w.repo); err == nil {
			err = e.eraseWorktree(w)
		}
	}
	if err != nil {
		return err
	}
	err = e.w.dropCaches(e.eraseKept)
	e.judge.Supplant()
	e.noteReplaced()
	return fault.Failed.Wrap(cmp.Or(e.w.repo.Purge(trees...), err), "the text is out of the files and of history, but not yet off the disk; mend that, and run the command again")
}

func (e *erasing) eraseWorktree(w *Workspace) error {
	tx := newTx(&View{w: w})
	entries, err := e.restaged(w, git.Hash{})
	err = cmp.Or(err, os.MkdirAll(w.CachePath(""), 0o777), e.eraseFiles(w, tx))
	if err == nil {
		err = w.repo.Stage(entries)
	}
	if err != nil {
		return err
	}
	return cmp.Or(w.finish(journal{Files: tx.layings()}, false), w.dropCaches(e.eraseKept))
}

// eraseKept erases the text from a file of ours that is no cache.
func (e *erasing) eraseKept(file string) error {
	raw, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if erased := e.content(erase.Message, raw); err == nil && !bytes.Equal(erased, raw) {
		return disk.Replace(filepath.Dir(file), file, erased, 0o600)
	}
	return err
}

// dropCaches empties the folder of caches. Locks stay, and so do the reports of jobs, which keep is told of.
func (w *Workspace) dropCaches(keep func(file string) error) error {
	var errs []error
	entries, _ := os.ReadDir(w.CachePath(""))
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case strings.HasSuffix(name, "lock"), name == "unpacked", name == replacedCache:
		case name == "jobs" || name == "watch.json":
			errs = append(errs, filepath.WalkDir(w.CachePath(name), func(file string, d fs.DirEntry, err error) error {
				if err != nil || d.IsDir() || keep == nil {
					return err
				}
				return keep(file)
			}))
		default:
			errs = append(errs, os.RemoveAll(w.CachePath(name)))
		}
	}
	return errors.Join(errs...)
}
