package schedule

import (
	"fmt"
	"strings"
)

// maxCronLine is where cron cuts or refuses a command.
const maxCronLine = 990

func cron() Scheduler {
	return Scheduler{
		Name: "cron", program: "crontab", render: cronLine,
		install: func(e Entry) error {
			line := cronLine(e)
			if len(line) > maxCronLine {
				return fmt.Errorf("the crontab line would be %d bytes long, and cron takes %d; shorten PATH or the workspace's path", len(line), maxCronLine)
			}
			return setCronLine(e.Workspace, line)
		},
		remove: func(workspace string) error { return setCronLine(workspace, "") },
		has: func(workspace string) (bool, error) {
			_, ours, err := readCrontab(workspace)
			return ours != "", err
		},
	}
}

func cronLine(e Entry) string {
	minutes := list(e.Minutes)
	if len(e.Minutes) == 60 {
		minutes = "*"
	}
	// Results go to `status`, so cron has nothing to mail. env works in whichever shell the crontab names.
	line := minutes + " * * * * /usr/bin/env " + cronWord("PATH="+e.Path)
	for _, word := range e.Command {
		line += " " + cronWord(word)
	}
	return line + " >/dev/null 2>&1 # " + label(e.Workspace) + "\n"
}

// cronWord quotes for the shell, and for cron before it. Crons differ on whether they unescape "\%" and "\\", so
// the first stands outside the quotes, where both readings agree, and the second never occurs.
func cronWord(s string) string {
	if s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._:=-") == "" {
		return s
	}
	return "'" + strings.NewReplacer(`'`, `'\''`, `%`, `'\%'`, `\`, `\''`).Replace(s) + "'"
}

// readCrontab splits the user's crontab into the workspace's line and the rest. A crontab that cannot be read is
// an error, since taking it for an empty one would wipe it.
func readCrontab(workspace string) (others, ours string, err error) {
	table, err := run("", "crontab", "-l")
	if err != nil && !strings.Contains(err.Error(), "no crontab for") && !strings.Contains(err.Error(), "No such file or directory") {
		return "", "", err
	}
	var rest strings.Builder
	for line := range strings.Lines(table) {
		if line = strings.TrimSuffix(line, "\n") + "\n"; strings.HasSuffix(line, " # "+label(workspace)+"\n") && line[0] != '#' {
			ours += line
		} else {
			rest.WriteString(line)
		}
	}
	return rest.String(), ours, nil
}

func setCronLine(workspace, line string) error {
	others, ours, err := readCrontab(workspace)
	if err == nil && ours != line {
		_, err = run(others+line, "crontab", "-")
	}
	return err
}
