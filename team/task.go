// Package team hands work to coding agents, each in a worktree and a tmux
// session of its own, and follows it. What they learn goes through package memory.
package team

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"time"

	"git-claw/internal/fault"
	"git-claw/internal/record"
	"git-claw/internal/worktree"
	"git-claw/memory"
)

// A Team is the tasks of one workspace.
type Team struct{ w *memory.Workspace }

// New returns the team of an open workspace.
func New(w *memory.Workspace) *Team { return &Team{w} }

// A State is how a task's agent is doing.
type State string

// The states.
const (
	Running State = "running"
	Stuck   State = "stuck" // alive, and silent for longer than claw.stuckAfter
	Done    State = "done"
	Failed  State = "failed" // ended with an error, or died
)

// The zones that tasks pass through, unless claw.zones names others.
const (
	Coding      = "coding"
	PullRequest = "pull-request"
	AgentReview = "agent-review"
	HumanReview = "human-review"
	Finished    = "done"
)

// A Task is one piece of work: its record, and what this machine sees of its agent.
type Task struct {
	ID       string `json:"id"`
	State    State  `json:"state"`
	Branch   string `json:"branch"`
	Worktree string `json:"worktree"`
	Parent   string `json:"parent"`
	Zone     string `json:"zone"`
	PR       string `json:"pr"`     // the pull request's URL
	Action   string `json:"action"` // what someone should do next, if anything

	CI      string    `json:"ci"` // "pending", "passing", "failing" or ""
	Merged  string    `json:"merged,omitempty"`
	Closed  bool      `json:"closed,omitempty"` // the pull request, unmerged
	Title   string    `json:"title"`
	Prompt  string    `json:"-"`
	Agent   string    `json:"agent"`
	Model   string    `json:"model,omitempty"`
	Role    string    `json:"role"`
	Project string    `json:"project,omitempty"`
	Repo    string    `json:"repo"` // the folder of the code repository
	Base    string    `json:"base"` // the integration branch
	Result  string    `json:"result,omitempty"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	Depth   int       `json:"depth"` // in the family tree, from 0

	// Local says that the worktree is on this machine. The rest is known only then.
	Local      bool      `json:"local"`
	Attach     string    `json:"attach,omitempty"` // the command that shows the live agent
	LastOutput time.Time `json:"last_output,omitzero"`
	// Dead says that the agent is gone although its record says running.
	Dead bool `json:"dead,omitempty"`

	job  job  // set if Local
	here bool // it was spawned on this machine
}

// Get returns one task. It starts no process beyond those that read the workspace.
func (t *Team) Get(id string) (Task, error) {
	v, err := t.w.View()
	if err != nil {
		return Task{}, err
	}
	f, err := v.RecordFile(record.Task, id)
	if err != nil {
		return Task{}, err
	}
	if !f.Exists {
		return Task{}, unknown(id)
	}
	return t.observe(v, f)
}

func unknown(id string) error {
	return fault.Failed.New(fmt.Sprintf("there is no task %q", id), "see `git claw task list`")
}

// List returns the tasks as a family tree: each one, then its children, oldest first.
func (t *Team) List() ([]Task, error) {
	v, err := t.w.View()
	if err != nil {
		return nil, err
	}
	files, err := v.RecordFiles(func(t record.Type) bool { return t.Name == record.Task })
	if err != nil {
		return nil, err
	}
	tasks := make([]Task, len(files))
	for i, f := range files {
		if tasks[i], err = t.observe(v, f); err != nil {
			return nil, err
		}
	}
	return family(tasks), nil
}

// closedCI stands in a record for the checks of a pull request that was closed unmerged.
const closedCI = "closed"

func recorded(f memory.RecordFile) Task {
	d := f.Doc
	started, _ := time.Parse(time.RFC3339, d.Get("started"))
	ended, _ := time.Parse(time.RFC3339, d.Get("ended"))
	task := Task{
		ID: f.Slug, State: State(f.Type.StatusOf(d)), Branch: d.Get("branch"), Worktree: d.Get("worktree"), Parent: d.Get("parent"),
		Zone: d.Get("zone"), PR: d.Get("pr"), CI: d.Get("ci"), Merged: d.Get("merged"), Title: d.Heading(), Prompt: d.Text(),
		Agent: d.Get("agent"), Model: d.Get("model"), Role: d.Get("role"), Project: d.Get("project"), Repo: d.Get("repo"),
		Base: d.Get("base"), Result: d.Get("result"), Started: started, Ended: ended,
	}
	if task.CI == closedCI {
		task.CI, task.Closed = "", true
	}
	if strings.EqualFold(d.Get("id"), f.Slug) {
		task.ID = d.Get("id")
	}
	return task
}

// observe completes a record with what this machine sees.
func (t *Team) observe(v *memory.View, f memory.RecordFile) (Task, error) {
	task := recorded(f)
	var j job
	if tree, ok := worktree.Find(task.Worktree); ok {
		j, _ = loadJob(tree.Home)
	}
	local := strings.EqualFold(j.ID, task.ID) && j.Workspace == t.w.Root
	alive := local && j.alive()
	host, _ := os.Hostname()
	here := local || f.Doc.Get("host") == host
	if task.State == Running && !alive && here {
		// It may have ended in good order since its record was read.
		if again, err := v.RecordFile(record.Task, f.Slug); err == nil && again.Exists {
			task = recorded(again)
		}
		if alive = local && j.alive(); task.State == Running && !alive {
			task.State, task.Dead = cmp.Or(j.Ended.State, Failed), true
		}
	}
	if task.here = here; local {
		task.Local, task.job, task.LastOutput = true, j, j.lastOutput()
	}
	if alive && task.State == Running {
		limit, err := t.w.Span("claw.stuckAfter", 15*time.Minute)
		if err != nil {
			return task, err
		}
		if task.Attach = j.Pane.Attach(); time.Since(task.LastOutput) > limit {
			task.State = Stuck
		}
	}
	task.Action = task.next()
	return task, nil
}

// next says what someone should do about a task.
func (task Task) next() string {
	switch {
	case task.State == Running:
		return ""
	case task.State == Stuck:
		return "read its logs, then tell it or stop it"
	case task.lacksPull():
		return "no pull request was opened: read its logs, then tell it to try again"
	case task.Merged != "", task.Zone == Finished:
		return "clean it"
	case task.State == Failed:
		return "read its logs, then tell it or clean it"
	case task.Closed:
		return "its pull request was closed: tell it or clean it"
	case task.CI == "failing":
		return "tell it to fix CI"
	case task.CI == "pending":
		return ""
	case task.PR != "":
		return "review the pull request"
	}
	return "review the branch"
}

// lacksPull reports that the exit step could not open a pull request, and that none has come since.
func (task Task) lacksPull() bool {
	failed := task.job.Ended.NoPull
	return failed != nil && failed.Previous == task.PR
}
