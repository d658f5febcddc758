package main

import (
	"fmt"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "init", Category: settingUp, Usage: "create a workspace, or adopt an agent's notes", ArgsUsage: "[DIR]",
		Description: `In a folder with an agent's notes, nothing is overwritten: they become the baseline.
In a clone of a workspace it installs the hooks, and in a bare repository pre-receive.

  git claw init ~/memory
  git claw init ~/.openclaw/workspace
  git claw init --remove-hooks`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "minimal", Usage: "lay down only what one agent needs"},
			&cli.StringFlag{Name: "timezone", Usage: "begin and end the workspace's days in `ZONE`", DefaultText: "this machine's"},
			&cli.BoolFlag{Name: "remove-hooks", Usage: "put the hooks back as they were"},
		},
		Action: func(c *cli.Context) error {
			o := options(c)
			if dir := c.Args().First(); c.NArg() > 1 {
				return fault.Usage.New("init takes one folder", "quote a path that has spaces")
			} else if filepath.IsAbs(dir) {
				o.Dir = dir
			} else {
				o.Dir = filepath.Join(o.Dir, dir)
			}
			done, err := memory.Init(o, memory.InitRequest{Minimal: c.Bool("minimal"), Timezone: c.String("timezone"), RemoveHooks: c.Bool("remove-hooks")})
			return show(c, done, err, func(out *printer) { describeInit(out, done) })
		},
	})
}

func describeInit(out *printer, done memory.Initialized) {
	switch done.Outcome {
	case memory.Created:
		out.line("Created a workspace in " + done.Root)
		out.line("\nNext, in that folder:")
		out.line(`  git claw log --kind fact "The shop runs on Postgres 16"   note something`)
		out.line("  git claw distill                                          turn notes into proposals")
		out.line("  git claw review                                           decide what is remembered")
		out.line("  git claw setup claude                                     or openclaw, codex, gemini")
	case memory.Adopted:
		out.line("Adopted " + done.Root)
		out.line("  found  " + text.List(append([]string{text.Count(done.Logs, "daily log")}, done.Found...), 9))
		out.line("  added  " + text.List(done.Added, 9))
		out.line("  logs   go on in " + done.Layout)
		out.left(done.Left)
		out.line("\nNext, in that folder:")
		out.line("  git claw distill          turn the logs into proposals")
		out.line("  git claw review           decide what is remembered")
		out.line("  git claw setup openclaw   or claude, codex, gemini")
	case memory.Hooked:
		out.line("Installed the hooks in " + done.Root)
	case memory.Remote:
		out.line("Pushes to " + done.Root + " now pass the gate")
	case memory.Unchanged:
		out.line(done.Root + " is a workspace already; nothing changed")
	case memory.Unhooked:
		out.line("Removed the hooks from " + done.Root)
	}
}

// left names the files that were not committed.
func (p *printer) left(files []memory.Unsaved) {
	const shown = 20
	for _, u := range files[:min(len(files), shown)] {
		p.put(yellow, "  left   ").put(plain, u.Path+" "+u.Reason).put(dim, " ("+u.Hint+")").line("")
	}
	if len(files) > shown {
		p.line(fmt.Sprintf("  left   %d more (git claw status --json)", len(files)-shown))
	}
}
