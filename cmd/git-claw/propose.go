package main

import (
	"github.com/urfave/cli/v2"

	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "propose", Category: everyday, Usage: "ask for a change to long-term memory", ArgsUsage: "TEXT|-",
		Description: `A fact is named by its key, its bold label, the ID of the proposal that added it,
PATH:LINE, or words that no other fact has.

  git claw propose --kind preference "Reports go out as PDF"
  git claw propose --key deploy-day "Deploys happen on Tuesdays"
  git claw propose --replaces deploy-day "Deploys happen on Thursdays"
  git claw propose --removes deploy-day "We deploy continuously now"`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "kind", Usage: "its `KIND`: fact, preference, decision, procedure or lesson"},
			&cli.StringFlag{Name: "project", Usage: "change the memory of this `PROJECT`"},
			&cli.StringFlag{Name: "key", Usage: "name the fact `KEY`; one that has the key already is replaced"},
			&cli.StringSliceFlag{Name: "replaces", Usage: "take the place of the fact `KEY`"},
			&cli.StringSliceFlag{Name: "removes", Usage: "take out the fact `KEY`; TEXT is then the reason"},
			&cli.StringFlag{Name: "rationale", Aliases: []string{"reason"}, Usage: "say `WHY` it is worth keeping"},
			&cli.StringSliceFlag{Name: "source", Usage: "cite `PATH:LINE` or a URL"},
			&cli.StringSliceFlag{Name: "link", Usage: "tie it to the record `TYPE/SLUG`"},
			&cli.Float64Flag{Name: "confidence", Usage: "a `NUMBER` from 0 to 1, which orders the queue", Value: memory.DefaultConfidence},
			&cli.BoolFlag{Name: "untrusted", Usage: "it comes from the web, mail or a stranger"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			content, err := words(c)
			if err != nil {
				return err
			}
			p, err := w.Propose(memory.ProposeRequest{
				Text: content, Kind: c.String("kind"), Project: c.String("project"), Key: c.String("key"),
				Replaces: c.StringSlice("replaces"), Removes: c.StringSlice("removes"), Rationale: c.String("rationale"),
				Sources: c.StringSlice("source"), Links: c.StringSlice("link"), Confidence: c.Float64("confidence"), Untrusted: c.Bool("untrusted"),
			})
			return show(c, p, err, func(out *printer) { out.proposal(p) })
		}),
	})
}
