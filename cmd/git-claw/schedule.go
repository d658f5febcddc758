package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/memory"
	"git-claw/team"
)

func init() {
	register(&cli.Command{
		Name: "schedule", Category: keeping, Usage: "run distill, hygiene and sync by themselves",
		Description: `One entry in cron, systemd or launchd wakes git-claw, which runs the jobs that are due.
They never overlap, catch up after a missed run, accept nothing, and report to "status".
WHEN is 22:00, "Mon 10:00", 30m, 2h or off, in the workspace's time zone.

  git claw schedule install
  git claw schedule install --distill 23:30 --sync 10m --watch 5m
  git claw schedule show`,
		Subcommands: []*cli.Command{{
			Name: "install", Usage: "set the jobs up, or change their times",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "distill", Usage: "`WHEN` to distil", DefaultText: "22:00"},
				&cli.StringFlag{Name: "hygiene", Usage: "`WHEN` to tidy up", DefaultText: "Mon 10:00"},
				&cli.StringFlag{Name: "sync", Usage: "`WHEN` to save, and to sync if there is a remote", DefaultText: "30m"},
				&cli.StringFlag{Name: "watch", Usage: "`WHEN` to look after sub-agents' tasks", DefaultText: "5m if tasks are configured, else off"},
				&cli.StringFlag{Name: "scheduler", Usage: "use this `SCHEDULER`: cron, systemd or launchd"},
				&cli.BoolFlag{Name: "dry-run", Usage: "print the scheduler's entry, and change nothing"},
			},
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				r := memory.ScheduleRequest{Scheduler: c.String("scheduler"), Times: map[string]string{}, DryRun: c.Bool("dry-run")}
				for _, job := range memory.ScheduledJobs() {
					r.Times[job] = c.String(job)
				}
				s, err := w.InstallSchedule(r)
				return show(c, s, err, func(out *printer) {
					if r.DryRun {
						out.put(plain, s.Entry)
					} else {
						out.schedule(s)
					}
				})
			}),
		}, {
			Name: "show", Usage: "say when each job runs, and how it last ended",
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				s, err := w.Schedule()
				return show(c, s, err, func(out *printer) { out.schedule(s) })
			}),
		}, {
			Name: "remove", Usage: "take the workspace's entry out of the scheduler",
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				removed, err := w.RemoveSchedule()
				return show(c, removed, err, func(out *printer) {
					if len(removed) == 0 {
						notice("no schedule is installed")
					} else {
						out.line("Removed from " + strings.Join(removed, " and "))
					}
				})
			}),
		}, {
			Name: "run", Usage: "run the jobs that are due, as the scheduler does",
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				ran, err := w.RunSchedule(func(w *memory.Workspace) error { _, err := team.New(w).Watch(); return err })
				return show(c, ran, err, func(out *printer) {
					for _, job := range ran {
						out.line(job.Name + " succeeded")
					}
				})
			}),
		}},
	})
}

func (p *printer) schedule(s memory.Schedule) {
	const minute = "2006-01-02 15:04"
	if s.Scheduler == "" {
		p.line("Not installed. `git claw schedule install` would run:")
	} else {
		p.line("Installed in " + s.Scheduler + ":")
	}
	for _, job := range s.Jobs {
		row := job.When
		if s.Scheduler != "" && !job.Next.IsZero() {
			row = fmt.Sprintf("%-19s next %s", row, job.Next.Format(minute))
		}
		p.put(bold, fmt.Sprintf("  %-9s", job.Name)).put(plain, row)
		if last := job.Last; last != nil && last.Error == "" {
			p.put(dim, ", succeeded "+last.At.Format(minute))
		} else if last != nil {
			p.put(red, ", failed "+last.At.Format(minute)+": "+last.Error)
		}
		p.line("")
	}
}
