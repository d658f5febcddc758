package team

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"git-claw/internal/fault"
)

// RunGH stands in for gh on an agent's PATH. It becomes the real one, unless
// that would take the task's work anywhere but to a pull request against the
// integration branch. Home is the folder of the job.
func RunGH(home string, args []string) error {
	j, err := loadJob(home)
	if err != nil {
		return err
	}
	if args, err = guardArgs(args, j.Plan.Base); err != nil {
		return err
	}
	if err := os.Setenv("PATH", ownPath()); err != nil {
		return err
	}
	gh, err := exec.LookPath("gh")
	if err != nil {
		return fault.Failed.New("gh is not on PATH", "install the GitHub CLI")
	}
	return syscall.Exec(gh, append([]string{"gh"}, args...), os.Environ())
}

func guardArgs(args []string, base string) ([]string, error) {
	var words, bases []string
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		api, switches := slices.Contains(words, "api"), "defw"
		if api {
			switches = "i"
		}
		if len(args[i]) > 2 && args[i][0] == '-' && args[i][1] != '-' {
			// Short flags run together, and the first that takes a value gets the rest.
			if short := strings.TrimLeft(args[i][1:], switches); short != "" {
				flag, value, joined = "-"+short[:1], strings.TrimPrefix(short[1:], "="), len(short) > 1
			}
		}
		field := slices.Contains([]string{"-f", "-F", "--field", "--raw-field"}, flag) && api
		if !joined && i+1 < len(args) && (field || slices.Contains(strings.Fields("-B --base -R --repo -t --title -b --body"), flag)) {
			i++
			value = args[i]
		}
		name, isBase := strings.CutPrefix(value, "base=")
		switch {
		case flag == "-B", flag == "--base":
			bases = append(bases, value)
		case field && isBase:
			bases = append(bases, name)
		case !strings.HasPrefix(flag, "-"):
			words = append(words, flag)
		}
	}
	command := strings.Join(words[:min(2, len(words))], " ")
	creates := command == "pr create" || command == "pr new"
	if command == "pr merge" {
		return nil, fault.Refused.New("a task does not merge pull requests", "leave that to whoever reviews it")
	}
	for _, name := range bases {
		if name != base && (creates || command == "pr edit" || slices.Contains(words, "api")) {
			return nil, fault.Refused.New(fmt.Sprintf("a task's pull request goes to %s, not to %s", base, name), "pass --base "+base)
		}
	}
	if creates && bases == nil {
		return append(slices.Clip(args), "--base", base), nil
	}
	return args, nil
}
