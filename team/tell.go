package team

import (
	"os"

	"git-claw/internal/fault"
	"git-claw/internal/secret"
	"git-claw/internal/text"
	"git-claw/memory"
)

// Told says how a message reaches an agent.
type Told struct {
	ID string `json:"id"`
	// Delivery is "resumed", "interrupted", "queued" for when the turn ends, or
	// "typed" at a shell command's terminal and queued in case it reads none.
	Delivery string `json:"delivery"`
}

// Tell prompts a live agent, or resumes one that has ended. With now, it cuts the live agent's turn short.
func (t *Team) Tell(id, message string, now bool) (Told, error) {
	switch message = text.Clean(text.Decode([]byte(message))); {
	case message == "":
		return Told{}, fault.Usage.New("the message is empty", `say what to do: git claw task tell ID "Add a test"`)
	case len(message) > memory.MaxEntry:
		return Told{}, fault.Failed.New("the message is longer than the limit of 1 MB", "keep it in a file, and say where that is")
	}
	task, err := t.Get(id)
	if err == nil && task.Local {
		err = t.mayDirect(task.job.Role)
	}
	if err != nil {
		return Told{}, err
	}
	return t.deliver(task, message, now)
}

// deliver asks for no rank, so it is for messages that are not the caller's own words.
func (t *Team) deliver(task Task, s string, now bool) (Told, error) {
	told, j := Told{ID: task.ID, Delivery: "queued"}, task.job
	if !task.Local {
		return told, task.elsewhere()
	}
	err := j.control(func() error {
		if s == nudge && !j.alive() {
			return nil // it has ended since it was seen to be silent
		}
		m, err := j.post(s)
		switch {
		case err != nil:
		case !j.alive():
			told.Delivery = "resumed"
			err = j.start(func() error {
				return t.edit(j.ID, "Resume task/"+j.ID, func(*memory.Tx, Task) (map[string]string, error) {
					return map[string]string{"status": string(Running), "ended": "", "result": ""}, nil
				})
			})
		case now:
			told.Delivery, err = "interrupted", j.Pane.Interrupt()
		case j.Agent.Command != "":
			told.Delivery, err = "typed", j.Pane.Type(m.typed())
		}
		if err != nil {
			_ = os.Remove(m.file)
		}
		return err
	})
	return told, err
}

func (task Task) elsewhere() error {
	return fault.Failed.New("the worktree of "+task.ID+" is not on this machine", "run this where it was spawned; if the worktree is gone, `git claw task clean` ends the task")
}

// Logs returns the last lines that a task's agent printed, with secrets masked. Zero lines is the last megabyte.
func (t *Team) Logs(id string, lines int) (string, error) {
	task, err := t.Get(id)
	if err != nil {
		return "", err
	}
	if !task.Local {
		return "", task.elsewhere()
	}
	output, err := task.job.tail()
	output, _ = secret.Mask(output)
	return lastLines(output, lines), err
}
