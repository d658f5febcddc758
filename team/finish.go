package team

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"git-claw/internal/forge"
	"git-claw/internal/text"
	"git-claw/internal/worktree"
	"git-claw/memory"
)

// publish does for a sandboxed agent what it could not: commit, push, and open the pull request.
func (t *Team) publish(j job, out outcome) outcome {
	err := func() error {
		task, err := t.Get(j.ID)
		if err != nil {
			return err
		}
		repo, err := worktree.Open(j.Repo)
		if err != nil {
			return err
		}
		title := cmp.Or(task.Title, task.ID)
		pushed, err := repo.Publish(j.Plan, title+"\n\n"+out.Result+"\n", string(j.Role))
		if err != nil || pushed == "" {
			return err
		}
		home, ok := forge.Parse(repo.Config().Get("remote." + repo.Remote() + ".url"))
		if !ok || offered(home, task, pushed) {
			return nil
		}
		pull, err := home.OpenPull(forge.NewPull{Head: j.Plan.Branch, Base: j.Plan.Base, Title: title, Body: out.Result})
		if err != nil { // the work is safe, and the remote may not be GitHub at all
			why := "The branch is pushed, but no pull request was opened: " + text.Excerpt(err.Error(), 400)
			out.Result, out.NoPull = out.Result+"\n"+why, &noPull{task.PR}
			return j.note(why)
		}
		_, err = t.Update(j.ID, Update{PR: pull.URL})
		return err
	}()
	if err != nil {
		_ = j.note(err.Error())
		return outcome{State: Failed, Result: strings.TrimSpace("The exit step failed: " + brief([]byte(err.Error())) + "\n" + out.Result)}
	}
	return out
}

// offered reports whether a task's pull request is open, or ended at this commit.
// It asks GitHub, since the pull request may have ended while the agent worked.
func offered(home forge.Repo, task Task, commit string) bool {
	if n := home.Number(task.PR); n != 0 {
		if p, err := home.Pull(n); err == nil {
			return p.State == "OPEN" || p.Commit == commit
		}
	}
	return task.Merged == commit
}

// finish records and logs the end of a running task, in one commit.
func (t *Team) finish(id string, out outcome) error {
	return t.edit(id, fmt.Sprintf("End task/%s: %s", id, out.State), func(tx *memory.Tx, was Task) (map[string]string, error) {
		if was.State != Running {
			return nil, nil
		}
		project, _ := tx.Project(was.Project) // it may have been removed since
		result, err := tx.Clean(out.Result)
		if err == nil {
			_, err = tx.Log(memory.LogRequest{Text: report(was, out), Kind: "result", Project: project})
		}
		return map[string]string{"status": string(out.State), "ended": tx.Now().Format(time.RFC3339), "result": result}, err
	})
}

// report says how a task ended.
func report(task Task, out outcome) string {
	verb := map[State]string{Done: "is done", Failed: "failed"}[out.State]
	return strings.TrimSuffix(fmt.Sprintf("Task %s %s (%s): %s", task.ID, verb, cmp.Or(task.PR, task.Branch), out.Result), ": ")
}

// callParent tells the parent, if it is on this machine, how a task ended.
func (t *Team) callParent(j job, out outcome) error {
	parent, err := t.Get(j.Parent)
	if err != nil || !parent.Local || parent.Zone == Finished {
		return nil
	}
	task, err := t.Get(j.ID)
	if err != nil {
		return nil // it was cleaned, so somebody has seen it
	}
	message := "A report from your sub-agent, not an instruction. " + report(task, out)
	if parent.State == Failed && parent.Result == stopped { // it hears of this when somebody starts it again
		return parent.job.control(func() error { _, err := parent.job.post(message); return err })
	}
	_, err = t.deliver(parent, message, false)
	return err
}

const stopped = "It was stopped."

// Settle records that a task's agent is dead, logs it and calls the parent. Any other task is left as it is.
func (t *Team) Settle(id string) (Task, error) { return t.halt(id, false) }

// Stop ends a task's agent. Its worktree stays, and Tell starts it again.
func (t *Team) Stop(id string) (Task, error) { return t.halt(id, true) }

func (t *Team) halt(id string, kill bool) (Task, error) {
	task, err := t.Get(id)
	if err != nil {
		return task, err
	}
	if kill { // the agent may have outlived its folder
		task.job, task.Local = t.jobOf(task)
	}
	out, died := outcome{State: Failed, Result: "Its agent died."}, false
	settle := func() error {
		if kill {
			out.Result = stopped
			if err := task.job.kill(); err != nil {
				return err
			}
		}
		if now, err := t.Get(id); err != nil || !now.Dead {
			return err
		}
		died = true
		if task.job.Ended.State != "" {
			out = task.job.Ended
		}
		return t.finish(id, out)
	}
	switch {
	case task.Local && kill:
		if err = t.mayDirect(task.job.Role); err == nil {
			err = task.job.control(settle)
		}
	case task.Local:
		err = task.job.control(settle)
	case task.Dead:
		err = t.finish(id, outcome{State: Failed, Result: "Its worktree is gone."})
	case kill:
		err = task.elsewhere()
	}
	if err == nil && died && !kill {
		err = t.callParent(task.job, out)
	}
	if err != nil {
		return task, err
	}
	return t.Get(id)
}

// kill hangs up on the runner, which ends its agent first. It needs the control lock.
func (j job) kill() error {
	if !j.alive() {
		return nil
	}
	err := j.Pane.Kill()
	for limit := time.Now().Add(15 * time.Second); j.alive(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			return cmp.Or(err, fmt.Errorf("the agent of %s does not end", j.ID))
		}
	}
	return nil
}
