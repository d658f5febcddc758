package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "project", Category: keeping, Usage: "create and list projects, each with its own memory",
		Description: `  git claw project new shop
  git claw propose --project shop "Checkout runs on Stripe"`,
		Subcommands: []*cli.Command{{
			Name: "new", Usage: "lay down a project's skeleton", ArgsUsage: "NAME",
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				name, err := oneArg(c)
				if err != nil {
					return err
				}
				project, err := w.NewProject(name)
				return show(c, project, err, func(out *printer) { out.line("Created " + project.Path) })
			}),
		}, {
			Name: "list", Usage: "list the projects",
			Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
				projects, err := w.Projects()
				return show(c, projects, err, func(out *printer) {
					for _, p := range projects {
						out.line(p.Name)
					}
				})
			}),
		}},
	})
}
