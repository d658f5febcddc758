package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cpuguy83/go-md2man/v2/md2man"
	"github.com/urfave/cli/v2"
)

//go:generate sh -c "go run . manual >../../docs/commands.md"

func init() {
	register(&cli.Command{
		Name: "manual", Category: settingUp, Usage: "print the reference of all commands",
		Description: `Git answers "git claw --help" with the manual page, once it is installed:

  git claw manual --man >~/.local/share/man/man1/git-claw.1`,
		Flags: []cli.Flag{&cli.BoolFlag{Name: "man", Usage: "as a manual page, not as markdown"}},
		Action: func(c *cli.Context) error {
			page := "# Commands\n\n<!-- Made by `go generate ./cmd/git-claw`. -->\n\n" + reference(c.App)
			if c.Bool("man") {
				page = string(md2man.Render([]byte("git-claw 1\n==========\n\n# NAME\n\ngit-claw - " + c.App.Usage +
					"\n\n# SYNOPSIS\n\n" + c.App.UsageText + "\n\n# DESCRIPTION\n\n" + reference(c.App))))
			}
			return show(c, page, nil, func(out *printer) { out.put(plain, page) })
		},
	})
}

// reference returns the help of every command as markdown.
func reference(app *cli.App) string {
	var page strings.Builder
	page.WriteString(prose(app.Description) + "Every command takes these options, before or after its arguments:\n\n" + flagList(commonFlags(), nil))
	var describe func(prefix, heading string, all []*cli.Command)
	describe = func(prefix, heading string, all []*cli.Command) {
		for _, c := range all {
			if c.Hidden || c.Name == "help" {
				continue
			}
			name := prefix + c.Name
			fmt.Fprintf(&page, "%s %s\n\n`%s`: %s.\n\n", heading, name, strings.TrimSpace("git claw "+name+" "+c.ArgsUsage), c.Usage)
			page.WriteString(prose(c.Description) + flagList(c.Flags, []string{"C", "as", "json", "help"}))
			describe(name+" ", heading+"#", c.Subcommands)
		}
	}
	describe("", "##", app.Commands)
	return strings.TrimSpace(page.String()) + "\n"
}

// prose turns help text, in which examples are indented, into markdown.
func prose(description string) (markdown string) {
	for block := range strings.SplitSeq(description, "\n\n") {
		if strings.HasPrefix(block, "  ") {
			markdown += "```sh\n" + strings.ReplaceAll(block[2:], "\n  ", "\n") + "\n```\n\n"
		} else if block != "" {
			markdown += strings.NewReplacer("<", `\<`, "*", `\*`).Replace(block) + "\n\n"
		}
	}
	return markdown
}

func flagList(flags []cli.Flag, except []string) (list string) {
	for _, f := range flags {
		if visible, ok := f.(cli.VisibleFlag); ok && visible.IsVisible() && !slices.Contains(except, f.Names()[0]) {
			names, usage, _ := strings.Cut(f.String(), "\t")
			names, _, _ = strings.Cut(names, " [")
			list += "- `" + names + "`: " + usage + "\n"
		}
	}
	if list != "" {
		list += "\n"
	}
	return list
}
