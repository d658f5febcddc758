package team

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"git-claw/internal/fault"
	"git-claw/internal/record"
	"git-claw/internal/worktree"
	"git-claw/memory"
)

// Cleaned says what is left of a task.
type Cleaned struct {
	ID            string `json:"id"`
	Branch        string `json:"branch"`
	BranchDeleted bool   `json:"branch_deleted"`
}

// Clean removes a task's worktree, its branch if Spawn made that and it is merged, and
// its record, whose history stays. It refuses a live agent and work that is
// nowhere else, unless it is forced; an unmerged branch stays even then.
func (t *Team) Clean(id string, force bool) (Cleaned, error) {
	task, err := t.Get(id)
	if err != nil {
		return Cleaned{}, err
	}
	if own := os.Getenv(taskVariable); force && own != "" && !t.descends(task, own) {
		if v, err := t.w.View(); err != nil || !v.Decides() {
			return Cleaned{}, cmp.Or(err, fault.Refused.New("the task "+own+" may drop the work of its own sub-agents only", "leave out --force"))
		}
	}
	cleaned := Cleaned{ID: task.ID, Branch: task.Branch}
	removal := worktree.Removal{Path: task.Worktree, Branch: task.Branch, Base: task.Base, Merged: task.Merged, Force: force}
	remove := func(root string) error {
		repo, err := worktree.Open(root)
		if err == nil {
			cleaned.BranchDeleted, err = repo.Remove(removal)
		}
		if errors.Is(err, worktree.ErrUnsaved) {
			return fault.Failed.Wrap(err, "look at it, and push what should stay; --force drops uncommitted changes, and keeps the branch")
		}
		return err
	}
	j, found := t.jobOf(task)
	switch {
	case found:
		// The job is believed, and not the record, about what to delete.
		removal.Path, removal.Branch, removal.Base = j.Plan.Path, j.Plan.Branch, j.Plan.Base
		err = j.control(func() error {
			if j.alive() && !force {
				return fault.Failed.New(task.ID+" is still running", "wait for it, or end it with `git claw task stop "+task.ID+"`")
			}
			if err := t.mayDirect(j.Role); force && err != nil {
				return err
			}
			if err := j.kill(); err != nil {
				return err
			}
			return remove(j.Repo)
		})
	case !force && task.here && exists(task.Worktree):
		err = fault.Failed.New(task.Worktree+" is not tied to this workspace, or one of them has moved", "take what you need from it, and delete it; --force removes only the record")
	case !force && !task.here:
		err = fault.Failed.New(task.ID+" was spawned on another machine", "clean it there; --force removes only its record")
	}
	if err != nil {
		return cleaned, err
	}
	_, err = t.w.Write(func(tx *memory.Tx) error {
		f, err := tx.RecordFile(record.Task, id)
		if tx.Subject = "Clean task/" + task.ID; err != nil {
			return err
		}
		return tx.Remove(f.Path)
	})
	return cleaned, err
}

// jobOf finds a task's job, even if the folder of its worktree was deleted.
func (t *Team) jobOf(task Task) (job, bool) {
	if task.Local {
		return task.job, true
	}
	for _, tree := range worktree.All(task.Repo) {
		if j, err := loadJob(tree.Home); err == nil && j.ID == task.ID && j.Workspace == t.w.Root {
			return j, true
		}
	}
	return job{}, false
}

// Orphans returns the worktrees that were spawned from this workspace and have
// no task, in these repositories and in those of its tasks.
func (t *Team) Orphans(repos ...string) ([]string, error) {
	tasks, err := t.List()
	known := map[string]bool{}
	for _, task := range tasks {
		repos, known[task.Worktree] = append(repos, task.Repo), true
	}
	var orphans []string
	for _, root := range slices.Compact(slices.Sorted(slices.Values(repos))) {
		for _, tree := range worktree.All(root) {
			if known[tree.Path] {
				continue
			}
			// A spawn that is under way has a worktree and no record yet.
			if j, err := loadJob(tree.Home); err == nil && j.Workspace == t.w.Root && !j.held(controlLock) {
				orphans = append(orphans, tree.Path)
			}
		}
	}
	return orphans, err
}
