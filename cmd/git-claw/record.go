package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "record", Category: agents, Usage: "keep goals, projects, contacts, plans, live state, skills and sessions",
		Description: `A record is a markdown file with front matter. Search finds it, and git keeps its versions.

  git claw record put goal ship-v2 title="Ship version 2" due=2026-06-01
  git claw record put plan rollout --link goal/ship-v2 --body - <plan.md
  git claw record put state kind=pr repo=acme/shop id=12 status=open ci=red
  git claw record list goal --status active
  git claw record history plan rollout`,
		Subcommands: []*cli.Command{
			recordPut(), recordGet(), recordList(), recordHistory(), recordRestore(), recordRemove(), recordTypes(),
			skillSwitch("enable", "move a skill's draft into skills/", (*memory.Workspace).EnableSkill),
			skillSwitch("disable", "make a skill a draft again", (*memory.Workspace).DisableSkill),
			recordSession(),
		},
	})
}

// withRecord makes the action of a command whose arguments are TYPE SLUG or TYPE/SLUG, and then fields.
func withRecord(action func(*cli.Context, *memory.Workspace, memory.RecordRef) error) cli.ActionFunc {
	return inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
		ref := memory.RecordRef{Fields: map[string]string{}}
		ref.Type, ref.Slug, _ = strings.Cut(c.Args().First(), "/")
		if ref.Type == "" {
			return fault.Usage.New("expected "+c.Command.ArgsUsage, "see `git claw record types`")
		}
		for i, arg := range c.Args().Tail() {
			switch name, value, isField := strings.Cut(arg, "="); {
			case isField:
				ref.Fields[name] = value
			case i == 0 && ref.Slug == "":
				ref.Slug = arg
			default:
				return fault.Usage.New(fmt.Sprintf("unexpected argument %q", text.Excerpt(arg, 40)), "write a field as NAME=VALUE, and give text with --body")
			}
		}
		return action(c, w, ref)
	})
}

func recordGet() *cli.Command {
	return &cli.Command{
		Name: "get", Usage: "show a record, and the remembered facts that link to it", ArgsUsage: "TYPE SLUG",
		Description: `  git claw record get plan rollout --version 2
  git claw record get state kind=pr repo=acme/shop id=12`,
		Flags: []cli.Flag{&cli.StringFlag{Name: "version", Usage: "show this `VERSION`: a number or commit from history, or a skill's draft"}},
		Action: withRecord(func(c *cli.Context, w *memory.Workspace, ref memory.RecordRef) error {
			r, err := w.Record(ref, c.String("version"))
			return show(c, r, err, func(out *printer) { out.record(r) })
		}),
	}
}

func (p *printer) record(r memory.Record) {
	p.put(bold, r.Name()).line(strings.TrimSuffix("  "+r.Title, "  "))
	field := func(name, value string) {
		if value != "" {
			p.put(dim, name+": ").line(strings.ReplaceAll(value, "\n", "\n  "))
		}
	}
	field("status", r.Status)
	for _, name := range slices.Sorted(maps.Keys(r.Fields)) {
		field(name, r.Fields[name])
	}
	for _, link := range r.Links {
		field("link", link.String())
	}
	for _, lost := range r.Conflicts {
		field("another machine had", lost)
	}
	if r.Age != "" {
		field("updated", strings.TrimSuffix(r.Age+" ago by "+r.UpdatedBy, " by "))
	}
	if r.Body != "" {
		p.line("\n" + r.Body)
	}
	if r.Facts != nil {
		p.line("\nRemembered about it:\n- " + strings.Join(r.Facts, "\n- "))
	}
}

func recordList() *cli.Command {
	return &cli.Command{
		Name: "list", Usage: "list records, each with its status and age", ArgsUsage: "[TYPE]",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "status", Usage: "only those with this `STATUS`"},
			&cli.StringFlag{Name: "link", Usage: "only those that have this `LINK`"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			records, err := w.Records(memory.RecordsRequest{Type: strings.Join(c.Args().Slice(), " "), Status: c.String("status"), Link: c.String("link")})
			return show(c, records, err, func(out *printer) {
				var rows [][]string
				for _, r := range records {
					rows = append(rows, []string{r.Name(), r.Status, r.Age, r.Line()})
				}
				out.table(rows)
			})
		}),
	}
}

func recordHistory() *cli.Command {
	return &cli.Command{
		Name: "history", Usage: "list a record's versions, and mark the current one", ArgsUsage: "TYPE SLUG",
		Action: withRecord(func(c *cli.Context, w *memory.Workspace, ref memory.RecordRef) error {
			versions, err := w.RecordHistory(ref)
			return show(c, versions, err, func(out *printer) {
				var rows [][]string
				for _, v := range versions {
					mark := map[bool]string{true: " (current)"}[v.Current]
					rows = append(rows, []string{fmt.Sprint(v.Version, mark), v.Commit[:10], v.Date, v.Role, v.Status, v.Title})
				}
				out.table(rows)
			})
		}),
	}
}

func recordTypes() *cli.Command {
	return &cli.Command{
		Name: "types", Usage: "list the types, with their fields and statuses",
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			types, err := w.RecordTypes()
			return show(c, types, err, func(out *printer) {
				var rows [][]string
				for _, t := range types {
					rows = append(rows, []string{t.Name, strings.Join(t.Statuses, "|"), strings.Join(t.Settable(), " ")})
				}
				out.table(rows)
			})
		}),
	}
}
