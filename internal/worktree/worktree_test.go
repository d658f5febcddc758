//go:build unix

package worktree

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// clone makes a repository, with a branch dev and a remote, in a folder whose name needs quoting.
func clone(t *testing.T) string {
	t.Helper()
	dir, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir = filepath.Join(dir, "it's [a] $dir")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	sh(t, dir, `git init -q --bare -b main remote.git && git init -q -b main shop && cd shop &&
		git config user.name a && git config user.email a@example.com &&
		git remote add origin "$PWD/../remote.git" && echo 1 >a && git add a && git commit -qm one && git branch dev && git push -q origin main dev`)
	return filepath.Join(dir, "shop")
}

func try(dir, script string) (string, error) {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

func sh(t *testing.T, dir, script string) string {
	t.Helper()
	out, err := try(dir, script)
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return out
}

func add(t *testing.T, root string) (*Repo, Plan, func()) {
	t.Helper()
	r, err := Open(root)
	if err != nil {
		t.Fatal(err)
	}
	p := Plan{Path: filepath.Join(root+Suffix, "fix"), Branch: "claw/fix", Base: "dev", Main: "main"}
	_, undo, err := r.Add(p)
	if err != nil {
		t.Fatal(err)
	}
	return r, p, undo
}

func TestOnlyTheWorktreeIsGuardedAndItsHooksStillRun(t *testing.T) {
	for _, hooks := range []string{".git/hooks", ".husky"} {
		root := clone(t)
		sh(t, root, `mkdir -p `+hooks+` && printf '#!/bin/sh\necho "own hook: $(cat)"\n' >`+hooks+`/pre-push && chmod +x `+hooks+`/pre-push`)
		if hooks == ".husky" {
			sh(t, root, `git config core.hooksPath .husky && git add .husky && git commit -qm hooks && git branch -f dev`)
		}
		_, p, _ := add(t, root)
		sh(t, p.Path, "git commit -q --allow-empty -m two")
		for _, refspec := range []string{"HEAD:main", "HEAD:dev", "HEAD HEAD:refs/heads/main", ":dev"} {
			if out, err := try(p.Path, "git push origin "+refspec); err == nil || !strings.Contains(out, "a task does not push to") {
				t.Errorf("push %s: %v\n%s", refspec, err, out)
			}
		}
		if out := sh(t, p.Path, "git push"); !strings.Contains(out, "own hook: refs/heads/claw/fix") {
			t.Errorf("the hook in %s did not run:\n%s", hooks, out)
		}
		sh(t, root, "git commit -q --allow-empty -m three && git push origin main")
	}
}

func TestFailureAndUndoLeaveNothing(t *testing.T) {
	root := clone(t)
	const state = "ls ..; git branch; git worktree list; cat .git/config"
	before := sh(t, root, state)
	r, p, undo := add(t, root)
	undo()
	sh(t, root, `printf '#!/bin/sh\nexit 1\n' >.git/hooks/post-checkout && chmod +x .git/hooks/post-checkout`)
	for _, branch := range []string{p.Branch, "main", "dev", "a..b", "-f", "@{-1}"} {
		p.Branch, p.Reuse = branch, true
		if _, _, err := r.Add(p); err == nil {
			t.Errorf("%s: no error", branch)
		}
	}
	if after := sh(t, root, state); after != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, after)
	}
}

func TestStartsFromTheNewerBase(t *testing.T) {
	root := clone(t)
	want := sh(t, root, "git commit -q --allow-empty -m two && git push -q origin HEAD:dev && git rev-parse HEAD")
	if _, p, _ := add(t, root); sh(t, p.Path, "git rev-parse HEAD") != want {
		t.Error("the branch starts from a local dev that is behind the remote's")
	}
}

func TestRemoveDropsNoWork(t *testing.T) {
	const commit = "echo 2 >b && git add b && git commit -qm two"
	for name, c := range map[string]struct {
		work          string
		refused, gone bool
	}{
		"nothing done":  {"true", false, true},
		"hidden change": {"git config status.showUntrackedFiles no && echo 2 >b", true, false},
		"unpushed":      {commit, true, false},
		"detached":      {"git checkout -q --detach && " + commit, true, false},
		"pushed":        {commit + " && git push -q", false, false},
		"squashed":      {commit + " && git branch -f dev $(git commit-tree -p dev -m squash HEAD^{tree})", false, true},
		"folder gone":   {`rm -rf "$PWD"`, false, true},
	} {
		root := clone(t)
		r, p, _ := add(t, root)
		sh(t, p.Path, c.work)
		gone, err := r.Remove(Removal{Path: p.Path, Branch: p.Branch, Base: p.Base})
		left := sh(t, root, "git branch --list claw/fix") != ""
		if strings.Contains(fmt.Sprint(err), ErrUnsaved.Error()) != c.refused || (err != nil) != c.refused || gone != c.gone || left == c.gone || (len(All(root)) == 1) != c.refused {
			t.Errorf("%s: error %v, branch gone %t, worktrees %v", name, err, gone, All(root))
		}
	}
}

func TestRemoveNeedsForceWhereHeadCannotBeRead(t *testing.T) {
	root := clone(t)
	r, p, _ := add(t, root)
	sh(t, p.Path, "git switch -q --orphan unborn")
	m := Removal{Path: p.Path, Branch: p.Branch, Base: p.Base}
	if _, err := r.Remove(m); err == nil || len(All(root)) != 1 {
		t.Fatalf("without force: error %v, worktrees %v", err, All(root))
	}
	m.Force = true
	if _, err := r.Remove(m); err != nil || len(All(root)) != 0 {
		t.Errorf("by force: error %v, worktrees %v", err, All(root))
	}
}

func TestRemoveKeepsABranchThatWasThere(t *testing.T) {
	root := clone(t)
	sh(t, root, "git branch release")
	r, _ := Open(root)
	p := Plan{Path: filepath.Join(root+Suffix, "rel"), Branch: "release", Base: "dev", Main: "main", Reuse: true}
	if _, _, err := r.Add(p); err != nil {
		t.Fatal(err)
	}
	if gone, err := r.Remove(Removal{Path: p.Path, Branch: p.Branch, Base: p.Base}); gone || err != nil {
		t.Errorf("%t, %v", gone, err)
	}
	sh(t, root, "git rev-parse --verify release")
}

func TestPublish(t *testing.T) {
	root := clone(t)
	r, p, _ := add(t, root)
	if pushed, err := r.Publish(p, "Nothing", "qa"); pushed != "" || err != nil {
		t.Fatalf("with no change: %q, %v", pushed, err)
	}
	sh(t, root, `printf '#!/bin/sh\nexit 1\n' >.git/hooks/pre-commit && chmod +x .git/hooks/pre-commit`)
	sh(t, p.Path, "echo 2 >b")
	if pushed, err := r.Publish(p, "Add b", "qa"); pushed == "" || err != nil {
		t.Fatalf("%q, %v", pushed, err)
	}
	sh(t, p.Path, "mkdir lib && git clone -q . lib/copy")
	if _, err := r.Publish(p, "Add a clone", "qa"); err == nil || !strings.Contains(err.Error(), "lib/copy/ is a repository") {
		t.Errorf("with a repository inside: %v", err)
	}
	sh(t, p.Path, "rm -rf lib; echo TOKEN=ghp_"+"x7Kq2mVb9LpZ4tRw8NcY3hJd6FsA1gUe5oXi >.env")
	if _, err := r.Publish(p, "Add .env", "qa"); err == nil || !strings.Contains(err.Error(), ".env holds what looks like a secret") {
		t.Errorf("with a secret: %v", err)
	}
	if got := sh(t, root, "git -C ../remote.git log -1 --format=%s claw/fix"); got != "Add b" {
		t.Errorf("the remote has %q", got)
	}
	sh(t, p.Path, "mv .env ../env && echo 3 >b")
	if _, err := r.Publish(p, "Change b", "qa"); err != nil {
		t.Errorf("once the secret is gone: %v", err)
	}
	own := sh(t, p.Path, "cp ../env .env && git add .env && git commit -qnm own && git rev-parse --short=7 HEAD && rm .env")
	if _, err := r.Publish(p, "Remove .env", "qa"); err == nil || !strings.Contains(err.Error(), "`git reset "+own) {
		t.Errorf("with a secret in the agent's commit: %v", err)
	}
	sh(t, p.Path, "git reset -q "+own+"^")
	if _, err := r.Publish(p, "Nothing", "qa"); err != nil {
		t.Errorf("after the reset: %v", err)
	}
	sh(t, p.Path, "cp ../env sample && git add sample && git commit -qnm sample && git push -q && echo more >>sample")
	if _, err := r.Publish(p, "Add a line", "qa"); err != nil {
		t.Errorf("beside a secret that the remote has: %v", err)
	}
}
