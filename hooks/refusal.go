package hooks

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"git-claw/internal/fault"
	"git-claw/internal/git"
)

func refusedFile(repo *git.Repo) string { return filepath.Join(repo.Dir, "claw", "refused") }

// Refused returns the commit to which the branch was last kept from being
// rewound. Git may have checked out its files before it asked.
func Refused(repo *git.Repo) git.Hash {
	data, _ := os.ReadFile(refusedFile(repo))
	return git.ParseHash(string(data))
}

// Mended notes that no file of a refused rewind is left.
func Mended(repo *git.Repo) { _ = os.Remove(refusedFile(repo)) }

// backOut takes out the files that git has checked out for a refused fast-forward.
// Agents would read them, and they would pass for edits that were made here.
func backOut(repo *git.Repo, u update, refusal error) error {
	if u.ref != repo.Branch() || !git.FastForwarding(u.new) {
		return refusal
	}
	hint := "if this is a pull, run `git claw sync`, which files such edits as proposals"
	if err := repo.UndoFastForward(u.old, u.new); err != nil {
		hint = fmt.Sprintf("%v; mend that first\nhint: %s", err, hint)
	}
	return fault.Refused.Wrap(errors.Unwrap(refusal), hint)
}

// midMerge gives a refusal the way on from a merge that git has left open, where `save` cannot commit.
func midMerge(repo *git.Repo, err error) error {
	if fault.KindOf(err) != fault.Refused || repo.Unfinished() != "merge" {
		return err
	}
	return fault.Refused.Wrap(errors.Unwrap(err), "if this is a pull, run `git claw sync`, which takes it over; otherwise mend the files, or run `git merge --abort`")
}
