package git

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// An Anchor keeps a commit alive: a ref, an entry of the stash, or the detached HEAD of a worktree.
type Anchor struct {
	Name   string // of the ref; Stash for an entry of it; HEAD
	Commit Hash
	Note   string // the object of an annotated tag, or the stash's words for an entry

	object Hash  // what the ref holds
	tree   *Repo // whose HEAD it is
}

// Stash is the ref whose log is the list of stashed changes.
const Stash = "refs/stash"

// Anchors lists them, with the stash from its newest entry to its oldest.
func (r *Repo) Anchors(worktrees []*Repo) (all []Anchor, err error) {
	out, err := r.run("for-each-ref", "--format=%(refname) %(objectname) %(symref)")
	for line := range strings.Lines(out) {
		f := strings.Fields(line)
		if len(f) != 2 {
			continue
		}
		a := Anchor{Name: f[0], object: ParseHash(f[1])}
		if a.Commit, _ = r.Resolve(f[1]); a.Commit != a.object {
			raw, _ := r.Read(a.object)
			a.Note = string(raw)
		}
		if a.Name == Stash {
			log, logErr := r.run("log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", Stash, "--")
			err = cmp.Or(err, logErr)
			for line := range strings.Lines(log) {
				id, note, _ := strings.Cut(strings.TrimSpace(line), " ")
				all = append(all, Anchor{Name: Stash, Commit: ParseHash(id), Note: note})
			}
		} else if !a.Commit.IsZero() {
			all = append(all, a)
		}
	}
	for _, tree := range worktrees {
		if head, _ := tree.Head(); tree.Branch() == "" && !head.IsZero() {
			all = append(all, Anchor{Name: "HEAD", Commit: head, object: head, tree: tree})
		}
	}
	return all, err
}

// MoveAnchors turns each of old into the anchor at the same index of now. It runs no hook.
func (r *Repo) MoveAnchors(old, now []Anchor) error {
	var updates strings.Builder
	var stash []Anchor
	restash := false
	for i, a := range now {
		var err error
		switch was := old[i]; {
		case was.Name == Stash:
			// A run that was interrupted has left the same entry twice.
			stash = append(slices.DeleteFunc(stash, func(b Anchor) bool { return b.Commit == a.Commit }), a)
			restash = restash || a != was
		case a == was:
		case a.tree != nil:
			_, err = a.tree.run("-c", hookless, "update-ref", "--no-deref", "HEAD", a.Commit.String(), was.Commit.String())
		default:
			if a.object = a.Commit; a.Note != "" {
				a.object, err = r.retag(a)
			}
			if a.Name != was.Name {
				fmt.Fprintf(&updates, "create %s %s\ndelete %s %s\n", a.Name, a.object, was.Name, was.object)
			} else {
				fmt.Fprintf(&updates, "update %s %s %s\n", a.Name, a.object, was.object)
			}
		}
		if err != nil {
			return err
		}
	}
	cmd := r.command("-c", hookless, "update-ref", "--stdin")
	cmd.Stdin = strings.NewReader("start\n" + updates.String() + "commit\n")
	if _, err := r.locking(cmd); err != nil || !restash {
		return err
	}
	return r.restash(stash)
}

// retag stores an annotated tag anew, without its signature.
func (r *Repo) retag(a Anchor) (Hash, error) {
	_, rest, _ := strings.Cut(a.Note, "\ntag ")
	rest, _, _ = strings.Cut(rest, "-----BEGIN ")
	return r.write(plumbing.TagObject, fmt.Appendf(nil, "object %s\ntype commit\ntag %s", a.Commit, rest))
}

// restash adds the new entries before it drops the old, so that a crash loses none.
func (r *Repo) restash(entries []Anchor) error {
	for _, a := range slices.Backward(entries) {
		if _, err := r.run("-c", hookless, "update-ref", "--create-reflog", "-m", cmp.Or(a.Note, "Stashed"), Stash, a.Commit.String()); err != nil {
			return err
		}
	}
	log, err := r.run("rev-list", "--walk-reflogs", Stash, "--")
	for n := len(hashes(log)) - 1; n >= len(entries) && err == nil; n-- {
		_, err = r.run("-c", hookless, "reflog", "delete", "--rewrite", fmt.Sprintf("%s@{%d}", Stash, n))
	}
	return err
}
