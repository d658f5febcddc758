package git

import (
	"strings"
)

// A Ref is a branch. To is set if it only points at another.
type Ref struct{ Commit, To string }

// Refs returns those of the named refs that exist.
func (r *Repo) Refs(names ...string) (map[string]Ref, error) {
	out, err := r.run(append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(symref)"}, names...)...)
	refs := map[string]Ref{}
	for line := range strings.Lines(out) {
		if f := strings.Split(strings.TrimSuffix(line, "\n"), " "); len(f) == 3 {
			refs[f[0]] = Ref{f[1], f[2]}
		}
	}
	return refs, err
}

// ValidBranch reports whether git takes name for a branch, just as it is.
func (r *Repo) ValidBranch(name string) bool {
	out, err := r.run("check-ref-format", "--branch", name)
	return err == nil && out == name+"\n"
}

// HasAll reports whether every commit of tip is also in one of the others,
// which are revisions or "--remotes".
func (r *Repo) HasAll(tip string, others ...string) (bool, error) {
	out, err := r.run(append(append([]string{"rev-list", "--max-count=1", tip, "--not"}, others...), "--")...)
	return err == nil && out == "", err
}

// Contains reports whether merging tip would leave the files of base as they
// are, which also holds after a squash or a rebase.
func (r *Repo) Contains(base, tip string) bool {
	merged, err := r.run("merge-tree", "--write-tree", base, tip)
	tree, _ := r.run("rev-parse", base+"^{tree}")
	return err == nil && merged == tree
}

// AddWorktree checks out a branch at path. With a start, it creates the branch there.
func (r *Repo) AddWorktree(path, branch, start string) error {
	args := []string{"worktree", "add", "--quiet", "--", path, branch}
	if start != "" {
		args = []string{"worktree", "add", "--quiet", "--no-track", "-b", branch, "--", path, start}
	}
	_, err := r.run(args...)
	return err
}

// RemoveWorktree removes a linked worktree, whose folder may be gone already.
func (r *Repo) RemoveWorktree(path string, force bool) error {
	args := []string{"worktree", "remove", "--", path}
	if force {
		args = []string{"worktree", "remove", "--force", "--", path}
	}
	_, err := r.run(args...)
	return err
}

// DeleteBranch deletes a branch, merged or not.
func (r *Repo) DeleteBranch(name string) error {
	_, err := r.run("branch", "--quiet", "-D", "--", name)
	return err
}

// Uncommitted lists the paths with changes, whatever the user's config hides.
// A path that ends in a slash is an untracked repository.
func (r *Repo) Uncommitted() ([]string, error) {
	out, err := r.run("-c", "core.fsmonitor=false", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	paths := fields(out)
	for i := range paths {
		paths[i] = paths[i][3:]
	}
	return paths, err
}

// UnpushedSubmodules returns the submodules with commits that none of their remotes has.
func (r *Repo) UnpushedSubmodules() []string {
	out, _ := r.run("submodule", "--quiet", "foreach", "--recursive", `test -z "$(git rev-list -1 HEAD --branches --not --remotes --tags)" || printf '%s\0' "$displaypath"`)
	return fields(out)
}

// hookless keeps git from running a repository's hooks, which may be files that an agent wrote.
const hookless = "core.hooksPath=/dev/null"

// CommitAll commits every change in the working tree, and runs no hook.
func (r *Repo) CommitAll(message, author string) error {
	if _, err := r.run("-c", hookless, "add", "--all"); err != nil {
		return err
	}
	_, err := r.feed(message, append(r.committing(author), "commit", "--quiet", "--file=-")...)
	return err
}

// MergeCleanly merges a commit into the working tree's branch, and runs no hook. After a conflict all is as it was.
func (r *Repo) MergeCleanly(commit, author string) error {
	_, err := r.run(append(r.committing(author), "merge", "--quiet", "--ff", "--no-edit", commit)...)
	if err != nil {
		_, _ = r.run("-c", hookless, "merge", "--abort") // there may be nothing to abort
	}
	return err
}

// committing returns the options of a commit without hooks, which is by author if git knows nobody.
func (r *Repo) committing(author string) []string {
	args := []string{"-c", hookless}
	if _, err := r.run("var", "GIT_COMMITTER_IDENT"); err != nil {
		args = append(args, "-c", "user.name="+author, "-c", "user.email="+author+"@localhost")
	}
	return args
}

// UnpushedText returns the messages and patches of the commits of tip that no remote has.
func (r *Repo) UnpushedText(tip string) (string, error) {
	return r.run("log", "--patch", "--unified=0", "--format=%B", "--no-color", "--no-ext-diff", "--no-textconv", tip, "--not", "--remotes", "--")
}

// PushBranch pushes one branch under its own name. It runs no hook, and asks for no password.
func (r *Repo) PushBranch(remote, branch string) error {
	return r.unattended("-c", hookless, "push", "--quiet", "--no-follow-tags", "--", remote, "refs/heads/"+branch+":refs/heads/"+branch)
}

// FetchBranches brings the remote-tracking branches up to date, and asks for no password.
func (r *Repo) FetchBranches(remote string) error {
	return r.unattended("fetch", "--quiet", "--", remote)
}

func (r *Repo) unattended(args ...string) error {
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, "GIT_TERMINAL_PROMPT=0")
	_, err := output(cmd)
	return err
}

// EditConfig runs `git config` on the repository's own file, for a name that
// SetConfig cannot find again or for a whole section.
func (r *Repo) EditConfig(args ...string) error {
	_, err := r.run(append([]string{"config", "--local"}, args...)...)
	return err
}
