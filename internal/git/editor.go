package git

import "strings"

// Editor returns the shell command with which git would edit a commit's message.
func (r *Repo) Editor() (string, error) {
	out, err := r.run("var", "GIT_EDITOR")
	return strings.TrimSpace(out), err
}
