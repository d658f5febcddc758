package worktree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/shell"
)

// A worktree gets hooks of its own through a conditional include in the
// repository's config. The other way, extensions.worktreeConfig, would make
// the whole repository unreadable to some tools.
const (
	includeStart = "gitdir:./worktrees/"
	includeEnd   = "/claw/config"
)

// prePush is given the protected refs, and the repository's own hook.
const prePush = `#!/bin/sh
refs=$(cat)
while read -r _ _ ref _; do
	case $ref in %s)
		echo "git-claw: a task does not push to ${ref#refs/heads/}" >&2
		echo "hint: push this worktree's own branch, and open a pull request" >&2
		exit 3
	esac
done <<END
$refs
END
hook=%s
[ -x "$hook" ] || exit 0
{ [ -z "$refs" ] || printf '%%s\n' "$refs"; } | "$hook" "$@"
`

// guard makes the Home of a new worktree, and refuses its pushes to the protected branches.
func (r *Repo) guard(p Plan, protected []string) (Tree, error) {
	tree, ok := locate(p.Path)
	if !ok {
		return tree, fmt.Errorf("git made no worktree at %s", p.Path)
	}
	hooks := filepath.Join(tree.Home, "hooks")
	if err := os.MkdirAll(hooks, 0o700); err != nil {
		return tree, err
	}
	own := filepath.Join(r.git.Common, "hooks")
	if r.git.Config.Get("core.hookspath") != "" {
		var err error
		if own, err = git.At(p.Path).HooksDir(); err != nil {
			return tree, err
		}
	}
	// A package manager may install these only after the worktree is there.
	names := []string{"pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"}
	entries, _ := os.ReadDir(own)
	for _, e := range entries {
		if !e.IsDir() && !strings.Contains(e.Name(), ".") {
			names = append(names, e.Name())
		}
	}
	files := map[string]string{}
	for _, name := range names {
		files["hooks/"+name] = "#!/bin/sh\nhook=" + shell.Join(filepath.Join(own, name)) + "\n[ ! -x \"$hook\" ] || exec \"$hook\" \"$@\"\n"
	}
	patterns := slices.Clone(protected)
	for i, branch := range patterns {
		patterns[i] = shell.Join(local(branch))
	}
	files["hooks/pre-push"] = fmt.Sprintf(prePush, strings.Join(patterns, "|"), shell.Join(filepath.Join(own, "pre-push")))
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	files["config"] = fmt.Sprintf("[core]\n\thooksPath = \"%s\"\n[push]\n\tautoSetupRemote = true\n[branch \"%s\"]\n\tgh-merge-base = \"%s\"\n",
		quote(hooks), quote(p.Branch), quote(p.Base))
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(tree.Home, name), []byte(content), 0o700); err != nil {
			return tree, err
		}
	}
	name := filepath.Base(filepath.Dir(tree.Home))
	return tree, r.git.EditConfig("includeIf."+includeStart+name+".path", "worktrees/"+name+includeEnd)
}

// dropIncludes removes our includes whose worktree is gone. It needs the lock.
func (r *Repo) dropIncludes() error {
	if err := r.git.ReadConfig(); err != nil {
		return err
	}
	for key := range r.git.Config {
		section, ok := strings.CutSuffix(key, ".path")
		condition, isInclude := strings.CutPrefix(section, "includeif.")
		file := r.git.Config.Get(key)
		if !ok || !isInclude || !strings.HasPrefix(condition, includeStart) || !strings.HasSuffix(file, includeEnd) {
			continue
		}
		if _, err := os.Stat(filepath.Join(r.git.Common, file)); err != nil {
			if err := r.git.EditConfig("--unset-all", key); err != nil {
				return err
			}
		}
	}
	return nil
}
