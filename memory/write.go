package memory

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
)

// Write is the one path by which a workspace changes: lock, edit, scan for
// secrets, check the gate, commit, unlock. Violations in history are repaired
// first. It returns the commit, or "" if the edits changed nothing.
//
// If another program moves the branch meanwhile, edit is called again, so it
// must start afresh each time.
func (w *Workspace) Write(edit func(*Tx) error) (commit string, err error) {
	err = w.locked(func() error {
		if _, err := w.repair(false); err != nil {
			return err
		}
		commit, err = w.transact(w.View, edit)
		return err
	})
	return commit, err
}

// locked runs work as the only writer, after finishing what a killed one left.
// The system releases the lock of a process that dies.
func (w *Workspace) locked(work func() error) error {
	lock := flock.New(filepath.Join(w.repo.Common, "claw", "lock"), flock.SetPermissions(0o666))
	err := errors.Join(os.MkdirAll(filepath.Dir(lock.Path()), 0o777), os.MkdirAll(w.CachePath(""), 0o777))
	if err == nil {
		err = lock.Lock()
	}
	if err != nil {
		return fault.Failed.Wrap(fmt.Errorf("cannot write to the repository: %w", err), "if a sandbox makes .git read-only, write through the MCP server (`git claw setup`)")
	}
	defer lock.Close()
	w.repo.Age()
	w.repo.Recover()
	if err := w.recoverJournal(); err != nil {
		return err
	}
	return work()
}

// errMoved reports that the branch is no longer where a Tx started.
var errMoved = errors.New("other programs keep moving the branch")

// transact makes one commit. The caller holds the lock.
func (w *Workspace) transact(view func() (*View, error), edit func(*Tx) error) (string, error) {
	if err := w.midway(); err != nil {
		return "", err
	}
	for try := 0; ; try++ {
		v, err := view()
		if err != nil {
			return "", err
		}
		tx := newTx(v)
		if err := edit(tx); err != nil {
			return "", err
		}
		commit, err := tx.publish()
		if errors.Is(err, errMoved) && try < 20 {
			continue
		}
		if err == nil {
			for _, notice := range tx.notices {
				w.Notice(notice)
			}
		}
		return commit, err
	}
}

// midway refuses to commit where git would lose the commit, or take it for part of something else.
func (w *Workspace) midway() error {
	if op := w.repo.Unfinished(); op == "merge" {
		return fault.Failed.New("git is in the middle of a merge", "if a pull has stopped, `git claw sync` takes it over; otherwise finish it, or run `git merge --abort`")
	} else if op != "" {
		return fault.Failed.New("git is in the middle of a "+op, "finish it, or run `git "+op+" --abort`")
	}
	if w.repo.Branch() == "" {
		return fault.Failed.New("HEAD is detached", "go back to a branch with `git switch -`")
	}
	return nil
}

// publish commits the edits, in the order that docs/format.md explains.
func (tx *Tx) publish() (string, error) {
	entries, err := tx.store()
	if err != nil {
		return "", err
	}
	j := journal{Entries: entries, Files: tx.layings()}
	if len(j.Entries)+len(j.Files)+len(tx.trailers) == 0 {
		return "", nil
	}
	draft, err := tx.draft(entries)
	if err != nil {
		return "", err
	}
	if err := tx.keepOriginals(); err != nil {
		return "", err
	}
	id, err := tx.w.land(tx.at.ID, j, func() (git.Hash, error) {
		if draft.Tree == tx.at.Tree && len(tx.trailers) == 0 {
			return tx.at.ID, nil
		}
		return tx.seal(draft)
	})
	if tx.gate.Save(); err != nil || id == tx.at.ID {
		return "", err
	}
	return id.String(), nil
}

// store scans the edited files for secrets, and then writes their blobs.
func (tx *Tx) store() (map[string]git.Entry, error) {
	var paths, untracked []string
	var secrets []gate.Violation
	for _, path := range slices.Sorted(maps.Keys(tx.files)) {
		f := tx.files[path]
		if !f.touched {
			continue
		}
		// The gate cannot do without these, and superseded lines are in history already.
		needed := path == layout.PolicyFile || layout.Classify(path).Class == layout.Superseded
		if paths = append(paths, path); !f.head.Exists() && !needed && f.stored != nil {
			untracked = append(untracked, path)
		}
		for _, found := range tx.secretsToStore(f) {
			secrets = append(secrets, gate.Violation{Path: path, Rule: gate.SecretRule, Message: gate.DescribeSecret(found)})
		}
	}
	if err := gate.Refusal("nothing was written", secrets); err != nil {
		return nil, err
	}
	ignored := map[string]bool{}
	if len(untracked) > 0 {
		names, err := tx.w.repo.Ignored(untracked...)
		if err != nil {
			return nil, err
		}
		for _, path := range names {
			ignored[path] = true
			tx.Notice(path + " is written but not committed, since git ignores it")
		}
	}
	entries := map[string]git.Entry{}
	for _, path := range paths {
		switch f := tx.files[path]; {
		case ignored[path]:
		case f.stored == nil:
			entries[path] = git.Entry{}
		default:
			id, err := tx.w.repo.WriteFile(path, f.stored)
			if err != nil {
				return nil, err
			}
			entries[path] = git.Entry{Mode: f.mode.Mode, ID: id}
		}
	}
	return entries, nil
}

// draft returns the commit that puts entries on top of the view's.
func (tx *Tx) draft(entries map[string]git.Entry) (c git.Commit, err error) {
	c = git.Commit{Author: string(tx.w.Role), When: tx.Now()}
	if !tx.at.ID.IsZero() {
		c.Parents = []git.Hash{tx.at.ID}
	}
	subject := strings.Join(strings.Fields(cmp.Or(tx.Subject, "Update the workspace")), " ")
	c.Message = subject + "\n\n" + strings.Join(append(tx.trailers, gate.RoleTrailer+": "+string(tx.w.Role)), "\n") + "\n"
	c.Tree, err = tx.w.repo.EditTree(tx.at.Tree, entries)
	return c, err
}

// seal puts a draft through the gate, signs it if it needs that, and stores it. No ref moves.
func (v *View) seal(draft git.Commit) (git.Hash, error) {
	verdict, err := v.gate.Judge(draft)
	if err = cmp.Or(err, gate.Refusal("refused", verdict.New)); err != nil {
		return git.Hash{}, err
	}
	open := len(verdict.Open)
	key, err := v.keyFor(verdict.Need)
	if err != nil {
		return git.Hash{}, err
	}
	id, err := v.w.repo.WriteCommit(draft, key)
	if err != nil {
		return id, err
	}
	made, err := v.w.repo.Commit(id)
	if err == nil {
		verdict, err = v.gate.Judge(made)
	}
	if err == nil && len(verdict.Open) > open { // the draft passed on its claim alone
		err = fault.Refused.New("this needs a signature, and "+cmp.Or(key, "this clone's")+" is not the key of a signer who may do it", "see `git claw signers list`, and claw.signingkey in git config")
	}
	return id, err
}

// keyFor returns the key that signs a commit which needs a rank, or "" if none must.
func (v *View) keyFor(need policy.Rank) (string, error) {
	if need == policy.Anyone || len(v.policy.Keys()) == 0 && v.w.Setting(signingKey) == "" {
		return "", nil
	}
	if key := v.w.signingKey(); key != "" {
		return key, nil
	}
	return "", fault.Refused.New("this needs the signature of one of the workspace's signers, and no key is set",
		"if you are one, run `git config claw.signingkey PATH-TO-KEY`")
}
