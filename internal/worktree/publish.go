package worktree

import (
	"errors"
	"fmt"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/secret"
)

// Publish commits what an agent left in a worktree and pushes its branch. It
// reports whether the remote now has commits to review. No hook runs, since
// the agent may have written it and this is outside its sandbox.
func (r *Repo) Publish(p Plan, message, author string) (pushed bool, err error) {
	if _, ok := Find(p.Path); !ok {
		return false, fmt.Errorf("%s is no longer a worktree", p.Path)
	}
	inside, err := git.Open(p.Path)
	if err != nil && !errors.Is(err, git.ErrSHA256) {
		return false, err
	}
	if inside.Branch() != local(p.Branch) || inside.Unfinished() != "" {
		return false, fmt.Errorf("the worktree is off its branch %s, or in the middle of a merge", p.Branch)
	}
	changed, err := inside.Uncommitted()
	for _, path := range changed {
		if strings.HasSuffix(path, "/") { // git would commit a pointer in place of its files
			return false, fmt.Errorf("%s is a repository of its own; remove it, or its .git", path)
		}
	}
	if err == nil && len(changed) > 0 {
		err = inside.CommitAll(message, author)
	}
	if err != nil || r.Remote() == "" {
		return false, err
	}
	base, err := r.newest(p.Base)
	if err != nil {
		return false, err
	}
	if empty, err := inside.HasAll(local(p.Branch), base); empty || err != nil {
		return false, err
	}
	patch, err := inside.UnpushedText(local(p.Branch))
	if err == nil {
		err = checkSecrets(patch)
	}
	if err == nil {
		err = inside.PushBranch(r.Remote(), p.Branch)
	}
	return err == nil, err
}

// checkSecrets looks at the messages and the added lines of each file in a log of patches.
func checkSecrets(patch string) error {
	for part := range strings.SplitSeq(patch, "\ndiff --git ") {
		var added strings.Builder
		file := "a commit message"
		for line := range strings.Lines(part) {
			if name, ok := strings.CutPrefix(line, "+++ "); ok && file == "a commit message" {
				file = strings.TrimSpace(strings.TrimPrefix(name, "b/"))
			} else if !strings.HasPrefix(line, "-") && !strings.HasPrefix(line, "@@") {
				added.WriteString(strings.TrimPrefix(line, "+"))
			}
		}
		if found := secret.Find(added.String()); len(found) > 0 {
			return fmt.Errorf("%s holds what looks like a secret (%s), so nothing was pushed", file, found[0].Rule)
		}
	}
	return nil
}
