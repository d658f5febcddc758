package hooks

import (
	"errors"

	"git-claw/internal/fault"
	"git-claw/internal/git"
)

// midMerge gives a refusal the way on from a merge that git has left open, where `save` cannot commit.
func midMerge(repo *git.Repo, err error) error {
	if fault.KindOf(err) != fault.Refused || repo.Unfinished() != "merge" {
		return err
	}
	return fault.Refused.Wrap(errors.Unwrap(err), "if this is a pull, run `git claw sync`, which takes it over; otherwise mend the files, or run `git merge --abort`")
}
