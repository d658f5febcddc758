package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "verify", Category: keeping, Usage: "replay the gate over history", ArgsUsage: "[REV]",
		Description: `Names each commit, path and rule that is broken and not repaired, and then exits 3.
It trusts no cache and needs no hooks, so it can run in CI, on a full clone.

  git claw verify
  git claw verify --secrets --since origin/main`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "secrets", Usage: "also look for secrets in every commit"},
			&cli.StringFlag{Name: "since", Usage: "also check that nothing of the trusted `REV` was lost or overruled"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			r, err := w.Verify(memory.VerifyRequest{Rev: c.Args().First(), Since: c.String("since"), Secrets: c.Bool("secrets")})
			return cmp.Or(show(c, r, err, func(out *printer) {
				for _, v := range r.Violations {
					out.put(red, v.Commit).line(fmt.Sprintf(" %s: %s [%s]", v.Path, v.Message, v.Rule))
				}
				if len(r.Violations) == 0 {
					out.line(fmt.Sprintf("Verified %s: no open violation, %d repaired", text.Count(r.Commits, "commit"), len(r.Repaired)))
				}
			}), r.Err())
		}),
	})
}
