package team

import (
	"cmp"
	"fmt"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/forge"
	"git-claw/internal/shell"
	"git-claw/internal/tmux"
	"git-claw/internal/worktree"
)

// A watchedRepo is a clone, and what its git config asks of Watch.
type watchedRepo struct {
	forge.Repo
	root        string
	broken      error // why it cannot be watched
	named       bool  // by claw.watch.repo; if not, only its tasks' pull requests matter
	integration string
	method      forge.Method // empty unless it merges
	tasks       []Task
}

func (t *Team) openWatched(path string, named bool) watchedRepo {
	r := watchedRepo{root: path, named: named}
	repo, err := worktree.Open(path)
	if err != nil {
		r.broken = fault.Failed.Wrap(err, "claw.watch.repo takes the folder of a clone")
		return r
	}
	config, onForge := repo.Config(), false
	r.root, r.integration = repo.Root, cmp.Or(t.w.Setting("claw.integration"), config.Get("claw.integration"))
	if own := config.Last("claw.integration"); own.Scope == "local" {
		r.integration = own.Value
	}
	if r.Repo, onForge = forge.Parse(config.Get("remote." + repo.Remote() + ".url")); !onForge {
		r.broken = fault.Failed.New(r.root+" has no remote on GitHub", "add one, or take it out of claw.watch.repo")
	}
	switch how := strings.ToUpper(config.Get("claw.automerge")); how {
	case "", "FALSE", "NO", "OFF", "0":
	case "MERGE", "SQUASH", "REBASE":
		r.method = forge.Method(how)
	default:
		if r.method = forge.Merge; !config.Bool("claw.automerge") {
			r.broken = fault.Failed.New(fmt.Sprintf("claw.autoMerge is %q in %s", config.Get("claw.automerge"), r.root), "use true, squash, rebase or false")
		}
	}
	if !named {
		r.method = ""
	}
	return r
}

// mayMerge refuses to take a main branch for the integration branch.
func (r watchedRepo) mayMerge(main string) error {
	switch strings.ToLower(r.integration) {
	case "", strings.ToLower(main), "main", "master":
		return fault.Failed.New(fmt.Sprintf("%s has claw.autoMerge but no integration branch, and nothing is ever merged into %s", r, cmp.Or(r.integration, main)),
			"name another branch with `git config claw.integration BRANCH` in "+r.root)
	}
	return nil
}

// A Check is one thing that Watch needs.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

// CheckWatch tests the tools, the login and each repository. It changes nothing and wakes nobody.
func (t *Team) CheckWatch() (checks []Check, err error) {
	tasks, err := t.List()
	if err != nil {
		return []Check{}, err
	}
	add := func(name, detail string, failed error) {
		if failed != nil {
			detail, err = failed.Error(), fault.Failed.New("watch is not ready", "mend what failed, and check again")
		}
		checks = append(checks, Check{name, failed == nil, detail})
	}
	add("tmux", "found", tmux.Check())
	_, badLimit := t.wakeLimit()
	if command := t.w.Setting("claw.wake.command"); command == "" {
		add("wake", "claw.wake.command is not set, so news is only logged", nil)
	} else {
		add("wake", "found, and not run", cmp.Or(badLimit, t.findWake(command)))
	}
	repos := t.watched(tasks)
	if len(repos) == 0 {
		add("gh", "not needed until claw.watch.repo names a clone", nil)
	} else {
		add("gh", "found", forge.Installed())
	}
	for _, r := range repos {
		detail, failed := r.check()
		add(r.root, detail, failed)
	}
	return checks, err
}

func (t *Team) findWake(command string) error {
	if program := shell.Missing(command, t.w.Root); program != "" {
		return fault.Failed.New("cannot run "+program, "install it, or change claw.wake.command")
	}
	return nil
}

func (r watchedRepo) check() (string, error) {
	if r.broken != nil {
		return "", r.broken
	}
	access, err := r.Access(cmp.Or(r.integration, "main"))
	detail := fmt.Sprintf("%s, as %s", r, access.Login)
	switch {
	case err != nil:
	case r.integration != "" && !access.HasBranch:
		err = fault.Failed.New(fmt.Sprintf("%s has no branch %s", r, r.integration), "push it, or change claw.integration")
	case r.method == "":
		detail += "; merges nothing"
	case !access.Writes:
		err = fault.Failed.New(fmt.Sprintf("%s may not merge in %s", access.Login, r), "ask for write access, or turn claw.autoMerge off")
	default:
		detail, err = detail+"; merges into "+r.integration, r.mayMerge(access.Main)
	}
	return detail, err
}
