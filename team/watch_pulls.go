package team

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-claw/internal/forge"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// pulls looks at a repository's pull requests. If there is no news, that takes one query.
func (w *watcher) pulls(r watchedRepo) error {
	if r.broken != nil {
		return r.broken
	}
	release := ""
	if r.method != "" {
		release = r.integration
	}
	s, err := r.Survey(release)
	if err != nil {
		return err
	}
	var unmerged error
	if r.method != "" {
		unmerged = w.advance(r, &s)
	}
	for _, p := range s.Open {
		if task := r.taskOf(p); task.ID != "" || r.named && !p.Draft {
			if err := w.open(r, p, task); err != nil {
				return errors.Join(unmerged, err)
			}
		}
	}
	return errors.Join(unmerged, w.closed(r, s))
}

// taskOf returns the task whose work a pull request is, or none. A fork's branch can have any name.
func (r watchedRepo) taskOf(p forge.Pull) Task {
	for _, task := range r.tasks {
		if r.names(task, p) || !p.Fork && p.Head == task.job.Plan.Branch && (p.State == "OPEN" || task.PR == "" && !p.Created.Before(task.Started)) {
			return task
		}
	}
	return Task{}
}

// names reports whether a task's record names a pull request. One that GitHub has removed has only its number.
func (r watchedRepo) names(task Task, p forge.Pull) bool {
	return task.PR != "" && task.PR == p.URL || r.Number(task.PR) == p.Number
}

func (r watchedRepo) event(kind string, p forge.Pull, what string) Event {
	e := Event{Kind: kind, Task: r.taskOf(p).ID, Repo: r.String(), PR: p.Number, URL: p.URL, Commit: p.Commit}
	if e.Summary = fmt.Sprintf("%s#%d %s", r, p.Number, what); e.Task != "" {
		e.Summary += " (task " + e.Task + ")"
	}
	e.quote(Quote{What: "title", Text: p.Title})
	return e
}

func fact(number int, words ...string) string {
	return fmt.Sprint(number, " ", strings.Join(words, " "))
}

// checksStart is how long after a push it can take for the first check to show.
const checksStart = 2 * time.Minute

func (w *watcher) open(r watchedRepo, p forge.Pull, task Task) error {
	w.fresh(fact(p.Number, "open"))
	if err := w.redCI(r, p); err != nil {
		return err
	}
	if err := w.reviews(r, p); err != nil {
		return err
	}
	// tell reports what is true of this commit. What is not known yet stays as it was.
	tell := func(kind, what string, holds, known bool) bool {
		f := fact(p.Number, kind, p.Commit)
		if !holds || !known && !w.before[f] || !w.fresh(f) {
			return false
		}
		w.events = append(w.events, r.event(kind, p, what))
		return true
	}
	known := p.Mergeable != "UNKNOWN"
	tell("conflict", "has a conflict", p.Mergeable != "MERGEABLE", known)
	ready := !p.Draft && p.Mergeable != "CONFLICTING" && (p.CI() == forge.Passing || p.CI() == forge.NoChecks) && len(p.Unresolved())+len(p.Objections()) == 0
	checks := ""
	if p.CI() == forge.NoChecks {
		checks, known = " with no checks", known && time.Since(p.Updated) > checksStart
	}
	update, zone := Update{PR: p.URL, CI: string(p.CI()), Open: task.Closed}, task.Zone
	if task.PR != p.URL {
		zone = w.zoneOnNewPull(task)
	}
	tell("approved", "is approved"+checks, ready && p.Approved(), known)
	if tell("ready", "is ready for review"+checks, ready && !p.Approved(), known) && (zone == w.Zones()[0] || zone == PullRequest) {
		update.Zone = AgentReview
	}
	if task.ID == "" || update == (Update{PR: task.PR, CI: task.CI}) {
		return nil
	}
	_, err := w.Update(task.ID, update)
	return err
}

func (w *watcher) redCI(r watchedRepo, p forge.Pull) error {
	const maxLogs, logLines = 3, 60
	f := fact(p.Number, "red", p.Commit)
	if p.CI() != forge.Failing {
		return nil
	}
	if !w.before[f] {
		failed, err := r.FailedChecks(p.Commit)
		if err != nil {
			return err
		}
		e := r.event("ci-failed", p, "failed its checks")
		for i, c := range failed {
			q := Quote{What: "log", From: c.Name, URL: c.URL, Text: c.Summary}
			if i < maxLogs {
				// A log may have expired, and the failure is news without it.
				if log, _ := r.Log(c); log != "" {
					masked, _ := secret.Mask(log)
					q.Text = lastLines(masked, logLines)
				}
			}
			e.quote(q)
		}
		w.events = append(w.events, e)
	}
	w.fresh(f)
	return nil
}

// reviews tells of each thread once. An answer in it is no news, or an agent's answer would wake the agent.
func (w *watcher) reviews(r watchedRepo, p forge.Pull) error {
	isNew := func(id string) bool { return !w.before[fact(p.Number, id)] }
	if open := p.Unresolved(); slices.ContainsFunc(open, isNew) {
		threads, err := r.Threads(p.Number)
		if err != nil {
			return err
		}
		e := r.event("review-threads", p, "has "+text.Count(len(open), "unresolved review thread"))
		for _, t := range threads {
			for _, c := range t.Comments.Nodes {
				if !t.Resolved && isNew(t.ID) {
					e.quote(Quote{What: "comment", From: c.Author.Login + " (" + strings.ToLower(c.Association) + ")",
						Where: strings.TrimSuffix(fmt.Sprint(t.Path, ":", t.Line), ":0"), URL: c.URL, Text: c.Body, Thread: t.ID})
				}
			}
		}
		w.events = append(w.events, e)
	}
	for _, id := range p.Unresolved() {
		w.fresh(fact(p.Number, id))
	}
	for _, review := range p.Objections() {
		if w.fresh(fact(p.Number, review.ID)) {
			e := r.event("changes-requested", p, "needs changes")
			e.quote(Quote{What: "review", From: review.Author.Login, Text: review.Body})
			w.events = append(w.events, e)
		}
	}
	return nil
}

// closed tells of the pull requests that were open at the last pass, or are a task's, and are open no more.
func (w *watcher) closed(r watchedRepo, s forge.Survey) error {
	var numbers []int
	for f := range w.before {
		var n int
		if _, err := fmt.Sscanf(f, "%d open", &n); err == nil {
			numbers = append(numbers, n)
		}
	}
	for _, task := range r.tasks {
		if n := r.Number(task.PR); n != 0 && task.Merged == "" {
			numbers = append(numbers, n)
		}
	}
	for _, p := range s.Closed {
		if task := r.taskOf(p); task.ID != "" && task.Merged == "" || w.now[fact(p.Number, "open")] {
			numbers = append(numbers, p.Number)
		}
	}
	for _, n := range slices.Compact(slices.Sorted(slices.Values(numbers))) {
		is, told := func(p forge.Pull) bool { return p.Number == n }, fact(n, "closed")
		if slices.ContainsFunc(s.Open, is) {
			continue
		}
		if w.before[told] {
			w.fresh(told)
			continue
		}
		var p forge.Pull
		var err error
		if at := slices.IndexFunc(s.Closed, is); at >= 0 {
			p = s.Closed[at]
		} else if p, err = r.Pull(n); err != nil {
			return err
		}
		if err := w.ended(r, p); err != nil {
			return err
		}
	}
	return nil
}

func (w *watcher) ended(r watchedRepo, p forge.Pull) error {
	e, update := r.event("closed", p, "was closed unmerged"), Update{PR: p.URL, Closed: true}
	switch p.State {
	case "OPEN": // a list can lag behind
		w.fresh(fact(p.Number, "open"))
		return nil
	case "MERGED":
		e, update = r.event("merged", p, "was merged"), Update{PR: p.URL, Merged: p.Commit, Zone: Finished}
	}
	if e.Task != "" {
		// The task may have gone on to another pull request, even in this pass.
		task, err := w.Get(e.Task)
		if err == nil && (task.PR == "" || r.names(task, p)) {
			_, err = w.Update(e.Task, update)
		}
		if err != nil {
			return err
		}
	}
	delete(w.now, fact(p.Number, "open"))
	w.fresh(fact(p.Number, "closed"))
	w.events = append(w.events, e)
	return nil
}
