package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/team"
)

// taskPlumbing returns the commands that spawn sets up, and that nobody types.
func taskPlumbing() []*cli.Command {
	return []*cli.Command{{
		Name: "run", Hidden: true, Usage: "what runs in a task's tmux pane", ArgsUsage: "JOB",
		Action: func(c *cli.Context) error { return team.Run(c.Args().First(), now) },
	}, {
		Name: "gh", Hidden: true, Usage: "what an agent's gh is", ArgsUsage: "JOB [ARGUMENT...]",
		Action: func(c *cli.Context) error { return team.RunGH(c.Args().First(), c.Args().Tail()) },
	}}
}
