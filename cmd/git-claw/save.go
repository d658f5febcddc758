package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "save", Category: everyday, Usage: "commit what other programs wrote",
		Description: `Nothing is thrown away. A direct edit of MEMORY.md becomes a proposal, and the approved
text is put back. An overwritten log is joined with its old text. An edit that needs a
higher role stays in place. A violation in history is repaired.

  git claw save
  git claw save --accept    # after you edited MEMORY.md or SOUL.md yourself`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "accept", Usage: "also accept direct edits, and commit those that need your role"},
			&cli.BoolFlag{Name: "mask", Usage: "mask new secrets in any file, not only in logs"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			saved, err := w.Save(memory.SaveRequest{Accept: c.Bool("accept"), Mask: c.Bool("mask")})
			return show(c, saved, err, func(out *printer) {
				if len(saved.Files) > 0 {
					out.line("Saved " + text.List(saved.Files, 8))
				} else if len(saved.Proposals) == 0 {
					out.line("Nothing saved")
				}
				for _, p := range saved.Proposals {
					out.proposal(p)
				}
				out.left(saved.Left)
			})
		}),
	})
}
