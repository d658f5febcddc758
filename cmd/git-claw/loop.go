package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/loop"
	"git-claw/memory"
)

func init() {
	fields := func(more ...cli.Flag) []cli.Flag {
		return scopeFlags(append(more,
			&cli.StringFlag{Name: "assigned", Aliases: []string{"assign"}, Usage: "the `ROLE` or person who does it"},
			&cli.StringFlag{Name: "next", Usage: "the next `STEP`"},
			&cli.StringFlag{Name: "blocked", Usage: "`WHAT` it waits for"},
			&cli.StringFlag{Name: "status", Usage: "a `STATUS`: open, closed, or a word of your own such as waiting"})...)
	}
	register(&cli.Command{
		Name: "loop", Category: everyday, Usage: "keep track of tasks to come back to",
		Description: `A loop is named by its ID, a prefix of that, or words of its title. An empty value clears a field.

  git claw loop open "Renew the certificate" --next "Ask for the DNS token"
  git claw loop update certificate --blocked "The registrar's reply"
  git claw loop close certificate
  git claw loop list --project shop --role qa`,
		Subcommands: []*cli.Command{{
			Name: "open", Usage: "add a loop", ArgsUsage: "TITLE", Flags: fields(),
			Action: loopChange(func(w *memory.Workspace, r memory.LoopRequest) (memory.Loop, error) {
				r.Title = new(r.ID)
				return w.OpenLoop(r)
			}),
		}, {
			Name: "update", Usage: "change a loop", ArgsUsage: "ID", Flags: fields(&cli.StringFlag{Name: "title", Usage: "a new `TITLE`"}),
			Action: loopChange((*memory.Workspace).UpdateLoop),
		}, {
			Name: "close", Usage: "mark a loop as done", ArgsUsage: "ID", Flags: scopeFlags(),
			Action: loopChange(func(w *memory.Workspace, r memory.LoopRequest) (memory.Loop, error) {
				return w.CloseLoop(r.Scope, r.ID)
			}),
		}, {
			Name: "list", Usage: "list the open loops of all projects and roles",
			Flags: scopeFlags(&cli.BoolFlag{Name: "all", Usage: "the closed and the archived ones too"}),
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				loops, err := w.Loops(memory.LoopsRequest{Scope: scope(c), All: c.Bool("all")})
				return show(c, loops, err, func(out *printer) {
					if len(loops) == 0 {
						notice("no loops")
					}
					for _, l := range loops {
						out.loop(l)
					}
				})
			}),
		}},
	})
}

func loopChange(change func(*memory.Workspace, memory.LoopRequest) (memory.Loop, error)) cli.ActionFunc {
	return inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
		given := func(flag string) *string {
			if !c.IsSet(flag) {
				return nil
			}
			return new(c.String(flag))
		}
		name, err := words(c)
		if err != nil {
			return err
		}
		l, err := change(w, memory.LoopRequest{
			Scope: scope(c), ID: name, Title: given("title"), Status: given("status"), Assigned: given("assigned"), Next: given("next"), Blocked: given("blocked"),
		})
		return show(c, l, err, func(out *printer) { out.loop(l) })
	})
}

func (p *printer) loop(l memory.Loop) {
	p.put(bold, l.ID).put(plain, "  "+l.Title)
	if l.Project != "" {
		p.put(dim, "  "+strings.TrimSuffix(l.Project+"/"+l.Role, "/"))
	}
	if l.Status != loop.Open {
		p.put(yellow, "  "+l.Status)
	}
	p.line("")
	for _, field := range [][2]string{{"assigned", l.Assigned}, {"next", l.Next}, {"blocked", l.Blocked}} {
		if field[1] != "" {
			p.put(dim, "    "+field[0]+": ").line(field[1])
		}
	}
}
