package main

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/memory"
	"git-claw/team"
)

func init() {
	register(&cli.Command{
		Name: "watch", Category: agents, Usage: "look once at tasks and pull requests, and wake someone if there is news",
		Description: `Without news it prints nothing, commits nothing and wakes nobody. News is logged, and goes to
claw.wake.command as JSON on standard input. "git claw schedule install" runs it every few minutes.

  git config --add claw.watch.repo ~/code/shop
  git config claw.wake.command 'claude -p "Handle these events with the git-claw-wake skill"'
  git claw watch --check
  git claw watch`,
		Flags: []cli.Flag{&cli.BoolFlag{Name: "check", Usage: "test the tools, the login and each repository instead"}},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			if c.Bool("check") {
				checks, err := team.New(w).CheckWatch()
				return cmp.Or(show(c, checks, nil, func(out *printer) {
					for _, check := range checks {
						if check.OK {
							out.put(green, "ok    ")
						} else {
							out.put(red, "FAIL  ")
						}
						out.line(check.Name + ": " + strings.ReplaceAll(check.Detail, "\n", "\n      "))
					}
				}), err)
			}
			events, err := team.New(w).Watch()
			return cmp.Or(show(c, events, nil, func(out *printer) {
				for _, e := range events {
					out.line(strings.TrimSpace(e.Summary + "  " + e.URL))
				}
			}), err)
		}),
	})
}
