package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "hygiene", Category: keeping, Usage: "archive what is finished, and propose merges and cuts",
		Description: `Closed loops and decided proposals move to their archives, and a proposal that has
waited 30 days goes stale. Duplicates in memory, and cuts when MEMORY.md nears the
size at which readers truncate it, become proposals: memory itself does not change.

  git claw hygiene --dry-run
  git claw hygiene`,
		Flags: []cli.Flag{&cli.BoolFlag{Name: "dry-run", Usage: "show the plan, and change nothing"}},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			t, err := w.Hygiene(memory.HygieneRequest{DryRun: c.Bool("dry-run")})
			return show(c, t, err, func(out *printer) {
				idle := true
				step := func(done, planned string, n int, noun string) {
					if c.Bool("dry-run") {
						done = planned
					}
					if n > 0 {
						out.line(fmt.Sprintf(done, text.Count(n, noun)))
						idle = false
					}
				}
				step("Archived %s:", "Would archive %s:", len(t.ArchivedLoops), "closed loop")
				for _, l := range t.ArchivedLoops {
					out.put(bold, "  "+l.ID).line("  " + text.Excerpt(l.Title, 64))
				}
				step("Archived %s.", "Would archive %s.", len(t.ArchivedProposals), "decided proposal")
				step("Marked %s stale:", "Would mark %s stale:", len(t.Stale), "old proposal")
				for _, p := range t.Stale {
					out.put(bold, "  "+p.ID).line("  " + text.Excerpt(p.Content, 64))
				}
				step("Proposed %s:", "Would propose %s:", len(t.Proposals), "change")
				for _, p := range t.Proposals {
					out.proposal(p)
				}
				if idle {
					out.line("Nothing to tidy.")
				}
			})
		}),
	})
}
