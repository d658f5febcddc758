package team

import (
	"errors"
	"fmt"
)

const (
	maxNudges = 3
	nudge     = "You have been silent for a while. Go on with your task; if you cannot, say what is in the way and stop."
)

// tasks looks at this machine's agents and worktrees.
func (w *watcher) tasks(tasks []Task, repos []watchedRepo, nudges map[string]int) error {
	var failures []error
	for _, task := range tasks {
		if err := w.task(task, nudges); err != nil {
			failures = append(failures, fmt.Errorf("task %s: %w", task.ID, err))
		}
	}
	var roots []string
	for _, r := range repos {
		roots = append(roots, r.root)
	}
	orphans, err := w.Orphans(roots...)
	for _, path := range orphans {
		if w.fresh("orphan " + path) {
			w.events = append(w.events, Event{Kind: "orphan", Summary: "the worktree " + path + " has no task", Worktree: path})
		}
	}
	return errors.Join(append(failures, err)...)
}

func (w *watcher) task(task Task, nudges map[string]int) (err error) {
	died := task.Dead
	if died {
		if task, err = w.Settle(task.ID); err != nil {
			return err
		}
	}
	if !task.here || task.State == Running {
		return nil
	}
	e := Event{Kind: "task-" + string(task.State), Task: task.ID, Worktree: task.Worktree, URL: task.PR}
	since := task.Ended
	if task.State == Stuck {
		since = task.LastOutput
	}
	if !w.fresh(fmt.Sprint(task.ID, " ", task.State, " ", since.Unix())) {
		return nil
	}
	switch {
	case task.State == Done && task.lacksPull():
		e.Summary = "is done, but no pull request was opened"
	case task.State == Done:
		e.Summary = "is done"
	case task.State == Failed && died:
		e.Kind, e.Summary = "task-dead", "died"
	case task.State == Failed:
		e.Summary = "failed"
	case nudges[task.ID] >= maxNudges:
		e.Summary = fmt.Sprintf("is stuck, and %d nudges have not helped", maxNudges)
	default:
		nudges[task.ID]++
		e.Summary = "is stuck, and was nudged"
		// A built-in agent reads nothing until its turn ends, so the turn is cut short.
		if _, err = w.deliver(task, nudge, task.job.Agent.Command == ""); err != nil {
			e.Summary = "is stuck, and could not be nudged"
		}
	}
	e.Summary = "task " + task.ID + " " + e.Summary
	if task.Result != "" {
		e.quote(Quote{What: "result", Text: task.Result})
	}
	if task.State != Done {
		if output, _ := w.Logs(task.ID, 20); output != "" {
			e.quote(Quote{What: "output", Text: output})
		}
	}
	w.events = append(w.events, e)
	return err
}
