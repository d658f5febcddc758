package gate

import (
	"maps"
	"slices"

	"git-claw/internal/git"
)

// Likeliest returns the names of branches, first those that memory is usually kept on.
func Likeliest(tips map[string]git.Hash, head string) (names []string) {
	for _, name := range append([]string{head, "main", "master"}, slices.Sorted(maps.Keys(tips))...) {
		if !tips[name].IsZero() && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Holds reports whether a commit is part of a workspace's history.
func (g *Gate) Holds(commit git.Hash) bool {
	at, err := g.At(commit)
	return err == nil && at.Governed()
}

// MemoryAmong returns the branch that holds the memory, or "".
func (g *Gate) MemoryAmong(tips map[string]git.Hash) string {
	for _, name := range Likeliest(tips, "") {
		if g.Holds(tips[name]) {
			return name
		}
	}
	return ""
}
