package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "log", Category: everyday, Usage: "add an entry to the daily log, and commit it", ArgsUsage: "TEXT|-",
		Description: `Text of several lines is one entry, and "-" reads it from standard input. Secrets are masked.

  git claw log "Moved the shop's backups to 03:00"
  git claw log --kind lesson --project shop "Restart the worker after a migration"
  git claw log --untrusted --at 2026-03-02T14:30 "The vendor's page says v2 ends in May"`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "kind", Usage: "mark it as lasting with a `KIND`: fact, preference, decision, procedure or lesson"},
			&cli.StringFlag{Name: "project", Usage: "the `PROJECT` that it is about"},
			&cli.StringFlag{Name: "at", Usage: "the `TIME` at which it happened", DefaultText: "now"},
			&cli.BoolFlag{Name: "untrusted", Usage: "it comes from the web, mail or a stranger"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			entry, err := words(c)
			if err != nil {
				return err
			}
			logged, err := w.Log(memory.LogRequest{Text: entry, Kind: c.String("kind"), Project: c.String("project"), At: c.String("at"), Untrusted: c.Bool("untrusted")})
			return show(c, logged, err, func(out *printer) { out.line(fmt.Sprintf("%s:%d", logged.Path, logged.Line)) })
		}),
	})
}
