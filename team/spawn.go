package team

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-claw/internal/agent"
	"git-claw/internal/fault"
	"git-claw/internal/git"
	"git-claw/internal/policy"
	"git-claw/internal/record"
	"git-claw/internal/text"
	"git-claw/internal/tmux"
	"git-claw/internal/worktree"
	"git-claw/memory"
)

// DefaultRole is a spawned agent's role unless another is named. Unlike "agent", it is not shown the owner's personal files.
const DefaultRole = "worker"

// taskVariable holds the ID of the task in which a process runs.
const taskVariable = "CLAW_TASK"

// A Spawn is a request for a new task.
type Spawn struct {
	ID, Repo, Agent, Prompt string

	Branch          string // claw/ID if empty; one that exists is gone on with
	Model, Thinking string
	Role            string
	Project         string
	Parent          string // if empty, the task in which the caller runs, if any
	Fetch           bool   // first bring the remote's branches up to date
	Unsandboxed     bool
}

// Spawn makes a worktree and starts an agent in it. If it fails, it leaves nothing behind.
func (t *Team) Spawn(s Spawn) (Task, error) {
	j, repo, err := t.plan(s)
	if err != nil {
		return Task{}, err
	}
	tree, undo, err := repo.Add(j.Plan)
	if err != nil {
		return Task{}, err
	}
	j.home = tree.Home
	if err = cmp.Or(j.Agent.CheckIn(tree.Path), j.save()); err == nil {
		err = j.control(func() error { return j.start(func() error { return t.register(j) }) })
	}
	if err != nil {
		undo()
		return Task{}, err
	}
	return t.Get(j.ID)
}

// plan checks a request before anything is made.
func (t *Team) plan(s Spawn) (j job, repo *worktree.Repo, err error) {
	j = job{ID: s.ID, Workspace: t.w.Root, Prompt: text.Clean(text.Decode([]byte(s.Prompt))), Path: ownPath()}
	_, badID := record.Slug(s.ID)
	switch {
	case badID != nil:
		return j, nil, fault.Usage.New(fmt.Sprintf("%q cannot be a task's ID", s.ID), "use up to 64 letters, digits, dots, dashes and underscores")
	case j.Prompt == "":
		return j, nil, fault.Usage.New("the prompt is empty", "say what the agent is to do")
	case s.Repo == "" || s.Agent == "":
		return j, nil, fault.Usage.New("spawn needs --repo and --agent", `for example: git claw spawn fix-login --repo ~/shop --agent codex "Fix the login"`)
	}
	if j.Role, err = policy.ParseRole(cmp.Or(s.Role, DefaultRole)); err != nil {
		return j, nil, err
	}
	v, err := t.w.View()
	if err != nil {
		return j, nil, err
	}
	if f, err := v.RecordFile(record.Task, s.ID); err != nil || f.Exists {
		return j, nil, cmp.Or(err, taken(s.ID))
	}
	if spec, _ := v.Read(j.specFile()); text.Blank(spec) && j.Role != DefaultRole {
		t.w.Notice("there is no " + j.specFile() + ", so the agent gets no spec of its role")
	}
	if j.Project, err = v.Project(s.Project); err != nil {
		return j, nil, err
	}
	if err := t.mayDirect(j.Role); err != nil {
		return j, nil, err
	}
	if id := cmp.Or(s.Parent, os.Getenv(taskVariable)); id != "" {
		parent, err := t.Get(id)
		if err != nil && s.Parent != "" {
			return j, nil, err
		}
		if t.descends(parent, s.ID) {
			return j, nil, fault.Failed.New(parent.ID+" descends from an earlier task named "+s.ID, "choose another ID")
		}
		if err := t.mayDirect(parent.job.Role); parent.Local && err != nil { // the parent will hear the new agent's words
			return j, nil, err
		}
		j.Parent = parent.ID
	}
	if repo, err = worktree.Open(s.Repo); err != nil {
		return j, nil, fault.Failed.Wrap(err, "give --repo the folder of a clone")
	}
	// What the code repository's config says comes before the workspace's.
	config := maps.Clone(repo.Config())
	setting := func(name string) string {
		if shared := t.w.Setting(name); shared != "" && config.Last(name).Scope != "local" {
			config[name] = []git.Setting{{Value: shared}}
		}
		return config.Get(name)
	}
	j.Agent = agent.Agent{Name: s.Agent, Command: setting("claw.agent." + s.Agent + ".command"), Model: s.Model, Thinking: s.Thinking, Unsandboxed: s.Unsandboxed}
	j.Repo, j.Publish = repo.Root, j.Agent.Sandboxed()
	if name := "claw.agent." + s.Agent + ".publish"; setting(name) != "" {
		j.Publish = config.Bool(name)
	}
	if err := cmp.Or(j.Agent.Check(), tmux.Check()); err != nil {
		return j, nil, err
	}
	if s.Fetch {
		if err := repo.Fetch(); err != nil {
			return j, nil, err
		}
	}
	main, err := repo.DefaultBranch()
	j.Plan = worktree.Plan{
		Path: filepath.Join(repo.Root+worktree.Suffix, s.ID), Branch: cmp.Or(s.Branch, "claw/"+s.ID), Reuse: s.Branch != "",
		Base: cmp.Or(setting("claw.integration"), main), Main: main,
	}
	j.Server = setting("claw.tmux.socket")
	return j, repo, err
}

func taken(id string) error {
	return fault.Failed.New("the task "+id+" exists already", "choose another ID, go on with `git claw task tell`, or end it with `git claw task clean`")
}

// mayDirect keeps a caller from acting through an agent whose role can do more than its own.
func (t *Team) mayDirect(role memory.Role) error {
	if role == policy.Owner {
		return fault.Refused.New("an agent cannot be the owner", "choose another --role")
	}
	theirs, err := t.w.As(role).View()
	if err != nil || !theirs.Decides() {
		return err
	}
	ours, err := t.w.View()
	if err != nil || ours.Decides() {
		return err
	}
	return fault.Refused.New(fmt.Sprintf("only %s may direct an agent with the role %s, and your role is %s", policy.Deciding, role, t.w.Role), "ask one of them")
}

// register commits the record of a new task.
func (t *Team) register(j job) error {
	_, err := t.w.Write(func(tx *memory.Tx) error {
		prompt, err := tx.Clean(j.Prompt)
		if err != nil {
			return err
		}
		tx.Subject = "Spawn task/" + j.ID
		_, err = tx.EditRecord(record.Task, j.ID, func(f *memory.RecordFile) error {
			if f.Exists {
				return taken(j.ID)
			}
			host, _ := os.Hostname()
			title, _, _ := strings.Cut(prompt, "\n")
			f.Doc.SetText(prompt)
			return f.Type.Fill(&f.Doc, map[string]string{
				"id": j.ID, "title": text.Excerpt(strings.TrimLeft(title, "# "), 72), "zone": t.Zones()[0], "agent": j.Agent.Name, "model": j.Agent.Model,
				"role": string(j.Role), "project": j.Project, "parent": j.Parent, "repo": j.Repo, "branch": j.Plan.Branch,
				"base": j.Plan.Base, "worktree": j.Plan.Path, "host": host, "started": tx.Now().Format(time.RFC3339),
			})
		})
		return err
	})
	return err
}
