package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/internal/summary"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "summary", Category: everyday, Usage: "show and set where the work stands",
		Description: `The sections are objective, state, decisions and next. Key Decisions also follows
the accepted decisions by itself.

  git claw summary set state "Checkout works; refunds do not yet" --project shop
  git claw summary set next - --project shop --role qa < plan.md
  git claw summary show --project shop`,
		Subcommands: []*cli.Command{{
			Name: "show", Usage: "print the summary", Flags: scopeFlags(),
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				s, err := w.Summary(scope(c))
				return show(c, s, err, func(out *printer) {
					gap := ""
					for _, section := range summary.Sections() {
						if body := s.Text(section); body != "" {
							out.put(bold, gap+"## "+string(section)).line("\n\n" + body)
							gap = "\n"
						}
					}
					if gap == "" {
						notice(s.Path + " says nothing yet under its four headings; see `git claw help summary`")
					}
				})
			}),
		}, {
			Name: "set", Usage: "replace one section: objective, state, decisions or next", ArgsUsage: "SECTION TEXT|-", Flags: scopeFlags(),
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				if c.NArg() < 2 {
					return fault.Usage.New("expected a section and its text", `git claw summary set state "Checkout works"; "" clears a section`)
				}
				body, err := textOf(c.Args().Tail())
				if err != nil {
					return err
				}
				s, err := w.SetSummary(memory.SummaryRequest{Scope: scope(c), Section: c.Args().First(), Text: body})
				return show(c, s, err, func(out *printer) { out.line(s.Path) })
			}),
		}},
	})
}

func scopeFlags(more ...cli.Flag) []cli.Flag {
	return append(more,
		&cli.StringFlag{Name: "project", Usage: "in this `PROJECT`"},
		&cli.StringFlag{Name: "role", Usage: "in this `ROLE`'s own files, within the project"})
}

func scope(c *cli.Context) memory.Scope {
	return memory.Scope{Project: c.String("project"), Role: c.String("role")}
}
