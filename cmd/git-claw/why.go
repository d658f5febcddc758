package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/layout"
	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "why", Category: deciding, Usage: "say who accepted a fact, and what it rests on", ArgsUsage: "KEY|TEXT|PATH:LINE",
		Description: `Who accepted the fact and when, who proposed it, the log lines behind it and who
wrote them, and what it replaced.

  git claw why deploy-day
  git claw why "deploys on Thursdays"
  git claw why MEMORY.md:12`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "project", Usage: "look only in this `PROJECT`'s memory"}},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			why, err := w.Why(memory.WhyRequest{Fact: strings.Join(c.Args().Slice(), " "), Project: c.String("project")})
			return show(c, why, err, func(out *printer) { out.provenance(why) })
		}),
	})
}

func (p *printer) provenance(why memory.Provenance) {
	const indent = "           "
	row := func(label, value string) { p.put(dim, fmt.Sprintf("%-*s", len(indent), label)).line(value) }
	p.put(bold, firstLines(why.Text, "", 4)).line("")
	p.put(dim, strings.TrimSuffix(fmt.Sprintf("%s:%d, key %s", why.Path, why.Line, why.Key), ", key ")).line("\n")
	q := why.Proposal
	if q == nil {
		if row("Adopted", "no proposal wrote it: it was in memory before the gate was"); why.Commit.ID != "" {
			row("Committed", byCommit(why.Commit))
		}
		return
	}
	if why.Commit.Role == "" {
		row("Accepted", byOn(q.DecidedBy, q.DecidedAt)+", by its record; no commit under the gate shows it")
	} else {
		row("Accepted", byCommit(why.Commit))
	}
	if q.Reason != "" {
		row("", text.Excerpt(q.Reason, 200))
	}
	what := string(q.Kind)
	if q.Patch != nil {
		what = "a direct edit"
	}
	if row("Proposed", fmt.Sprintf("%s, as %s (%s)", byOn(q.ProposedBy, q.CreatedAt), q.ID, what)); q.Rationale != "" && q.Patch == nil {
		row("", text.Excerpt(q.Rationale, 200))
	}
	if q.Untrusted {
		p.put(red, indent+"from untrusted text").line("")
	}
	for _, e := range why.Sources {
		if row("Source", quoteLabel(e.Quote)); e.Commit != nil {
			e.Commit.Role = cmp.Or(memory.Role(e.Role), e.Commit.Role)
			row("", "written "+byCommit(*e.Commit))
		}
		if e.Text != "" {
			p.line(firstLines(e.Text, indent+"| ", 3))
		}
	}
	for _, f := range why.Replaced {
		if row("Replaced", text.Excerpt(f.Text, 140)); f.Proposal != nil {
			row("", "accepted "+byOn(f.Proposal.DecidedBy, f.Proposal.DecidedAt)+", as "+f.Proposal.ID)
		}
	}
}

func byOn(who, when string) string {
	return strings.TrimSuffix("by "+text.Excerpt(cmp.Or(who, "someone"), 40)+" on "+layout.DateOf(when), " on ")
}

func byCommit(c memory.Commit) string {
	who, signed := c.Author, ""
	if c.Role != "" && string(c.Role) != who {
		who = fmt.Sprintf("%s (%s)", c.Role, who)
	}
	if c.Signed {
		signed = ", signed"
	}
	return fmt.Sprintf("by %s on %s, commit %.10s%s", who, c.At.Format("2006-01-02 15:04"), c.ID, signed)
}

// quoteLabel says where a source's lines are.
func quoteLabel(q memory.Quote) string {
	q.Entry = ""
	label := text.Excerpt(q.String(), 200)
	if q.Heading != "" {
		label += ", under " + text.Excerpt(q.Heading, 50)
	}
	if q.Text == "" && q.Line > 0 && layout.Classify(q.Path).Class != layout.Foreign {
		label += " (these lines have changed or gone)"
	}
	return label
}

// firstLines returns up to so many lines of a text, each after a prefix, and says if there are more.
func firstLines(s, prefix string, most int) string {
	lines := text.Lines(s)
	if len(lines) > most+1 {
		lines = append(lines[:most], fmt.Sprintf("… %d more lines", len(lines)-most))
	}
	for i, line := range lines {
		if len(line) > 400 {
			lines[i] = text.Excerpt(line, 400)
		}
	}
	return prefix + strings.Join(lines, "\n"+prefix)
}
