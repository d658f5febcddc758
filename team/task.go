// Package team hands work to coding agents, each in a worktree and a tmux
// session of its own, and follows it. What they learn goes through package memory.
package team

import "time"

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
//
// The methods being built on it, where t is New(workspace):
//
//	t.Spawn(Spawn) (Task, error)
//	t.List() ([]Task, error)              parents first; starts no process
//	t.Get(id) (Task, error)
//	t.Logs(id, lines) (string, error)     the end of the agent's output, live
//	t.Tell(id, message, now) (Told, error)
//	t.Move(id, zone) (Task, error)
//	t.Zones() []string
//	t.Update(id, Update) (Task, error)    one commit, or none if nothing changes
//	t.Settle(id) (Task, error)            records a dead agent as failed, logs it, calls the parent
//	t.Orphans(repos...) ([]string, error) worktrees of ours that have no task
//	t.Clean(id, force) (Cleaned, error)   also removes the record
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
}

// An Update is news of a task's pull request. An empty field changes nothing.
type Update struct {
	PR, CI string
	Merged string // the head commit at which it was merged, which tells Clean that a squashed branch can go
	Zone   string // entered as by Move; passed over if there is no such zone
}
