package main

import (
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "review", Category: deciding, Usage: "decide the waiting proposals, one key each", ArgsUsage: "[ID...]",
		Description: `Each proposal comes with its source lines, similar facts and the change that it makes.
Press a to accept, r to reject, e to edit and accept, s to skip, q to quit. Every
verdict is committed at once. With --json, or with IDs and no terminal, it only shows.

  git claw review
  git claw review --project shop
  git claw review 3fa2 --json`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "project", Usage: "only those of this `PROJECT`"}},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) (err error) {
			ids := c.Args().Slice()
			if len(ids) == 0 {
				if ids, err = w.Queue(c.String("project")); err != nil {
					return err
				}
			}
			switch {
			case c.Bool("json"):
			case len(ids) == 0:
				notice("no proposals; `git claw distill` makes them from the logs")
			case isTerminal(os.Stdin) && isTerminal(os.Stdout):
				return reviewByKeys(w, ids, c.NArg() > 0)
			case c.NArg() == 0:
				return fault.Usage.New("review needs a terminal", "use `git claw proposals`, `git claw accept ID` and `git claw reject ID`")
			}
			reviews := make([]memory.Review, len(ids))
			for i := 0; i < len(ids) && err == nil; i++ {
				reviews[i], err = w.Review(ids[i])
			}
			return show(c, reviews, err, func(out *printer) {
				for _, r := range reviews {
					out.review(r)
				}
			})
		}),
	})
}

// review writes the change last and whole, so that it stands next to the prompt however long the rest is.
func (p *printer) review(r memory.Review) {
	q := r.Proposal
	q.Source = memory.Source{Path: q.File} // shown below, with its lines
	if p.about(q); q.Rationale != "" {
		p.put(dim, text.Excerpt(q.Rationale, 300)).line("")
	}
	for _, quote := range r.Sources {
		if p.put(dim, "\nSource: "+quoteLabel(quote)).line(""); quote.Text != "" {
			p.line(firstLines(quote.Text, "  | ", 8/len(r.Sources)))
		}
	}
	for _, fact := range r.Similar {
		lead := map[string]string{"same": "Memory says the same", "differs": "Memory says otherwise", "related": "Similar"}[fact.Relation]
		p.put(yellow, "\n"+lead).put(dim, ": "+memory.Source{Path: fact.Path, Line: fact.Line}.String()).line("\n  | " + text.Excerpt(fact.Text, 150))
	}
	if len(r.Change.Diff) == 0 || q.Removes {
		p.line("\n" + q.Content)
	} else if len(q.Replaces) > 1 {
		p.put(dim, "\nIn their place: ").line(q.Content)
	}
	if r.Problem != "" {
		p.put(red, "It no longer fits: "+r.Problem).line("")
	}
	if len(r.Change.Diff) > 0 {
		p.put(bold, "\n"+r.Change.Path).line("")
	}
	for i, line := range r.Change.Diff {
		switch {
		case text.Blank(line[1:]) && q.Patch == nil:
		case strings.HasPrefix(line, " "):
			p.put(dim, " "+text.Excerpt(line, 76)).line("")
		case i > 0 || !strings.HasPrefix(line, "@"):
			p.diff("", []string{line})
		}
	}
}
