package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"git-claw/internal/mcp"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "mcp", Category: agents, Usage: "serve the workspace to an agent over MCP, on standard input and output",
		Description: `An agent program starts this; "git claw setup" tells it how. The role is fixed at the
start, and the tools that it cannot use are not listed.

  git claw mcp -C ~/memory
  git claw mcp -C ~/memory --as coordinator`,
		Action: func(c *cli.Context) error {
			// An agent program may hand its own terminal down as standard error.
			o := options(c)
			o.Terminal = false
			w, err := memory.Open(o)
			if err != nil {
				return err
			}
			defer w.Close()
			return mcp.Serve(c.Context, w, version(), os.Stdin, os.Stdout)
		},
	})
}
