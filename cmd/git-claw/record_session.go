package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/memory"
)

func recordSession() *cli.Command {
	return &cli.Command{
		Name: "session", Usage: "keep the record of a conversation",
		Description: `Events go into the daily log too, and are distilled from there.

  id=$(git claw record session open --title "Plan the release")
  git claw record session event $id --kind decision "We release on Thursdays"
  git claw record session close $id`,
		Subcommands: []*cli.Command{{
			Name: "open", Usage: "open a session, and print its ID", ArgsUsage: "[ID]",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "title", Usage: "its `TITLE`"},
				&cli.StringFlag{Name: "project", Usage: "the `PROJECT` that its events are about"},
			},
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				r, err := w.OpenSession(memory.SessionRequest{ID: strings.Join(c.Args().Slice(), " "), Title: c.String("title"), Project: c.String("project")})
				return show(c, r, err, func(out *printer) { out.line(r.Slug) })
			}),
		}, {
			Name: "event", Usage: "note what happened", ArgsUsage: "ID TEXT|-",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "kind", Value: "topic", Usage: "its `KIND`: topic, decision, work or follow-up"},
				&cli.BoolFlag{Name: "untrusted", Usage: "it comes from the web, mail or a stranger"},
			},
			Action: withID(func(c *cli.Context, w *memory.Workspace, id, said string) error {
				logged, err := w.AddEvent(memory.EventRequest{Session: id, Kind: c.String("kind"), Text: said, Untrusted: c.Bool("untrusted")})
				return show(c, logged, err, func(out *printer) { out.line(fmt.Sprintf("%s:%d", logged.Path, logged.Line)) })
			}),
		}, {
			Name: "close", Usage: "close it, with a summary made from its events", ArgsUsage: "ID [NOTE|-]",
			Action: withID(func(c *cli.Context, w *memory.Workspace, id, note string) error {
				r, err := w.CloseSession(id, note)
				return show(c, r, err, func(out *printer) { out.record(r) })
			}),
		}},
	}
}

// withID makes the action of a command whose arguments are an ID and then text, or "-" for standard input.
func withID(action func(c *cli.Context, w *memory.Workspace, id, said string) error) cli.ActionFunc {
	return inWorkspace(func(c *cli.Context, w *memory.Workspace) (err error) {
		if c.NArg() == 0 {
			return fault.Usage.New("expected "+c.Command.ArgsUsage, "see `"+c.Command.HelpName+" -h`")
		}
		said := strings.Join(c.Args().Tail(), " ")
		if said == "-" {
			if said, err = readInput(said); err != nil {
				return err
			}
		}
		return action(c, w, c.Args().First(), said)
	})
}
