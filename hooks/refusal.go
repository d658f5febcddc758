package hooks

import (
	"errors"
	"os"
	"path/filepath"

	"git-claw/internal/disk"
	"git-claw/internal/fault"
	"git-claw/internal/git"
)

// A Move is a way of moving a branch, for which git may check out files before it asks the gate.
type Move string

// The moves whose last refusal is remembered.
const (
	Rewind  Move = "refused"
	Advance Move = "refused-advance"
)

func (m Move) file(repo *git.Repo) string { return filepath.Join(repo.Dir, "claw", string(m)) }

func (m Move) note(repo *git.Repo, to git.Hash) { _ = disk.Cache(m.file(repo), []byte(to.String())) }

// Refused returns the commit to which the branch was last kept from moving in this way.
func (m Move) Refused(repo *git.Repo) git.Hash {
	data, _ := os.ReadFile(m.file(repo))
	return git.ParseHash(string(data))
}

// Mended notes that no file of the refused move is left.
func (m Move) Mended(repo *git.Repo) { _ = os.Remove(m.file(repo)) }

// midMerge gives a refusal the way on from a merge that git has left open, where `save` cannot commit.
func midMerge(repo *git.Repo, err error) error {
	if fault.KindOf(err) != fault.Refused || repo.Unfinished() != "merge" {
		return err
	}
	return fault.Refused.Wrap(errors.Unwrap(err), "if this is a pull, run `git claw sync`, which takes it over; otherwise mend the files, or run `git merge --abort`")
}
