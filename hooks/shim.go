package hooks

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"git-claw/internal/shell"
)

// mark is how a hook is known to be ours. No other file is ever replaced or removed.
const mark = "# Installed by git-claw."

const head = "#!/bin/sh\n" + mark + " `git claw init --remove-hooks` takes it out.\n"

// forwarded are the hooks that only pass a call on. Left out are those whose
// mere presence changes what git does.
var forwarded = strings.Fields(`applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit
	prepare-commit-msg commit-msg post-commit pre-rebase post-checkout post-merge pre-push pre-receive update
	post-receive post-update reference-transaction pre-auto-gc post-rewrite sendemail-validate`)

func quote(s string) string { return shell.Join(filepath.ToSlash(s)) }

// A previous hook is the shell words for its file, and for the command that runs it.
type previous struct{ file, command string }

// inFolder is a hook in a folder as core.hooksPath spells it.
func inFolder(dir, name string) previous {
	file := quote(dir + "/" + name)
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		file = "~/" + quote(rest+"/"+name)
	}
	return previous{file, file}
}

// besideShim is the hook that the shim displaced. A shell script is run under
// its old name, from which many tell which hook they are.
func besideShim(file string) previous {
	p := previous{`"$0` + chained + `"`, `"$0` + chained + `"`}
	data, _ := os.ReadFile(file)
	line, _, _ := strings.Cut(string(data), "\n")
	if words := strings.Fields(strings.TrimPrefix(line, "#!")); strings.HasPrefix(line, "#!") && len(words) > 0 {
		if name := path.Base(words[len(words)-1]); (name == "sh" || name == "bash") && !strings.Contains(string(data), "BASH_SOURCE") {
			p.command = name + ` -c '. "$0` + chained + `"' "$0"`
		}
	}
	return p
}

func forwarder(dir, name string) string {
	p := inFolder(dir, name)
	return head + "[ ! -x " + p.file + " ] || exec " + p.command + " \"$@\"\n"
}

// shim returns the script of a hook. It leaves before starting the program
// wherever it can, since git calls some hooks many times for one command.
func shim(name, binary string, p previous) string {
	var script strings.Builder
	script.WriteString(head)
	input := ""
	if name == "reference-transaction" || name == "pre-receive" {
		input = " <<END\n${refs%?}\nEND"
		script.WriteString(`refs= branches=
while read -r old new ref; do
	refs="$refs$old $new $ref
"
	case $ref in refs/heads/*) [ "$old" = "$new" ] || branches=1 ;; esac
done
`)
	}
	script.WriteString("before() {\n\t" + p.command + ` "$@"` + input + "\n}\n[ ! -x " + p.file + ` ] || before "$@" || exit` + "\n")
	switch name {
	case "reference-transaction":
		script.WriteString(`[ "$1" = prepared ] && [ "$branches" ] || exit 0` + "\n")
	case "pre-commit":
		// Paths that the policy adds are left to reference-transaction.
		script.WriteString("git diff-index --cached --quiet HEAD -- ':(icase,glob)*.md' ':(icase).claw' ':(icase)memory' ':(icase)skills' 2>/dev/null && exit 0\n")
	case "commit-msg":
		script.WriteString(`while read -r line; do case $line in Claw-Role:*) exit 0 ;; esac; done <"$1"` + "\n")
	}
	script.WriteString(`claw=git-claw
command -v git-claw >/dev/null || claw=` + quote(binary) + `
if ! command -v "$claw" >/dev/null; then
	echo "git-claw guards this repository, but is not on PATH and no longer at $claw" >&2
	echo "hint: install git-claw again; to give up the gate instead, delete the hooks that name it in ${0%/*}" >&2
	exit 1
fi
exec "$claw" hook ` + name + ` "$@"` + input + "\n")
	return script.String()
}
