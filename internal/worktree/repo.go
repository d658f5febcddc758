// Package worktree makes, guards and removes the worktrees in which agents work.
package worktree

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"git-claw/internal/git"
)

// A Repo is a code repository.
type Repo struct {
	Root string // its main working tree, or the repository itself if it is bare
	git  *git.Repo
}

// Open opens the repository that path is in, or is a worktree of.
func Open(path string) (*Repo, error) {
	g, err := git.Open(path)
	if err == nil && g.Dir != g.Common {
		main := g.Common
		if filepath.Base(main) == ".git" {
			main = filepath.Dir(main)
		}
		g, err = git.Open(main)
	}
	if errors.Is(err, git.ErrNoRepo) {
		err = fmt.Errorf("%s is %w", path, err)
	}
	if err != nil && !errors.Is(err, git.ErrSHA256) { // no object is read here
		return nil, err
	}
	return &Repo{cmp.Or(g.Root, g.Common), g}, nil
}

// Config returns the repository's git config.
func (r *Repo) Config() git.Config { return r.git.Config }

// Remote returns origin, or else the first remote by name, or "".
func (r *Repo) Remote() string {
	var remotes []string
	for key := range r.git.Config {
		if name, ok := strings.CutPrefix(key, "remote."); ok && strings.HasSuffix(name, ".url") {
			remotes = append(remotes, strings.TrimSuffix(name, ".url"))
		}
	}
	switch {
	case len(remotes) == 0:
		return ""
	case slices.Contains(remotes, "origin"):
		return "origin"
	}
	return slices.Min(remotes)
}

// Fetch brings the remote's branches up to date, if there is a remote.
func (r *Repo) Fetch() error {
	if r.Remote() == "" {
		return nil
	}
	return r.locked(func() error { return r.git.FetchBranches(r.Remote()) })
}

func local(branch string) string { return "refs/heads/" + branch }

func (r *Repo) tracking(branch string) string {
	return "refs/remotes/" + cmp.Or(r.Remote(), "origin") + "/" + branch
}

// DefaultBranch returns the remote's default branch, else main or master, else the one checked out.
func (r *Repo) DefaultBranch() (string, error) {
	refs, err := r.git.Refs(r.tracking("HEAD"), local("main"), local("master"), r.tracking("main"), r.tracking("master"))
	if to := refs[r.tracking("HEAD")].To; to != "" {
		return strings.TrimPrefix(to, r.tracking("")), nil
	}
	for _, name := range []string{"main", "master"} {
		if refs[local(name)].Commit != "" || refs[r.tracking(name)].Commit != "" {
			return name, nil
		}
	}
	return strings.TrimPrefix(r.git.Branch(), local("")), err
}

// tips returns the commits of a branch here and on the remote. A missing one is "".
func (r *Repo) tips(branch string) (here, there string, err error) {
	refs, err := r.git.Refs(local(branch), r.tracking(branch))
	return refs[local(branch)].Commit, refs[r.tracking(branch)].Commit, err
}

// newest returns the local tip of a branch, unless the remote one is ahead of it.
func (r *Repo) newest(branch string) (string, error) {
	here, there, err := r.tips(branch)
	if here == "" || there == "" || here == there {
		return cmp.Or(here, there), err
	}
	if behind, err := r.git.HasAll(here, there); behind || err != nil {
		return there, err
	}
	return here, nil
}

// locked keeps two of us apart: git fails on a worktree that another git is
// halfway through adding, and on a config file that another is writing.
func (r *Repo) locked(change func() error) error {
	lock := flock.New(filepath.Join(r.git.Common, "claw-worktrees.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return change()
}
