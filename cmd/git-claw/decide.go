package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "accept", Category: deciding, Usage: "put proposals into long-term memory", ArgsUsage: "ID...",
		Description: `The verdicts and the change to MEMORY.md are one commit. Only the owner or the
coordinator may accept. An unambiguous prefix is an ID.

  git claw accept 3fa2 91bc
  git claw accept 3fa2 --edit "Deploys happen on Tuesdays, before noon"
  git claw accept --all`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "every pending proposal that is not untrusted"},
			&cli.StringFlag{Name: "edit", Usage: "accept this `TEXT` in the proposal's place"},
			&cli.StringFlag{Name: "reason", Usage: "record `WHY`"},
		},
		Action: decision((*memory.Workspace).Accept),
	})
	register(&cli.Command{
		Name: "reject", Category: deciding, Usage: "turn proposals down, so that they do not come back", ArgsUsage: "ID...",
		Description: `  git claw reject 3fa2 --reason "Only true during the migration"`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "every pending proposal"},
			&cli.StringFlag{Name: "reason", Usage: "record `WHY`"},
		},
		Action: decision((*memory.Workspace).Reject),
	})
}

// gist says in one line what a proposal puts in and takes out.
func gist(p memory.Proposal) string {
	removed, added := p.Lines()
	gone := text.Excerpt(strings.TrimPrefix(strings.TrimSpace(text.Join(removed)), "- "), 80)
	switch {
	case gone == "":
		return text.Excerpt(p.Content, 80)
	case text.Blank(text.Join(added)):
		return "removes: " + gone
	}
	return text.Excerpt(p.Content, 80) + "  (replaces: " + gone + ")"
}

func decision(decide func(*memory.Workspace, memory.DecideRequest) (memory.Decision, error)) cli.ActionFunc {
	return inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
		d, err := decide(w, memory.DecideRequest{IDs: c.Args().Slice(), All: c.Bool("all"), Reason: c.String("reason"), Content: c.String("edit")})
		return show(c, d, err, func(out *printer) {
			if len(d.Proposals) == 0 {
				notice("nothing to " + c.Command.Name)
			}
			for _, p := range d.Proposals {
				out.put(plain, string(p.Status)+" ").put(bold, p.ID).line("  " + gist(p))
			}
			for _, change := range d.Changes {
				out.put(bold, "\n--- a/"+change.Path+"\n+++ b/"+change.Path).line("")
				out.diff("", change.Diff)
			}
		})
	})
}
