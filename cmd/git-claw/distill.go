package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "distill", Category: deciding, Usage: "turn new log entries into proposals and loops",
		Description: `Saves, then proposes what looks lasting, best first, until the queue is full. The rest wait
for a later run; an entry logged with a lasting kind never waits. Open tasks become loops,
and a later tick closes them. Nothing is accepted, and what was rejected does not come back.

  git claw distill
  git claw distill --dry-run -n 0         # see all that it would file
  git claw distill --since 2026-03-01`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "since", Usage: "only the logs from `DATE` on"},
			&cli.IntFlag{Name: "n", Value: memory.DefaultQueue, Usage: "top the queue up to `N` pending proposals; 0 files all"},
			&cli.BoolFlag{Name: "no-model", Usage: "pick by the built-in cues, although claw.llm names a model"},
			&cli.BoolFlag{Name: "dry-run", Usage: "show what would be filed, and change nothing"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			if c.NArg() > 0 {
				return fault.Usage.New("distill takes no arguments", "to start at a day, use --since DATE")
			}
			r := memory.DistillRequest{Since: c.String("since"), Queue: c.Int("n"), All: c.Int("n") == 0, DryRun: c.Bool("dry-run"), NoModel: c.Bool("no-model")}
			result, err := w.Distill(r)
			return show(c, result, err, func(out *printer) { out.distilled(result, r.DryRun) })
		}),
	})
}

func (p *printer) distilled(r memory.DistillResult, dry bool) {
	for _, q := range r.Proposals {
		p.proposal(q)
	}
	for _, l := range r.Loops {
		p.put(bold, l.ID).put(dim, "  loop opened").line("\n    " + l.Title)
	}
	for _, l := range r.Closed {
		p.put(bold, l.ID).put(dim, "  loop closed").line("\n    " + l.Title)
	}
	counts := fmt.Sprintf("%s, %s opened, %d closed", text.Count(len(r.Proposals), "proposal"), text.Count(len(r.Loops), "loop"), len(r.Closed))
	if len(r.Supported) > 0 {
		counts += ", more evidence for " + text.List(r.Supported, 5)
	}
	switch {
	case len(r.Proposals)+len(r.Loops)+len(r.Closed)+len(r.Supported) == 0:
		p.line("Nothing new to file")
	case dry:
		p.line("\nDry run, nothing written: " + counts)
	default:
		p.line("\nFiled " + counts)
	}
	if r.Waiting > 0 {
		p.line(fmt.Sprintf("Waiting for room in the queue: %d; decide some, or use -n 0", r.Waiting))
	}
	if len(r.Proposals) > 0 && !dry {
		p.line("Next: git claw review, or git claw accept ID")
	}
}
