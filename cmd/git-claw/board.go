package main

import (
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/urfave/cli/v2"

	"git-claw/internal/board"
	"git-claw/memory"
)

// boardHeap is the size past which garbage is collected sooner, since the board stays open all day.
const boardHeap = 80 << 20

func init() {
	register(&cli.Command{
		Name: "board", Category: deciding, Usage: "see and review the whole memory in a browser",
		Description: `Prints the board's URL, and serves it until it is stopped. Whoever has that URL acts with
your role. It listens on this machine only; reach it from another through SSH.

  git claw board
  git claw board --addr 127.0.0.1:7420     # elsewhere: ssh -L 7420:127.0.0.1:7420 HOST`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "addr", Usage: "listen on the loopback address `HOST:PORT`", Value: "127.0.0.1:0", DefaultText: "a free port"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			stopped, release := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
			defer release()
			if os.Getenv("GOMEMLIMIT") == "" {
				debug.SetMemoryLimit(boardHeap)
			}
			b, err := board.Listen(w, c.String("addr"))
			if err := show(c, b, err, func(out *printer) { out.line(b.URL) }); err != nil {
				return err
			}
			notice("serving " + w.Root + " as " + string(w.Role) + "; Ctrl-C stops it")
			return b.Serve(stopped)
		}),
	})
}
