package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "sync", Category: everyday, Usage: "save, fetch, merge and push", ArgsUsage: "[REMOTE]",
		Description: `Logs, proposals, verdicts and loops from several machines merge without conflict markers.
Where two verdicts clash, one accept stands and the other side comes back for review.
It never rebases. A failure shows in "git claw status" until a sync succeeds.

  git remote add origin git@example.com:me/memory.git
  git claw sync
  git claw sync --join    # once, if this workspace and the remote were set up apart`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "join", Usage: "as the owner, merge a remote that does not share this workspace's history"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) (err error) {
			request := memory.SyncRequest{Join: c.Bool("join"), Attended: atTerminal()}
			if c.NArg() > 0 {
				if request.Remote, err = oneArg(c); err != nil {
					return err
				}
			}
			r, err := w.Sync(request)
			return show(c, r, err, func(out *printer) {
				if r.Received+r.Sent == 0 {
					out.line("Up to date with " + r.Remote + "/" + r.Branch)
				} else {
					out.line(fmt.Sprintf("Synced with %s/%s: %s received, %d sent", r.Remote, r.Branch, text.Count(r.Received, "commit"), r.Sent))
				}
				for _, p := range r.Proposals {
					out.proposal(p)
				}
				out.left(r.Left)
			})
		}),
	})
}
