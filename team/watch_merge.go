package team

import (
	"fmt"
	"slices"

	"git-claw/internal/forge"
)

// advance merges the oldest ripe pull request into the integration branch, or
// with an empty queue opens the release. It merges one in a pass, since each
// merge changes what the others would be merged into. It keeps the survey current.
func (w *watcher) advance(r watchedRepo, s *forge.Survey) error {
	if err := r.mayMerge(s.Main); err != nil {
		return err
	}
	if slices.ContainsFunc(s.Open, func(p forge.Pull) bool { return !p.Fork && p.Head == r.integration && p.Base == s.Main }) {
		return nil
	}
	queued := func(p forge.Pull) bool { return p.Base == r.integration && !p.Draft }
	if s.Unreleased && !slices.ContainsFunc(s.Open, queued) {
		p, err := r.OpenPull(forge.NewPull{Head: r.integration, Base: s.Main, Title: fmt.Sprintf("Release %s to %s", r.integration, s.Main),
			Body: "Opened by `git claw watch`, which merges nothing into `" + r.integration + "` while this is open. Merging this is left to a person."})
		if err == nil {
			w.fresh(fact(p.Number, "open"))
			w.events = append(w.events, r.event("release-opened", p, "was opened to release "+r.integration))
		}
		return err
	}
	for i, seen := range s.Open {
		if !queued(seen) || !seen.Ripe() {
			continue
		}
		// GitHub guards the commit, but not the base, the threads or the reviews.
		p, err := r.Pull(seen.Number)
		if err != nil {
			return err
		}
		if !queued(p) || !p.Ripe() || p.Commit != seen.Commit {
			if p.State == "OPEN" {
				s.Open[i] = p
			}
			continue
		}
		merged, err := r.Merge(p, r.method)
		if err == nil {
			w.fresh(fact(p.Number, "open"))
			s.Open, s.Closed = slices.Delete(s.Open, i, i+1), append(s.Closed, merged)
			return nil
		}
		if w.fresh(fact(p.Number, "unmerged", p.Commit)) {
			e := r.event("merge-failed", p, "could not be merged")
			e.quote(Quote{What: "error", Text: err.Error()})
			w.events = append(w.events, e)
		}
	}
	return nil
}
