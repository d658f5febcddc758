package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/hooks"
	"git-claw/internal/fault"
)

func init() {
	register(&cli.Command{
		Name: "merge-driver", Hidden: true, Usage: "what git runs to merge one file of the workspace", ArgsUsage: "BASE OURS THEIRS PATH",
		Action: func(c *cli.Context) error {
			if c.NArg() != 4 {
				return fault.Usage.New("expected "+c.Command.ArgsUsage, "run `git claw init` to set up this release's merge driver")
			}
			return hooks.MergeFile(c.Args().Get(3), [3]string(c.Args().Slice()))
		},
	})
}
