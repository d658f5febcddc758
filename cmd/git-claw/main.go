// Command git-claw keeps an agent's memory as markdown in git. It turns flags
// into one typed call, and the result into text or JSON.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// The groups in which help lists the commands.
const (
	everyday  = "1. Everyday"
	deciding  = "2. Review"
	keeping   = "3. Upkeep"
	agents    = "4. Agents"
	settingUp = "5. Set-up"
)

var commands []*cli.Command

// register adds a command. Each file calls it from init.
func register(c *cli.Command) { commands = append(commands, c) }

func main() { os.Exit(run(os.Args[1:])) }

// run returns the exit code.
func run(args []string) int {
	app := newApp()
	args, err := flagsFirst(app, args)
	if err == nil {
		err = app.Run(append([]string{app.Name}, args...))
	}
	if err == nil {
		return 0
	}
	message, _ := secret.Mask(err.Error())
	notice(message)
	return int(fault.KindOf(err))
}

func notice(message string) { fmt.Fprintln(os.Stderr, "git-claw: "+text.Printable(message)) }

func newApp() *cli.App {
	slices.SortStableFunc(commands, func(a, b *cli.Command) int { return strings.Compare(a.Name, b.Name) })
	prepare(commands)
	return &cli.App{
		Name: "git claw", HelpName: "git claw", Usage: "an agent's memory, as markdown in git", Version: version(),
		UsageText: "git claw COMMAND [OPTIONS] [ARGUMENTS]",
		Description: `Anyone writes the daily log, distillation turns it into proposals, and only
what the owner or the coordinator accepts reaches MEMORY.md.

  git claw init
  git claw log --kind lesson "Restart the worker after a migration"
  git claw distill
  git claw review
  git claw search "worker migration"

"git claw help COMMAND" has examples.
Exit codes: 0 done, 1 failed, 2 wrong usage, 3 refused by the gate or by role.`,
		Commands: commands, Flags: commonFlags(), DisableSliceFlagSeparator: true,
		OnUsageError: usageError, ExitErrHandler: func(*cli.Context, error) {},
	}
}

func commonFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "C", Usage: "use the workspace in `DIR`", TakesFile: true},
		&cli.StringFlag{Name: "as", Usage: "act as `ROLE`: owner, coordinator or any other name"},
		&cli.BoolFlag{Name: "json", Usage: "print the result as JSON", DisableDefaultText: true},
	}
}

// prepare gives every command the common flags and the same handling of mistakes.
func prepare(all []*cli.Command) {
	for _, c := range all {
		if c.OnUsageError != nil {
			continue
		}
		for _, f := range c.Flags {
			if b, ok := f.(*cli.BoolFlag); ok {
				b.DisableDefaultText = true
			}
		}
		// "help" may be what a user logs or searches for.
		c.Flags, c.OnUsageError, c.HideHelpCommand = append(c.Flags, commonFlags()...), usageError, true
		prepare(c.Subcommands)
	}
}

func usageError(c *cli.Context, err error, _ bool) error {
	hint := "see `" + c.Command.HelpName + " -h`"
	if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
		if err = fmt.Errorf("unknown flag %s", dashed(name)); c.Command.ArgsUsage != "" {
			hint += "; text that looks like a flag goes after --"
		}
	}
	return fault.Usage.Wrap(err, hint)
}

func dashed(flag string) string { return "--"[:min(len(flag), 2)] + flag }
