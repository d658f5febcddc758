package memory

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"time"

	"git-claw/distill"
	"git-claw/internal/disk"
	"git-claw/internal/model"
	"git-claw/internal/text"
	"git-claw/templates"
)

// A run asks no more than this, unless all is asked for: years of logs must not become one night's bill.
const (
	maxQuestions = 30
	maxAsking    = 10 * time.Minute
	maxJunk      = 3 // answers in a row
)

// An asker has a model pick from logs.
type asker struct {
	w       *Workspace
	name    string
	ask     func(model.Question) (string, error)
	bounded bool
	started time.Time

	asked, junk, dropped int
	failure              error
}

// asker returns nil if the user has set up no model.
func (w *Workspace) asker(r DistillRequest) (*asker, error) {
	server, err := w.modelServer("llm", 2*time.Minute)
	server.Retries = 2
	a := &asker{w: w, name: server.URL + " " + server.Model, ask: server.Ask, bounded: !r.All, started: time.Now()}
	switch command := w.Setting("claw.llm.command"); {
	case r.NoModel || r.Picker != nil || command+server.URL == "":
		return nil, nil
	case command != "":
		a.name, a.ask = command, model.Command{Line: command, Limit: server.Limit}.Ask
	}
	return a, err
}

func (a *asker) pick(log distill.Log) (all []distill.Candidate, err error) {
	for _, passage := range log.Passages() {
		candidates, err := a.pickFrom(passage)
		if err != nil {
			return nil, err
		}
		all = append(all, candidates...)
	}
	return all, nil
}

// pickFrom keeps answers, so that a dry run, a pick that waits for room and a log that grows are paid for once.
func (a *asker) pickFrom(p distill.Passage) ([]distill.Candidate, error) {
	q := model.Question{Rules: templates.Agent("distill"), Text: p.String(), Schema: []byte(distill.AnswerSchema)}
	file := a.w.CachePath(fmt.Sprintf("%s/answers/%.16x", modelCache, sha256.Sum256([]byte(a.name+q.Rules+q.Text))))
	if kept, err := os.ReadFile(file); err == nil {
		if candidates, _, ok := p.Candidates(string(kept)); ok {
			return candidates, nil
		}
	}
	if a.bounded && (a.asked == maxQuestions || time.Since(a.started) > maxAsking) {
		return nil, fmt.Errorf("older logs, after %s to the model; -n 0 reads all", text.Count(a.asked, "request"))
	}
	a.asked++
	answer, err := a.ask(q)
	candidates, dropped, ok := p.Candidates(answer)
	if err == nil && !ok {
		err = model.ErrJunk
	}
	if err != nil {
		a.failure = fmt.Errorf("the model failed: %w", err)
		// One log that the model cannot cope with must not hold up the others.
		if a.junk++; errors.Is(err, model.ErrJunk) && a.junk < maxJunk {
			return nil, distill.OneLogError{Cause: a.failure}
		}
		return nil, a.failure
	}
	a.junk, a.dropped = 0, a.dropped+dropped
	_ = disk.Cache(file, []byte(answer)) // or it is asked again
	return candidates, nil
}

// end tells what was dropped, and returns what `status` should show.
func (a *asker) end() error {
	if a == nil {
		return nil
	}
	if a.dropped > 0 {
		a.w.Notice(fmt.Sprintf("dropped %d of the model's picks, which their lines do not support", a.dropped))
	}
	return a.failure
}
