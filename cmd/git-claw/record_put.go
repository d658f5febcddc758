package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/memory"
)

func recordPut() *cli.Command {
	return &cli.Command{
		Name: "put", Usage: "create a record, or change the fields that are named", ArgsUsage: "TYPE [SLUG] [FIELD=VALUE...]",
		Description: `An empty value removes a field. A state record takes its slug from kind, repo and id, and is
replaced whole. A skill is a draft until it is enabled.

A link is TYPE/SLUG, repo:OWNER/NAME, commit:HASH, pr:OWNER/NAME#12 or a URL.

  git claw record put contact ana name="Ana Ruiz" email=ana@example.com --link project/shop
  git claw record put goal ship-v2 status=done
  git claw record put skill deploy description="Deploy the shop" --body "1. Run make deploy"
  git claw record put skill --file ~/Downloads/pdf/SKILL.md`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "body", Usage: "the `TEXT` below the fields, or - for standard input"},
			&cli.StringFlag{Name: "file", Usage: "take fields and body from a markdown `FILE`, or - for standard input", TakesFile: true},
			&cli.StringSliceFlag{Name: "link", Usage: "add a `LINK`"},
			&cli.StringSliceFlag{Name: "unlink", Usage: "remove a `LINK`"},
		},
		Action: withRecord(func(c *cli.Context, w *memory.Workspace, ref memory.RecordRef) (err error) {
			request := memory.RecordRequest{RecordRef: ref, Links: c.StringSlice("link"), Unlinks: c.StringSlice("unlink")}
			if body := c.String("body"); c.IsSet("body") {
				if body == "-" {
					body, err = readInput(body)
				}
				request.Body = &body
			}
			if c.IsSet("file") && err == nil {
				request.Import, err = readInput(c.String("file"))
			}
			if err != nil {
				return err
			}
			r, err := w.PutRecord(request)
			return show(c, r, err, func(out *printer) { out.line(r.Path) })
		}),
	}
}

func recordRestore() *cli.Command {
	return &cli.Command{
		Name: "restore", Usage: "make an earlier version the current one", ArgsUsage: "TYPE SLUG",
		Description: "  git claw record restore plan rollout --version 1",
		Flags:       []cli.Flag{&cli.StringFlag{Name: "version", Usage: "the `VERSION`: a number or commit from history"}},
		Action: withRecord(func(c *cli.Context, w *memory.Workspace, ref memory.RecordRef) error {
			r, err := w.RestoreRecord(ref, c.String("version"))
			return show(c, r, err, func(out *printer) { out.line(r.Path) })
		}),
	}
}

func recordRemove() *cli.Command {
	return &cli.Command{
		Name: "remove", Usage: "delete a record that no other links to; its history stays", ArgsUsage: "TYPE SLUG",
		Action: withRecord(func(c *cli.Context, w *memory.Workspace, ref memory.RecordRef) error {
			r, err := w.RemoveRecord(ref)
			what := r.Name()
			if r.Type == "skill" {
				what = "the draft of " + what
			}
			return show(c, r, err, func(out *printer) { out.line("Removed " + what) })
		}),
	}
}

func skillSwitch(name, usage string, move func(*memory.Workspace, string) (memory.Record, error)) *cli.Command {
	return &cli.Command{
		Name: name, Usage: usage + " (coordinator or owner)", ArgsUsage: "SKILL",
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			r, err := move(w, strings.TrimPrefix(strings.Join(c.Args().Slice(), " "), "skill "))
			return show(c, r, err, func(out *printer) { out.line(r.Path) })
		}),
	}
}
