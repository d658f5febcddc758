package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/memory"
	"git-claw/team"
)

func init() {
	register(&cli.Command{
		Name: "spawn", Category: agents, Usage: "start a coding agent in a worktree of its own", ArgsUsage: "ID PROMPT|-",
		Description: `The worktree starts from the integration branch: claw.integration, or else the default branch.
The agent runs in tmux with a pinned role, and its result is logged. "git claw task" follows it.

  git claw spawn fix-login --repo ~/shop --agent codex --role backend-dev "Fix the login redirect"

codex, claude and gemini are built in. Any other is a shell command that reads the prompt:

  git config claw.agent.mine.command 'my-agent --model "$CLAW_MODEL"'`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "repo", Usage: "work on the repository at `PATH`", TakesFile: true},
			&cli.StringFlag{Name: "agent", Usage: "run the agent `NAME`"},
			&cli.StringFlag{Name: "branch", Usage: "work on `BRANCH`, new or not", DefaultText: "claw/ID"},
			&cli.StringFlag{Name: "model", Usage: "the agent's `MODEL`"},
			&cli.StringFlag{Name: "thinking", Usage: "how hard it thinks: a `LEVEL` such as low, medium or high"},
			&cli.StringFlag{Name: "role", Usage: "its `ROLE`, whose spec is in roles/", Value: team.DefaultRole},
			&cli.StringFlag{Name: "project", Usage: "give it the memory of this `PROJECT`"},
			&cli.StringFlag{Name: "parent", Usage: "tell the task `ID` when it ends", DefaultText: "the task that spawns it"},
			&cli.BoolFlag{Name: "fetch", Usage: "fetch from the remote first"},
			&cli.BoolFlag{Name: "unsandboxed", Usage: "let a built-in agent run any command, unconfined"},
		},
		Action: withID(func(c *cli.Context, w *memory.Workspace, id, prompt string) error {
			task, err := team.New(w).Spawn(team.Spawn{
				ID: id, Prompt: prompt, Repo: c.String("repo"), Agent: c.String("agent"), Branch: c.String("branch"),
				Model: c.String("model"), Thinking: c.String("thinking"), Role: c.String("role"), Project: c.String("project"),
				Parent: c.String("parent"), Fetch: c.Bool("fetch"), Unsandboxed: c.Bool("unsandboxed"),
			})
			return show(c, task, err, func(out *printer) {
				out.line("Started " + task.ID + " on " + task.Branch + ", in " + task.Worktree)
				out.put(dim, "Follow it with: git claw task logs "+task.ID).line("")
			})
		}),
	})
}
