package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
)

// flagsFirst reorders a command line into command, flags, "--" and arguments,
// since the library stops reading flags at the first argument.
func flagsFirst(app *cli.App, args []string) ([]string, error) {
	var path, flags, rest []string
	known, choices := app.Flags, app.Commands
	var command *cli.Command
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if count, ok := strings.CutPrefix(arg, "-n"); ok && count != "" && strings.Trim(count, "0123456789") == "" {
			arg = "-n=" + count // as git takes it
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		next := slices.IndexFunc(choices, func(c *cli.Command) bool { return c.HasName(arg) })
		switch {
		case arg == "--":
			rest, i = append(rest, args[i+1:]...), len(args)
		case isFlag(arg, name):
			at := slices.IndexFunc(known, func(f cli.Flag) bool { return slices.Contains(f.Names(), name) })
			if flags = append(flags, arg); at >= 0 && !hasValue && takesValue(known[at]) {
				if i++; i == len(args) {
					return nil, fault.Usage.New(arg+" needs a value", "see `git claw help "+strings.Join(path, " ")+"`")
				}
				flags = append(flags, args[i])
			}
		case next >= 0 && rest == nil:
			command = choices[next]
			path, known, choices = append(path, arg), command.Flags, command.Subcommands
		case arg == "help" && command == nil:
			flags = append(flags, "-h")
		case len(choices) > 0 && rest == nil && (command == nil || command.ArgsUsage == ""):
			return nil, unknownCommand(arg, path, choices)
		default:
			rest = append(rest, arg)
		}
	}
	help := slices.ContainsFunc(flags, func(f string) bool { return f == "-h" || f == "--help" })
	switch {
	case help:
		return append(path, "-h"), nil
	case command != nil && command.Action == nil:
		return nil, unknownCommand("", path, choices)
	case rest != nil && (command == nil || command.ArgsUsage == ""):
		return nil, fault.Usage.New(fmt.Sprintf("unexpected argument %q", rest[0]), "see `git claw help "+strings.Join(path, " ")+"`")
	case rest != nil:
		flags = append(append(flags, "--"), rest...)
	}
	return append(path, flags...), nil
}

// isFlag tells a flag from text that starts with a dash, such as a bullet or a negative number.
func isFlag(arg, name string) bool {
	return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "---") && name != "" && name[0] > '9' &&
		!strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > 'z' })
}

func takesValue(f cli.Flag) bool {
	doc, ok := f.(cli.DocGenerationFlag)
	return ok && doc.TakesValue()
}

func unknownCommand(name string, path []string, choices []*cli.Command) error {
	var names []string
	for _, c := range choices {
		if !c.Hidden {
			names = append(names, c.Name)
		}
	}
	cause, hint := fmt.Sprintf("unknown command %q", strings.Join(append(path, name), " ")), "use one of: "+strings.Join(names, ", ")
	if name == "" {
		cause = strings.Join(path, " ") + " needs a subcommand"
	} else if path == nil {
		hint = cli.SuggestCommand(choices, name) + " `git claw help` lists all commands"
	}
	return fault.Usage.New(cause, strings.TrimSpace(hint))
}
