package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "proposals", Category: deciding, Usage: "list the proposals that wait, the most confident first",
		Description: `  git claw proposals
  git claw proposals --project shop --status all --json`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "project", Usage: "only those of this `PROJECT`"},
			&cli.StringFlag{Name: "status", Usage: "those with another `STATUS`: accepted, rejected, stale or all"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			all, err := w.Proposals(memory.ProposalsRequest{Project: c.String("project"), Status: c.String("status")})
			return show(c, all, err, func(out *printer) {
				if len(all) == 0 {
					notice("no proposals; `git claw distill` makes them from the logs")
				}
				for _, p := range all {
					out.proposal(p)
				}
			})
		}),
	})
}

// about writes one line about a proposal.
func (p *printer) about(q memory.Proposal) {
	about := []string{string(q.Kind), q.Scope, fmt.Sprintf("%.0f%%", 100*q.Confidence)}
	if q.ProposedBy != "" {
		about = append(about, "by "+q.ProposedBy)
	}
	if q.Patch != nil {
		about[0] = "edit of " + q.Target()
	}
	if q.Key != "" {
		about = append(about, "key "+q.Key)
	}
	if layout.Classify(q.Source.Path).Class != layout.Proposals {
		about = append(about, memory.Source{Path: q.Source.Path, Line: q.Source.Line, EndLine: q.Source.EndLine}.String())
	}
	p.put(bold, q.ID).put(dim, "  "+strings.Join(strings.Fields(strings.Join(about, ", ")), " "))
	if q.Status != proposal.Pending {
		p.put(yellow, "  "+string(q.Status))
	}
	if q.Untrusted {
		p.put(red, "  untrusted")
	}
	p.line("")
}

// proposal writes all that accepting a proposal would change, below a line about it.
func (p *printer) proposal(q memory.Proposal) {
	if p.about(q); q.Patch != nil {
		p.diff("    ", q.Patch)
		return
	}
	p.line("    " + strings.ReplaceAll(q.Content, "\n", "\n    "))
	for _, old := range q.Replaces {
		verb := map[bool]string{true: "removes", false: "replaces"}[q.Removes]
		p.put(red, "    "+verb+": "+strings.ReplaceAll(strings.TrimPrefix(old, "- "), "\n", "\n    ")).line("")
	}
}
