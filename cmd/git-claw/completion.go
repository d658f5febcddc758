package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"git-claw/internal/fault"
)

// Each script asks the program for the candidates, so it never goes out of date.
// Git's own completion finds them by these names, for `git claw`.
const (
	bashCompletion = `_git_claw() {
	local at=0
	while ((at < COMP_CWORD)) && [[ ${COMP_WORDS[at]} != *claw ]]; do at=$((at + 1)); done
	COMPREPLY=($(git-claw complete -- "${COMP_WORDS[@]:at+1:COMP_CWORD-at}" 2>/dev/null))
}
complete -o default -F _git_claw git-claw
`
	zshCompletion = `#compdef git-claw
#description an agent's memory, as markdown in git
local -a found=(${(f)"$(git-claw complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
if (($#found)); then compadd -a found; else _files; fi
`
	fishCompletion = `complete -c git-claw -f -a '(git-claw complete -- (commandline -opc)[2..] (commandline -ct | string collect -a) 2>/dev/null)'
`
)

func init() {
	register(&cli.Command{
		Name: "completion", Category: settingUp, Usage: "print a shell's completion script", ArgsUsage: "bash|zsh|fish",
		Description: `  git claw completion bash >~/.local/share/bash-completion/completions/git-claw
  git claw completion zsh >"${fpath[1]}/_git-claw"
  git claw completion fish >~/.config/fish/completions/git-claw.fish`,
		Action: func(c *cli.Context) error {
			script := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[c.Args().First()]
			if script == "" {
				return fault.Usage.New(fmt.Sprintf("unknown shell %q", c.Args().First()), "use bash, zsh or fish")
			}
			return show(c, script, nil, func(out *printer) { out.put(plain, script) })
		},
	})
	register(&cli.Command{
		Name: "complete", Hidden: true, Usage: "what the completion scripts run", ArgsUsage: "WORD...",
		Action: func(c *cli.Context) error {
			found := candidates(c.App, c.Args().Slice())
			return show(c, found, nil, func(out *printer) { out.line(strings.Join(found, "\n")) })
		},
	})
}

// candidates returns the commands or flags that the last word could become.
func candidates(app *cli.App, typed []string) (found []string) {
	choices, flags, last := app.Commands, app.Flags, ""
	if len(typed) > 0 {
		typed, last = typed[:len(typed)-1], typed[len(typed)-1]
	}
	for _, word := range typed {
		if at := slices.IndexFunc(choices, func(c *cli.Command) bool { return c.HasName(word) }); at >= 0 && word != "help" {
			choices, flags = choices[at].Subcommands, choices[at].Flags
		}
	}
	for _, c := range choices {
		if !c.Hidden {
			found = append(found, c.Name)
		}
	}
	for _, f := range flags {
		if visible, ok := f.(cli.VisibleFlag); ok && visible.IsVisible() && strings.HasPrefix(last, "-") {
			found = append(found, dashed(f.Names()[0]))
		}
	}
	return slices.DeleteFunc(found, func(word string) bool { return !strings.HasPrefix(word, last) })
}
