package memory

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"git-claw/hooks"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/merge"
	"git-claw/internal/text"
)

// A Tx gathers the edits of one commit. Nothing is written until its function returns.
//
// Its View still shows the workspace as it was; Text shows the edits so far.
type Tx struct {
	*View
	// Subject is the first line of the commit's message. Keep users' text out of it.
	Subject string

	trailers  []string
	files     map[string]*file
	notices   []string
	originals []string
	offDisk   bool // the commit is made from objects alone, whatever the working files hold
}

// A file is one path in a Tx. Nil content is no file.
type file struct {
	head    git.Entry
	headRaw []byte
	disk    []byte // as it was found
	stored  []byte // what the commit gets
	laid    []byte // what the working file gets: that, and any edit that may not be committed
	mode    git.Entry
	touched bool
}

func newTx(v *View) *Tx { return &Tx{View: v, files: map[string]*file{}} }

// Notice tells the user something, once the commit is made.
func (tx *Tx) Notice(notice string) { tx.notices = append(tx.notices, notice) }

// load reads both versions of a path, and takes nothing from the working file yet.
func (tx *Tx) load(path string) (f *file, fresh bool, err error) {
	if f := tx.files[path]; f != nil {
		return f, false, nil
	}
	f = &file{mode: git.Entry{Mode: git.Regular}}
	if f.head, err = tx.stored(path); err == nil && f.head.IsFile() {
		f.mode.Mode = f.head.Mode
		f.headRaw, err = tx.w.repo.Read(f.head.ID)
	}
	if f.disk = f.headRaw; err == nil && !tx.offDisk {
		f.disk, err = tx.w.readDisk(path)
	}
	if err != nil {
		return nil, false, err
	}
	f.stored, f.laid = f.headRaw, f.disk
	if sameText(f.disk, f.headRaw) {
		f.stored = f.disk
	} else if tx.leftByRefusal(path, f.disk) {
		f.laid, f.touched = f.headRaw, true
	}
	tx.files[path] = f
	return f, true, nil
}

func sameText(a, b []byte) bool {
	return (a == nil) == (b == nil) && (bytes.Equal(a, b) || text.Decode(a) == text.Decode(b))
}

// edited reports whether the working file says something that the commit will not.
func (f *file) edited() bool { return !sameText(f.laid, f.stored) }

// leftByRefusal reports a file that git checked out for a rewind which the gate then refused.
func (tx *Tx) leftByRefusal(path string, disk []byte) bool {
	refused, err := tx.w.repo.Commit(hooks.Refused(tx.w.repo))
	if err != nil || refused.ID.IsZero() {
		return false
	}
	e, _ := tx.w.repo.Lookup(refused.Tree, path)
	raw, err := tx.w.repo.Read(e.ID)
	return err == nil && sameText(raw, disk)
}

// open loads a path, and takes along those edits of other programs that anyone may commit.
func (tx *Tx) open(path string) (*file, error) {
	f, fresh, err := tx.load(path)
	if !fresh || !f.edited() {
		return f, err
	}
	switch class := layout.Classify(path); {
	case gate.IsLog(class):
		err = tx.mendLog(path)
	case tx.guarded(class) && f.disk == nil:
		f.laid = f.headRaw
	case tx.newSecrets(f) == nil && (!tx.guarded(class) || tx.free(class, f.disk)):
		f.stored = f.disk
	}
	return f, err
}

// Text returns what a file says in this commit so far. A missing file is "".
func (tx *Tx) Text(path string) (string, error) {
	f, err := tx.open(path)
	if err != nil {
		return "", err
	}
	return text.Decode(f.stored), nil
}

// Put makes a file say something else. Lines that stay keep their bytes, and
// an edit of the working file that may not be committed stays there.
func (tx *Tx) Put(path, source string) error {
	f, err := tx.open(path)
	if err != nil {
		return err
	}
	if len(source) > text.MaxFile {
		return fmt.Errorf("%s would be %w", path, text.ErrTooLarge)
	}
	f.put(path, text.Rewrite(f.stored, source))
	return nil
}

func (f *file) put(path string, raw []byte) {
	if f.laid == nil || bytes.Equal(f.laid, f.stored) {
		f.laid, f.stored, f.touched = raw, raw, true
		return
	}
	switch old, now, disk := text.Decode(f.stored), text.Decode(raw), text.Decode(f.laid); {
	case disk == old && raw == nil:
		f.laid = nil
	case layout.Classify(path).Class == layout.Proposals && disk != old:
		merged, _ := merge.Proposals(merge.Files{path: old}, merge.Files{path: now}, merge.Files{path: disk})
		f.laid = text.Rewrite(f.laid, merged[path])
	default:
		f.laid = text.Rewrite(f.laid, merge.Lines(old, now, disk))
	}
	f.stored, f.touched = raw, true
}

// Edit puts what change makes of a file's text, if that is anything new.
func (tx *Tx) Edit(path string, change func(source string) (string, error)) error {
	old, err := tx.Text(path)
	if err != nil {
		return err
	}
	source, err := change(old)
	if err != nil || source == old {
		return err
	}
	return tx.Put(path, source)
}

// Remove deletes a file.
func (tx *Tx) Remove(path string) error {
	f, err := tx.open(path)
	if err == nil {
		f.put(path, nil)
	}
	return err
}

// Exists reports whether the commit, so far, has a file.
func (tx *Tx) Exists(path string) bool {
	f, err := tx.open(path)
	return err == nil && f.stored != nil || errors.Is(err, errNotPlain)
}

// take commits the working file as it is.
func (tx *Tx) take(path string, f *file) {
	f.stored, f.touched = f.laid, true
	if info, err := os.Lstat(tx.w.abs(path)); err == nil && tx.w.repo.Config.Bool("core.filemode") {
		if f.mode.Mode = git.Regular; info.Mode()&0o100 != 0 {
			f.mode.Mode = git.Executable
		}
	}
}
