package memory

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"git-claw/distill"
	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// DefaultQueue is the number of pending proposals up to which Distill fills the queue.
const DefaultQueue = 25

// A DistillRequest says which logs to distil, and how far.
type DistillRequest struct {
	Since  string // a day as a user would write it; empty for all that is new
	Queue  int    // 0 for DefaultQueue
	All    bool   // file every proposal, and open old tasks too
	DryRun bool
	// Scheduled leaves alone an unsaved file that changed in the last few minutes.
	Scheduled bool
	// Picker takes the place of the built-in cues. No lock is held while it works.
	Picker distill.Picker
	// NoModel uses the built-in cues although a model is set up.
	NoModel bool
}

// A DistillResult is what a distillation wrote, or in a dry run would write.
type DistillResult struct {
	Proposals []Proposal     `json:"proposals"` // best first
	Loops     []distill.Loop `json:"loops"`     // opened
	Closed    []distill.Loop `json:"closed"`
	Supported []string       `json:"supported"` // the pending proposals that got more evidence
	Waiting   int            `json:"waiting"`   // for room in the queue
	Commit    string         `json:"commit"`
}

// Distill saves, and then turns the log entries that are new into proposals and loops, in one commit.
func (w *Workspace) Distill(r DistillRequest) (result DistillResult, err error) {
	v, err := w.View()
	if err != nil {
		return result, err
	}
	in, err := v.distillInput(r)
	if err == nil && !r.DryRun {
		if _, err = w.Save(SaveRequest{Scheduled: r.Scheduled}); err == nil {
			v, err = w.View()
		}
	}
	if err != nil {
		return result, err
	}
	llm, err := w.asker(r)
	if err != nil {
		return result, err
	} else if llm != nil {
		r.Picker = llm.pick
	}
	picks := picks{picker: r.Picker, made: map[string]picked{}}
	if r.Picker != nil {
		in.Picker = picks.pick
	}
	plan, err := v.distil(in, r.Scheduled)
	if err != nil {
		return result, err
	}
	modelErr := llm.end()
	if r.DryRun {
		for i, p := range plan.Proposals {
			plan.Proposals[i] = newTx(v).complete(p)
		}
		return w.distilled(plan, ""), nil
	}
	var commit string
	if len(plan.Proposals)+len(plan.Evidence)+len(plan.Opened)+len(plan.Closed) > 0 {
		picks.picker = nil
		commit, err = w.Write(func(tx *Tx) (err error) {
			if tx.at.ID != v.at.ID {
				v = tx.View
				plan, err = v.distil(in, r.Scheduled)
			}
			if err == nil {
				plan.Proposals, err = tx.carryOut(plan)
			}
			return err
		})
		if err != nil {
			return result, err
		}
	}
	if plan.Read > 0 {
		w.keepMemo(plan.Memo, cmp.Or(commit, v.at.ID.String()))
	}
	if w.Report("distill", modelErr); r.Scheduled && modelErr != nil { // so that it is tried again soon
		return result, modelErr
	}
	return w.distilled(plan, commit), nil
}

// distillInput checks a request.
func (v *View) distillInput(r DistillRequest) (in distill.Input, err error) {
	if r.Queue < 0 {
		return in, fault.Usage.New(fmt.Sprintf("the queue cannot hold %d proposals", r.Queue), "give -n a positive number, or 0 for all")
	}
	if !r.All {
		in.Queue = cmp.Or(r.Queue, DefaultQueue)
	}
	if in.Today = v.Now().Format(time.DateOnly); r.Since != "" {
		var since time.Time
		since, err = ParseTime(r.Since, v.Now())
		in.Since = since.Format(time.DateOnly)
	}
	return in, err
}

// picks remembers what a Picker said, so that a plan can be made again under the lock without asking it.
type picks struct {
	picker distill.Picker // nil once the lock is near
	made   map[string]picked
}

type picked struct {
	log        distill.Log
	candidates []distill.Candidate
	err        error
}

func (p *picks) pick(log distill.Log) ([]distill.Candidate, error) {
	made, ok := p.made[log.Path]
	if p.picker != nil {
		made.candidates, made.err = p.picker(log)
		made.log = log
		p.made[log.Path] = made
	} else if !ok || !slices.EqualFunc(made.log.Entries, log.Entries, sameEntry) {
		return nil, errors.New(log.Path + " changed meanwhile")
	}
	return made.candidates, made.err
}

func sameEntry(a, b markdown.Entry) bool { return a.Line == b.Line && a.Text == b.Text }

// carryOut adds a plan to the commit, and returns the proposals as they are filed.
func (tx *Tx) carryOut(plan distill.Plan) ([]Proposal, error) {
	tx.Subject = fmt.Sprintf("Distil %s and %s", text.Count(len(plan.Proposals), "proposal"), text.Count(len(plan.Opened)+len(plan.Closed), "loop"))
	if len(plan.Evidence) > 0 {
		all, err := tx.Ledger(false)
		all = slices.DeleteFunc(all, func(p Proposal) bool { return plan.Evidence[p.ID] == nil })
		for i := range all {
			for _, ref := range plan.Evidence[all[i].ID] {
				all[i] = all[i].WithEvidence(ref)
			}
		}
		if err = cmp.Or(err, tx.Update(all...)); err != nil {
			return nil, err
		}
	}
	added, changed := map[string][]loop.Loop{}, map[string][]loop.Loop{}
	for _, l := range slices.Concat(plan.Opened, plan.Closed) {
		if file := tx.spelled(layout.Dir(l.Project) + "/" + loop.File); l.File == file || l.Done() {
			changed[l.File] = append(changed[l.File], l.Loop)
		} else {
			added[file] = append(added[file], l.Loop)
		}
	}
	if err := cmp.Or(tx.editLoopFiles(changed, loop.Update), tx.editLoopFiles(added, loop.Add)); err != nil {
		return nil, err
	}
	return tx.File(plan.Proposals...)
}

func (tx *Tx) editLoopFiles(files map[string][]loop.Loop, edit func(string, ...loop.Loop) (string, error)) error {
	for file, loops := range files {
		if err := tx.Edit(file, func(source string) (string, error) { return edit(source, loops...) }); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

func (w *Workspace) distilled(plan distill.Plan, commit string) DistillResult {
	for _, err := range plan.Skipped {
		w.Notice(fmt.Sprintf("left for the next run: %v", err))
	}
	supported := []string{}
	for id := range plan.Evidence {
		supported = append(supported, id)
	}
	slices.Sort(supported)
	return DistillResult{
		Proposals: append([]Proposal{}, plan.Proposals...), Loops: append([]distill.Loop{}, plan.Opened...),
		Closed: append([]distill.Loop{}, plan.Closed...), Supported: supported, Waiting: plan.Waiting, Commit: commit,
	}
}
