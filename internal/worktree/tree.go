package worktree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Tree is a worktree that Add made.
type Tree struct {
	Path string
	// Home holds our files about it. It is in the worktree's own git directory,
	// so it dirties nothing, is closed to a sandboxed agent and goes with the worktree.
	Home string
}

// Find returns the Tree at path. It starts no process.
func Find(path string) (tree Tree, ok bool) {
	tree, ok = locate(path)
	_, err := os.Stat(tree.Home)
	return tree, ok && err == nil
}

func locate(path string) (Tree, bool) {
	dir, ok := pointer(filepath.Join(path, ".git"))
	// An agent can write in the worktree, so a git directory in there proves nothing.
	inside := strings.HasPrefix(dir, filepath.Clean(path)+string(filepath.Separator))
	return Tree{path, filepath.Join(dir, "claw")}, ok && !inside && filepath.IsAbs(path)
}

// pointer reads one of the files by which a worktree and its git directory name each other.
func pointer(file string) (string, bool) {
	data, err := os.ReadFile(file)
	to := strings.TrimRight(strings.TrimPrefix(string(data), "gitdir: "), "\r\n")
	if !filepath.IsAbs(to) {
		to = filepath.Join(filepath.Dir(file), to)
	}
	return filepath.Clean(to), err == nil
}

// All returns the Trees of the repository at root, even those whose folder is gone. It starts no process.
func All(root string) []Tree {
	common := filepath.Join(root, ".git")
	if dir, ok := pointer(common); ok {
		common = dir
	} else if _, err := os.Stat(common); err != nil {
		common = root
	}
	var trees []Tree
	entries, _ := os.ReadDir(filepath.Join(common, "worktrees"))
	for _, e := range entries {
		dir := filepath.Join(common, "worktrees", e.Name())
		file, ok := pointer(filepath.Join(dir, "gitdir"))
		if _, err := os.Stat(filepath.Join(dir, "claw")); ok && err == nil {
			trees = append(trees, Tree{filepath.Dir(file), filepath.Join(dir, "claw")})
		}
	}
	return trees
}

// A Plan says which worktree to make.
type Plan struct {
	Path   string
	Branch string
	Base   string // where a new branch starts, and where its pull request goes
	Main   string // the default branch
	Reuse  bool   // Branch may exist already
}

// Add makes a guarded worktree. If it fails, nothing is left; undo takes back a success.
func (r *Repo) Add(p Plan) (tree Tree, undo func(), err error) {
	protected := slices.Compact([]string{p.Base, p.Main, "main", "master"})
	switch {
	case !r.git.ValidBranch(p.Branch):
		return tree, nil, fmt.Errorf("%q cannot name a branch", p.Branch)
	case slices.Contains(protected, p.Branch):
		return tree, nil, fmt.Errorf("an agent does not work on %s itself; name another branch", p.Branch)
	}
	base, err := r.newest(p.Base)
	if err == nil && base == "" {
		err = fmt.Errorf("%s has no branch %q with a commit to start from; create or fetch it, or change claw.integration", r.Root, p.Base)
	}
	if err != nil {
		return tree, nil, err
	}
	err = r.locked(func() error {
		start, err := r.start(p, base)
		if err != nil {
			return err
		}
		_, missing := os.Stat(filepath.Dir(p.Path))
		takeBack := func() {
			_ = r.remove(p.Path, true)
			if start != "" {
				_ = r.git.DeleteBranch(p.Branch)
			}
			if missing != nil {
				_ = os.Remove(filepath.Dir(p.Path))
			}
		}
		if err = r.git.AddWorktree(p.Path, p.Branch, start); err == nil {
			tree, err = r.guard(p, protected)
		}
		if err == nil && start == "" {
			err = os.WriteFile(filepath.Join(tree.Home, borrowedFile), nil, 0o600)
		}
		if err != nil {
			takeBack()
		}
		undo = func() { _ = r.locked(func() error { takeBack(); return nil }) }
		return err
	})
	return tree, undo, err
}

// start returns the commit at which to create the branch, or "" if it is there.
func (r *Repo) start(p Plan, base string) (string, error) {
	if _, err := os.Lstat(p.Path); err == nil || r.has(p.Path) {
		return "", fmt.Errorf("%s is taken; choose another ID, or remove that worktree", p.Path)
	}
	here, there, err := r.tips(p.Branch)
	switch {
	case here == "" && there == "":
		return base, err
	case !p.Reuse:
		return "", fmt.Errorf("the branch %s exists already; choose another ID, or go on with it through --branch %[1]s", p.Branch)
	case here == "":
		return there, nil
	}
	return "", nil
}

func (r *Repo) has(path string) bool {
	return slices.ContainsFunc(All(r.Root), func(t Tree) bool { return t.Path == path })
}

// borrowedFile, in a Home, says that the branch was there before the worktree.
const borrowedFile = "borrowed"

// madeBranch reports whether Add made the worktree at path, and its branch with it.
func (r *Repo) madeBranch(path string) bool {
	return slices.ContainsFunc(All(r.Root), func(t Tree) bool {
		_, err := os.Stat(filepath.Join(t.Home, borrowedFile))
		return t.Path == path && os.IsNotExist(err)
	})
}
