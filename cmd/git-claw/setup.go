package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/policy"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "setup", Category: agents, Usage: "connect an agent program to the workspace", ArgsUsage: "openclaw|claude|codex|gemini",
		Description: `Adds the MCP server, a short block of instructions and skills; for Claude Code also
hooks. It changes only its own entries, and can be repeated. The agent can log and propose
but not accept, unless you name a role that can with --as. It never gets the owner's.

  git claw setup openclaw
  git claw setup openclaw --as coordinator
  cd ~/code/shop && git claw setup claude -C ~/memory --project shop
  git claw setup codex --dry-run
  git claw setup gemini --remove`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "dir", Usage: "the `FOLDER` in which a coding agent works", DefaultText: "this repository", TakesFile: true},
			&cli.StringFlag{Name: "project", Usage: "the `PROJECT` that the work there belongs to"},
			&cli.BoolFlag{Name: "dry-run", Usage: "show the changes, and make none"},
			&cli.BoolFlag{Name: "remove", Usage: "take out what setup put in"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) (err error) {
			r := memory.SetupRequest{Dir: c.String("dir"), Project: c.String("project"), DryRun: c.Bool("dry-run"), Remove: c.Bool("remove")}
			if r.Program, err = oneArg(c); err != nil {
				return err
			}
			if c.String("as") != "" {
				r.Role = w.Role
			} else if r.Program == "openclaw" && !r.DryRun && !r.Remove && w.Role == policy.Owner && wantsCoordinator() {
				r.Role = policy.Coordinator
			}
			plan, err := w.Setup(r)
			return show(c, plan, err, func(out *printer) {
				for _, change := range plan.Changes {
					if !r.DryRun {
						out.line(change.Action + "d " + change.Path)
						continue
					}
					out.put(bold, "would "+change.Action+" "+change.Path).line("")
					out.diff("    ", change.Diff)
				}
				if len(plan.Changes) == 0 {
					out.line("Nothing to change.")
				}
				if !r.Remove {
					out.line("\nThe agent's role is " + plan.Role + ".")
				}
				for _, note := range plan.Notes {
					out.line(note)
				}
			})
		}),
	})
}

// wantsCoordinator asks the person at the terminal, if there is one.
func wantsCoordinator() bool {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stderr) {
		return false
	}
	fmt.Fprint(os.Stderr, `May the main agent accept proposals when you tell it to, so that "remember this" takes one step?
Otherwise they wait for "git claw review". [y/N] `)
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n')
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(answer)), "y")
}
