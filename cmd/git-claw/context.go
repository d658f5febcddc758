package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "context", Category: everyday, Usage: "print what an agent should read now", ArgsUsage: "[QUERY]",
		Description: `Soul, identity, user, curated memory, tools, rolling state, today and yesterday, then the
best hits for QUERY. It cuts at whole entries, and says what it left out. A named
sub-agent gets its own state and its project's memory, not the owner's personal files.

  git claw context
  git claw context --budget 4000 --project shop "refund flow"`,
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "budget", Usage: "print at most `CHARS` characters", Value: memory.DefaultBudget},
			&cli.StringFlag{Name: "project", Usage: "add the memory and state of this `PROJECT`"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			query, err := words(c)
			if err != nil {
				return err
			}
			context, err := w.Context(memory.ContextRequest{Budget: c.Int("budget"), Project: c.String("project"), Query: query})
			return show(c, context, err, func(out *printer) { out.put(plain, context.Text) })
		}),
	})
}
