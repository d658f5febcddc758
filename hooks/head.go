package hooks

import (
	"io"
	"maps"
	"strings"

	"git-claw/internal/gate"
	"git-claw/internal/git"
)

// receiveAll judges a push.
func receiveAll(repo *git.Repo, g *gate.Gate, input io.Reader) error {
	pushed := map[string]git.Hash{}
	err := eachUpdate(input, func(u update) error {
		pushed[strings.TrimPrefix(u.ref, "refs/heads/")] = u.new
		return receive(repo, g, u)
	})
	if err == nil {
		_ = MendHead(repo, g, pushed) // `init` in a clone finds the memory without it
	}
	return err
}

// MendHead points a bare repository's HEAD at the memory if it names no branch,
// since a clone would be empty. It counts the branches that are being pushed.
func MendHead(repo *git.Repo, g *gate.Gate, pushed map[string]git.Hash) error {
	head, err := repo.Head()
	if err != nil || !head.IsZero() || !pushed[strings.TrimPrefix(repo.Branch(), "refs/heads/")].IsZero() {
		return err
	}
	tips, err := repo.Tips("refs/heads/")
	maps.Copy(tips, pushed)
	if name := g.MemoryAmong(tips); err == nil && name != "" {
		return repo.PointHead(name)
	}
	return err
}
