package main

import (
	"cmp"
	"fmt"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "forget", Category: keeping, Usage: "erase a text from the files and from all history (owner only)", ArgsUsage: "TEXT",
		Description: `Shows every place that has the text, in any letter case and also inside longer words.
With --yes, FORGOTTEN takes its place there, history is rewritten, and the reflogs are
dropped. That cannot be undone. "git claw sync" then carries it to the remote and to
other clones. "-" reads the text from standard input, which keeps it out of your shell's history.

  git claw forget "12 Elm Street"
  git claw forget "12 Elm Street" --yes
  git claw sync`,
		Flags: []cli.Flag{&cli.BoolFlag{Name: "yes", Usage: "erase it"}},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			s, err := words(c)
			if err != nil {
				return err
			}
			f, err := w.Forget(memory.ForgetRequest{Text: s, Erase: c.Bool("yes")})
			return show(c, f, err, func(out *printer) { out.forgotten(f) })
		}),
	})
}

func (p *printer) forgotten(f memory.Forgotten) {
	for _, o := range f.Files {
		p.put(bold, memory.Source{Path: o.Path, Line: o.Line}.String())
		if o.Text != "" {
			p.put(plain, "  "+o.Text)
		}
		p.line("")
	}
	for _, o := range f.History {
		p.put(dim, "history, from "+o.Commit[:10]+": ").line(cmp.Or(o.Path, "its message or author"))
	}
	for _, ref := range f.Refs {
		p.put(dim, "ref: ").line(ref)
	}
	if f.Originals > 0 {
		p.put(dim, "private originals: ").line(text.Count(f.Originals, "place"))
	}
	if f.Objects > 0 {
		p.put(dim, "staged, in a reflog or unreachable: ").line(text.Count(f.Objects, "object"))
	}
	switch {
	case !f.Found():
		p.line("The text is nowhere in this clone")
	case !f.Erased:
		p.line("Nothing is changed yet; --yes erases it for good")
	case f.Commit == "":
		p.line("Erased; " + f.Mark + " stands in its place")
	default:
		p.line(fmt.Sprintf("Erased, in %s; %s stands in its place", text.Count(f.Rewritten, "commit"), f.Mark))
		p.line("If there is a remote, run `git claw sync` now")
	}
}
