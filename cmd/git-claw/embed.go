package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"git-claw/internal/shell"
	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "embed", Category: keeping, Usage: "embed what is new, for search by meaning",
		Description: `Optional. It needs a server that speaks OpenAI's protocol, which is sent masked text only.
A search starts this in the background when it has to. It can be interrupted, and goes on where it stopped.

  git config claw.embed.url http://localhost:11434/v1
  git config claw.embed.model all-minilm
  git claw embed`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "rebuild", Usage: "start over, as when another model has taken this one's name"},
			&cli.BoolFlag{Name: "background", Hidden: true},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			done, err := w.Embed(memory.EmbedRequest{Rebuild: c.Bool("rebuild"), Background: c.Bool("background"), Progress: progress("Embedding: %d of %d")})
			return show(c, done, err, func(out *printer) { out.line("Embedded " + text.Count(done.Embedded, "new text")) })
		}),
	})
}

func embedLater(root string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return shell.Detach(self, "embed", "--background", "-C", root)
}
