package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// AutoMerge returns the tree that the merge under way put into the working
// files, or the zero Hash if that is unknown or git has stashed edits for it.
func (r *Repo) AutoMerge() Hash {
	if r.known("MERGE_AUTOSTASH") {
		return Hash{}
	}
	return ParseHash(r.objectOf("AUTO_MERGE"))
}

// FastForwarding reports, in a hook, whether `git merge` is moving the branch to the very commit that it was given.
func FastForwarding(to Hash) bool { return os.Getenv("GITHEAD_"+to.String()) != "" }

// UndoFastForward takes the index and the working files back from one commit
// to the one that the branch is still at. Edits stay, and those of an autostash return.
func (r *Repo) UndoFastForward(at, checkedOut Hash) error {
	stash := r.objectOf("MERGE_AUTOSTASH")
	_, _ = r.run("update-index", "-q", "--refresh") // read-tree names what is in its way
	_, err := r.run("read-tree", "-m", "-u", checkedOut.String(), at.String())
	if stash == "" {
		return err
	}
	if err == nil {
		_, err = r.run("-c", hookless, "stash", "apply", "--quiet", stash)
	}
	if err == nil {
		_, err = r.run("-c", hookless, "update-ref", "-d", "MERGE_AUTOSTASH")
	}
	if err != nil {
		return fmt.Errorf("your uncommitted edits are in the stash %s: %w", stash, err)
	}
	return nil
}

// QuitMerge forgets the merge under way, and leaves the index and the working files alone.
func (r *Repo) QuitMerge() error {
	_, err := r.run("-c", hookless, "merge", "--quit")
	return err
}

// OnlyStaged reports a file whose changes are all in the index, without a conflict.
func (r *Repo) OnlyStaged(path string) bool {
	out, _ := r.run("--no-optional-locks", "status", "--porcelain", "--no-renames", "--", ":(literal)"+path)
	return strings.HasPrefix(out, "M ") || strings.HasPrefix(out, "A ")
}

// Add stages a working file. Only the holder of the write lock may call it.
func (r *Repo) Add(path string) error {
	_, err := r.locking(r.command("update-index", "--", path))
	return err
}

// StandingLock returns the index's lock file if it is there for longer than git takes to write the index, or "".
func (r *Repo) StandingLock() string {
	const brief = 500 * time.Millisecond
	lock := filepath.Join(r.Dir, "index.lock")
	first, err := os.Stat(lock)
	for start := time.Now(); err == nil; time.Sleep(5 * time.Millisecond) {
		if now, err := os.Stat(lock); err != nil || !now.ModTime().Equal(first.ModTime()) {
			break
		}
		if max(time.Since(start), time.Since(first.ModTime())) > brief {
			return lock
		}
	}
	return ""
}
