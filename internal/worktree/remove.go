package worktree

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/text"
)

// remove needs the lock.
func (r *Repo) remove(path string, force bool) error {
	if err := r.git.RemoveWorktree(path, force); err != nil {
		return err
	}
	return r.dropIncludes()
}

// ErrUnsaved reports work that exists only in a worktree or its branch.
var ErrUnsaved = errors.New("would be lost")

// A Removal says which worktree to remove.
type Removal struct {
	Path, Branch, Base string
	Merged             string // a commit that is known to be merged, in whatever form
	Force              bool   // drop uncommitted work; an unmerged branch stays even so
}

// Remove removes a worktree, and its branch if that was made with it and is merged.
func (r *Repo) Remove(m Removal) (branchGone bool, err error) {
	tip, _, err := r.tips(m.Branch)
	if err != nil {
		return false, err
	}
	merged, ours := tip != "" && r.merged(tip, m), r.has(m.Path)
	if !m.Force {
		err = r.checkSaved(m, tip, merged)
	}
	if err = cmp.Or(err, checkCommitsStay(m)); err != nil {
		return false, err
	}
	branchGone = merged && r.madeBranch(m.Path)
	return branchGone, r.locked(func() error {
		if !ours {
			return r.dropIncludes()
		}
		_, noModules := os.Stat(filepath.Join(m.Path, ".gitmodules")) // with any, git asks for force even in a clean tree
		if err := r.remove(m.Path, m.Force || noModules == nil); err != nil {
			return err
		}
		if strings.HasSuffix(filepath.Dir(m.Path), Suffix) {
			_ = os.Remove(filepath.Dir(m.Path)) // stays while it holds another
		}
		if branchGone {
			return r.git.DeleteBranch(m.Branch)
		}
		return nil
	})
}

// Suffix, after a repository's path, names the folder of its worktrees.
const Suffix = ".worktrees"

func (r *Repo) merged(tip string, m Removal) bool {
	here, there, _ := r.tips(m.Base)
	return tip == m.Merged || slices.ContainsFunc([]string{here, there}, func(base string) bool {
		if base == "" {
			return false
		}
		all, _ := r.git.HasAll(tip, base)
		return all || r.git.Contains(base, tip)
	})
}

func (r *Repo) checkSaved(m Removal, tip string, merged bool) error {
	if tip != "" && !merged {
		if pushed, err := r.git.HasAll(tip, "--remotes"); !pushed {
			return cmp.Or(err, fmt.Errorf("%s has unpushed commits that %w", m.Branch, ErrUnsaved))
		}
	}
	if _, ok := Find(m.Path); !ok {
		return nil
	}
	inside := git.At(m.Path)
	if paths, err := inside.Uncommitted(); err != nil || len(paths) > 0 {
		return cmp.Or(err, fmt.Errorf("%s has uncommitted changes that %w: %s", m.Path, ErrUnsaved, text.Excerpt(strings.Join(paths, ", "), 200)))
	}
	return nil
}

// checkCommitsStay refuses, even by force, to remove the last place that has a commit.
// Only force passes a HEAD that git cannot read.
func checkCommitsStay(m Removal) error {
	path := m.Path
	if _, ok := Find(path); !ok {
		return nil
	}
	inside := git.At(path)
	if kept, err := inside.HasAll("HEAD", "--branches", "--remotes"); err != nil && !m.Force {
		return err
	} else if err == nil && !kept {
		return fault.Failed.New(path+" has commits on no branch that would be lost", "there, keep them with `git branch NAME`, or leave them with `git switch -`")
	}
	if modules := inside.UnpushedSubmodules(); len(modules) > 0 {
		return fault.Failed.New(path+" has commits that would be lost, in the submodule "+text.List(modules, 3), "push them, or delete the worktree's folder to drop them")
	}
	return nil
}
