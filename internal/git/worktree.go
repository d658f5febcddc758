package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Branch returns the full name of the branch that HEAD is on, or "".
func (r *Repo) Branch() string {
	data, _ := os.ReadFile(filepath.Join(r.Dir, "HEAD"))
	name, ok := strings.CutPrefix(string(data), "ref: ")
	if !ok {
		return ""
	}
	if strings.HasSuffix(name, "/.invalid\n") { // reftable keeps HEAD elsewhere
		name, _ = r.run("symbolic-ref", "--quiet", "HEAD")
	}
	return strings.TrimSpace(name)
}

// Unfinished names the git command that stopped halfway, or returns "".
func (r *Repo) Unfinished() string {
	for _, op := range [][2]string{
		{"rebase-apply/applying", "am"}, {"rebase-merge", "rebase"}, {"rebase-apply", "rebase"},
		{"MERGE_HEAD", "merge"}, {"CHERRY_PICK_HEAD", "cherry-pick"}, {"REVERT_HEAD", "revert"},
	} {
		if _, err := os.Lstat(filepath.Join(r.Dir, op[0])); err == nil {
			return op[1]
		}
	}
	return ""
}

// Merging returns the commits that are being merged into HEAD.
func (r *Repo) Merging() []Hash {
	data, _ := os.ReadFile(filepath.Join(r.Dir, "MERGE_HEAD"))
	return hashes(string(data))
}

// Shallow reports whether the oldest part of history was left out of the clone.
func (r *Repo) Shallow() bool {
	_, err := os.Stat(filepath.Join(r.Common, "shallow"))
	return err == nil
}

// A Dirty path differs between HEAD, the index and the working tree.
type Dirty struct {
	Path    string
	Staged  bool // the index differs from HEAD
	Ignored bool
}

// Status lists the dirty and the ignored files that match pathspecs. Only the
// holder of the write lock may ask for refresh, which speeds up the next call.
func (r *Repo) Status(refresh bool, pathspecs []string) ([]Dirty, error) {
	args := append([]string{"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored", "--ignore-submodules", "--"}, pathspecs...)
	cmd, run := r.command(args...), r.locking
	if !refresh {
		cmd.Env, run = append(cmd.Env, "GIT_OPTIONAL_LOCKS=0"), output
	}
	out, err := run(cmd)
	var dirty []Dirty
	for _, f := range fields(out) {
		dirty = append(dirty, Dirty{Path: f[3:], Staged: !strings.ContainsAny(f[:1], " ?!"), Ignored: f[0] == '!'})
	}
	return dirty, err
}

// Ignored returns those of the untracked paths that git is told to ignore.
func (r *Repo) Ignored(paths ...string) ([]string, error) {
	out, err := r.feed(strings.Join(paths, "\x00"), "check-ignore", "--no-index", "-z", "--stdin")
	if saidNo(err) {
		err = nil
	}
	return fields(out), err
}

// Filter returns the first of paths that passes through a clean filter, such
// as git-crypt or LFS, and that filter's name.
func (r *Repo) Filter(paths ...string) (path, filter string, err error) {
	out, err := r.feed(strings.Join(paths, "\x00"), "check-attr", "-z", "--stdin", "filter")
	for f := fields(out); len(f) >= 3; f = f[3:] {
		if f[2] != "unspecified" && f[2] != "unset" {
			return f[0], f[2], err
		}
	}
	return "", "", err
}

// StagedTree stores the index as a tree.
func (r *Repo) StagedTree() (Hash, error) {
	out, err := r.run("write-tree")
	return ParseHash(strings.TrimSpace(out)), err
}

// patience is how long a write waits for another git process to let go.
const patience = 5 * time.Second

// Stage puts entries into the index, and leaves the rest of it alone.
func (r *Repo) Stage(entries map[string]Entry) error {
	var input strings.Builder
	for path, e := range entries {
		fmt.Fprintf(&input, "%o %s\t%s\x00", uint32(e.Mode), e.ID, path)
	}
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, 50*time.Millisecond) {
		cmd := r.command("update-index", "--add", "--replace", "-z", "--index-info")
		cmd.Stdin = strings.NewReader(input.String())
		_, err := r.locking(cmd)
		if err == nil || !strings.Contains(err.Error(), "index.lock': File exists") {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("%w; let it finish or, if none runs, delete %s", ErrIndexBusy, filepath.Join(r.Dir, "index.lock"))
		}
		time.Sleep(pause)
	}
}

// ErrIndexBusy reports that Stage changed nothing.
var ErrIndexBusy = errors.New("another git process holds the index")

// MoveHead moves the current branch if it is still at old. It runs no hook:
// the caller has put the commit through the gate.
func (r *Repo) MoveHead(old, new Hash) error {
	timeout := fmt.Sprint(patience.Milliseconds())
	_, err := r.locking(r.command("-c", "core.hooksPath="+os.DevNull, "-c", "core.filesRefLockTimeout="+timeout, "-c", "reftable.lockTimeout="+timeout,
		"update-ref", "HEAD", new.String(), old.String()))
	return err
}
