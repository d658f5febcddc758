package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"git-claw/hooks"
)

func init() {
	register(&cli.Command{
		Name: "hook", Hidden: true, Usage: "what git's hooks run", ArgsUsage: "NAME [ARGUMENT...]",
		Action: func(c *cli.Context) error {
			return hooks.Run(hooks.Call{Name: c.Args().First(), Args: c.Args().Tail(), Input: os.Stdin, Terminal: atTerminal()})
		},
	})
}
