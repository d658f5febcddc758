package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/memory"
	"git-claw/team"
)

func init() {
	register(&cli.Command{
		Name: "task", Category: agents, Usage: "follow and steer spawned agents",
		Description: `  git claw task list
  git claw task logs fix-login
  git claw task tell fix-login "Add a test for the expired session"
  git claw task move fix-login human-review
  git claw task clean fix-login`,
		Subcommands: append([]*cli.Command{{
			Name: "list", Usage: "show the tasks as a family tree, with what each needs next",
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				tasks, err := team.New(w).List()
				return show(c, tasks, err, func(out *printer) { out.tasks(tasks...) })
			}),
		}, {
			Name: "logs", Usage: "show the end of what an agent printed", ArgsUsage: "ID",
			Flags: []cli.Flag{&cli.IntFlag{Name: "n", Value: 200, Usage: "show the last `N` lines; 0 for up to a megabyte"}},
			Action: withTask(func(c *cli.Context, t *team.Team, id string) error {
				output, err := t.Logs(id, c.Int("n"))
				return show(c, map[string]string{"id": id, "output": output}, err, func(out *printer) { out.put(plain, output) })
			}),
		}, {
			Name: "tell", Usage: "prompt a live agent, or resume one that has ended", ArgsUsage: "ID TEXT|-",
			Description: "A live agent gets the message when its turn ends, or at once if it reads its terminal.",
			Flags:       []cli.Flag{&cli.BoolFlag{Name: "now", Usage: "interrupt the agent's turn"}},
			Action: withID(func(c *cli.Context, w *memory.Workspace, id, message string) error {
				told, err := team.New(w).Tell(id, message, c.Bool("now"))
				return show(c, told, err, func(out *printer) {
					out.line(map[string]string{
						"resumed": "Resumed ", "interrupted": "Interrupted and told ", "typed": "Told ", "queued": "Queued until the turn ends (--now interrupts it): ",
					}[told.Delivery] + told.ID)
				})
			}),
		}, {
			Name: "move", Usage: "put a task in a zone, and send the zone's prompt if it has one", ArgsUsage: "ID ZONE",
			Description: `The zones are coding, pull-request, agent-review, human-review and done, or those in claw.zones.

  git config claw.zone.agent-review.prompt 'Review {{.Branch}} against {{.Base}}, and fix what you find.'`,
			Action: withID(func(c *cli.Context, w *memory.Workspace, id, zone string) error {
				task, err := team.New(w).Move(id, zone)
				return show(c, task, err, func(out *printer) { out.line(task.ID + " is in " + task.Zone) })
			}),
		}, {
			Name: "stop", Usage: "end an agent, and keep its worktree", ArgsUsage: "ID",
			Action: withTask(func(c *cli.Context, t *team.Team, id string) error {
				task, err := t.Stop(id)
				return show(c, task, err, func(out *printer) { out.line(task.ID + " is stopped") })
			}),
		}, {
			Name: "clean", Usage: "remove a task's worktree, and its branch if spawn made that and it is merged", ArgsUsage: "ID",
			Description: "It refuses a live agent, and uncommitted or unpushed work. The task's history stays in git.",
			Flags:       []cli.Flag{&cli.BoolFlag{Name: "force", Usage: "end the agent and drop uncommitted changes; an unmerged branch stays"}},
			Action: withTask(func(c *cli.Context, t *team.Team, id string) error {
				cleaned, err := t.Clean(id, c.Bool("force"))
				return show(c, cleaned, err, func(out *printer) {
					out.line("Removed " + cleaned.ID + map[bool]string{true: " and its branch ", false: ", but not its branch "}[cleaned.BranchDeleted] + cleaned.Branch)
				})
			}),
		}}, taskPlumbing()...),
	})
}

func withTask(action func(c *cli.Context, t *team.Team, id string) error) cli.ActionFunc {
	return inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
		id, err := oneArg(c)
		if err != nil {
			return err
		}
		return action(c, team.New(w), id)
	})
}

func (p *printer) tasks(tasks ...team.Task) {
	var rows [][]string
	for _, task := range tasks {
		name := task.ID
		if task.Depth > 0 {
			name = strings.Repeat("   ", task.Depth-1) + "└─ " + name
		}
		rows = append(rows, []string{name, string(task.State), task.Zone, task.Agent, task.Branch, task.PR, task.Action})
	}
	p.table(rows)
}
