package team

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"git-claw/internal/disk"
	"git-claw/internal/fault"
	"git-claw/internal/shell"
	"git-claw/internal/text"
	"git-claw/memory"
)

// A watchState is what one pass leaves to the next. Without it, what is still true is told once more.
type watchState struct {
	Told    map[string]facts `json:"told"`    // by the folder of a repository, and under "" for tasks
	Nudges  map[string]int   `json:"nudges"`  // by task
	Pending []Event          `json:"pending"` // not yet taken by the wake command
}

// maxPending bounds the events that wait for a broken wake command. The oldest go.
const maxPending = 1000

// A watcher is the part of a pass that looks at one thing. An event is a fact that was not true at the last pass.
type watcher struct {
	*Team
	before, now facts
	events      []Event
}

type facts map[string]bool

// fresh notes that a fact is true, and reports whether that is news.
func (w *watcher) fresh(fact string) bool {
	w.now[fact] = true
	return !w.before[fact]
}

// Watch makes one pass over the tasks and the watched repositories, and returns
// the news. Trouble with one repository is an error beside the news of the rest.
func (t *Team) Watch() ([]Event, error) {
	events := []Event{}
	if err := os.MkdirAll(t.w.CachePath(""), 0o777); err != nil {
		return events, err
	}
	lock := flock.New(t.w.CachePath("watch.lock"))
	defer lock.Close()
	if free, err := lock.TryLock(); !free {
		return events, err // the pass that is under way will tell
	}
	tasks, err := t.List()
	if err != nil {
		return events, err
	}
	var last watchState
	if data, err := os.ReadFile(t.w.CachePath("watch.json")); err == nil && json.Unmarshal(data, &last) != nil {
		last = watchState{}
	}
	state := watchState{Told: map[string]facts{}, Nudges: map[string]int{}}
	var failures []error
	look := func(scope string, at func(*watcher) error) {
		w := watcher{Team: t, before: last.Told[scope], now: facts{}}
		if err := at(&w); err != nil {
			failures = append(failures, err)
			for fact := range w.before { // what could not be looked at has not changed
				w.now[fact] = true
			}
		}
		state.Told[scope], events = w.now, append(events, w.events...)
	}
	repos := t.watched(tasks)
	for _, task := range tasks {
		if n := last.Nudges[task.ID]; n > 0 && task.Ended.IsZero() {
			state.Nudges[task.ID] = n
		}
	}
	look("", func(w *watcher) error { return w.tasks(tasks, repos, state.Nudges) })
	for _, r := range repos {
		look(r.root, func(w *watcher) error { return w.pulls(r) })
	}
	state.Pending = slices.Concat(last.Pending, events)
	state.Pending = state.Pending[max(0, len(state.Pending)-maxPending):]
	return events, errors.Join(append(failures, t.announce(state, events))...)
}

// announce saves the events before anything else, so that no crash or failure loses them.
func (t *Team) announce(state watchState, news []Event) error {
	save := func() error {
		data, _ := json.Marshal(state)
		return disk.Cache(t.w.CachePath("watch.json"), data)
	}
	command := t.w.Setting("claw.wake.command")
	if command == "" {
		state.Pending = nil
	}
	err := save()
	if err == nil && len(news) > 0 {
		summary := make([]string, len(news))
		for i, e := range news {
			summary[i] = e.Summary
		}
		_, err = t.w.Log(memory.LogRequest{Kind: "heartbeat", Text: "Watch: " + text.List(summary, 20) + "."})
	}
	if len(state.Pending) == 0 {
		return err
	}
	if failed := t.wake(command, state.Pending); failed != nil {
		return errors.Join(err, fault.Failed.Wrap(fmt.Errorf("claw.wake.command failed: %w", failed),
			"mend it with git config; the next pass offers the "+text.Count(len(state.Pending), "event")+" again"))
	}
	state.Pending = nil
	return errors.Join(err, save())
}

func (t *Team) wake(command string, events []Event) error {
	limit, err := t.wakeLimit()
	if err == nil {
		data, _ := json.Marshal(events)
		_, err = shell.Command{Line: command, Dir: t.w.Root, Env: []string{"CLAW_WORKSPACE=" + t.w.Root}, Limit: limit}.Run(append(data, '\n'))
	}
	return err
}

func (t *Team) wakeLimit() (time.Duration, error) {
	return t.w.Span("claw.wake.timeout", 10*time.Minute)
}

// watched returns the repositories that claw.watch.repo names, and those in which a task of this machine has a pull request.
func (t *Team) watched(tasks []Task) (repos []watchedRepo) {
	named := t.w.Paths("claw.watch.repo")
	paths := slices.Clone(named)
	for _, task := range tasks {
		if task.Local && task.PR != "" && task.Zone != Finished && !slices.Contains(paths, task.job.Repo) {
			paths = append(paths, task.job.Repo)
		}
	}
	for i, path := range paths {
		r := t.openWatched(path, i < len(named))
		if slices.ContainsFunc(repos, func(other watchedRepo) bool { return other.root == r.root }) {
			continue
		}
		r.tasks = slices.DeleteFunc(slices.Clone(tasks), func(task Task) bool { return !task.Local || task.job.Repo != r.root })
		repos = append(repos, r)
	}
	return repos
}
