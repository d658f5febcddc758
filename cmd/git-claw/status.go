package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "status", Category: everyday, Usage: "say what needs attention",
		Description: `Waiting proposals, edits that are not in effect, violations, failed jobs, and files
that a reader would cut short. It changes nothing.

  git claw status`,
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			s, err := w.Status()
			return show(c, s, err, func(out *printer) {
				out.put(bold, s.Root).line(fmt.Sprintf(" on %s, as %s", s.Branch, s.Role))
				out.line(fmt.Sprintf("%s, %s, MEMORY.md at %d%% of its readers' limit",
					text.Count(s.Pending, "pending proposal"), text.Count(s.OpenLoops, "open loop"), 100*s.MemorySize/memory.ReaderLimit))
				for _, job := range s.Jobs {
					if job.Error == "" {
						out.put(dim, job.Name+" succeeded at "+job.At.Format("2006-01-02 15:04")).line("")
					}
				}
				if out.line(""); len(s.Attention) == 0 {
					out.line("Nothing needs attention.")
				}
				for _, concern := range s.Attention {
					out.put(yellow, "! ").line(concern.Message)
					out.put(dim, "    "+concern.Hint).line("")
				}
			})
		}),
	})
}
