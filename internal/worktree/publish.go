package worktree

import (
	"errors"
	"fmt"
	"strings"

	"git-claw/internal/git"
)

// Publish commits what an agent left in a worktree and pushes its branch. It returns
// the commit that the remote now has for review, or "". No hook runs, since
// the agent may have written it and this is outside its sandbox.
func (r *Repo) Publish(p Plan, message, author string) (pushed string, err error) {
	if _, ok := Find(p.Path); !ok {
		return "", fmt.Errorf("%s is no longer a worktree", p.Path)
	}
	inside, err := git.Open(p.Path)
	if err != nil && !errors.Is(err, git.ErrSHA256) {
		return "", err
	}
	defer inside.Close()
	if inside.Branch() != local(p.Branch) || inside.Unfinished() != "" {
		return "", fmt.Errorf("the worktree is off its branch %s, or in the middle of a merge", p.Branch)
	}
	changed, err := inside.Uncommitted()
	for _, path := range changed {
		if strings.HasSuffix(path, "/") { // git would commit a pointer in place of its files
			return "", fmt.Errorf("%s is a repository of its own; remove it, or its .git", path)
		}
	}
	if err == nil {
		err = checkFiles(inside, changed)
	}
	if err == nil && len(changed) > 0 {
		err = inside.CommitAll(message, author)
	}
	if err != nil || r.Remote() == "" {
		return "", err
	}
	base, err := r.newest(p.Base)
	if err != nil {
		return "", err
	}
	if empty, err := inside.HasAll(local(p.Branch), base); empty || err != nil {
		return "", err
	}
	tip, _, err := r.tips(p.Branch)
	if err == nil {
		err = checkCommits(inside, tip, base)
	}
	if err == nil {
		err = r.push(inside, p.Branch, author)
	}
	if err != nil {
		return "", err
	}
	tip, _, err = r.tips(p.Branch)
	return tip, err
}

// push first merges what others have pushed to the branch, if that is in the way.
func (r *Repo) push(inside *git.Repo, branch, author string) error {
	err := inside.PushBranch(r.Remote(), branch)
	if err == nil || r.Fetch() != nil {
		return err
	}
	here, there, _ := r.tips(branch)
	if ahead, _ := inside.HasAll(there, here); ahead || there == "" {
		return err
	}
	if err := inside.MergeCleanly(there, author); err != nil {
		return fmt.Errorf("%s has commits that conflict with the task's; merge them in its worktree, and tell it to go on: %w", r.tracking(branch), err)
	}
	return inside.PushBranch(r.Remote(), branch)
}
