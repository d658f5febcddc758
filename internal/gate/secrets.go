package gate

import (
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/secret"
)

// NewSecrets returns the secrets in a text that are neither allowed nor in any of the old texts.
func NewSecrets(new string, allowed []string, old ...string) []secret.Finding {
	if slices.ContainsFunc(old, func(o string) bool {
		// The end of the old text is read again, since it can say what the new lines are.
		rest := new[strings.LastIndex(new[:max(0, min(len(o), len(new))-4096)], "\n")+1:]
		return len(rest) < len(new) && strings.HasPrefix(new, o) && secret.Find(rest, allowed...) == nil
	}) {
		return nil
	}
	return slices.DeleteFunc(secret.Find(new, allowed...), func(f secret.Finding) bool {
		line := new[strings.LastIndex(new[:f.Start], "\n")+1 : f.End]
		return slices.ContainsFunc(old, func(o string) bool { return strings.Contains(o, line) })
	})
}

// DescribeSecret says where a secret is, without a word of it.
func DescribeSecret(f secret.Finding) string {
	return fmt.Sprintf("line %d holds a secret (%s, ID %s)", f.Line, f.Rule, f.ID)
}

// Secrets returns the secrets that a commit, or a draft, adds to the workspace's own files.
func (g *Gate) Secrets(c git.Commit) ([]Violation, error) {
	s := g.clean(c)
	if !s.Governed() {
		return nil, g.failure()
	}
	found := g.secretsOf(c, s)
	return found, g.failure()
}

// SecretsSince returns the secrets that the commits of tip add, from the baseline on, other than those of known.
func (g *Gate) SecretsSince(tip git.Hash, known ...git.Hash) (found []Violation, err error) {
	end := g.at(tip)
	if !end.Governed() {
		return nil, g.failure()
	}
	nodes, err := g.repo.Walk(tip, known...)
	g.note(err)
	for _, c := range g.read(nodes) {
		if g.recall(c).Governed() {
			// What the owner has allowed since is allowed throughout.
			found = append(found, g.secretsOf(c, end.State)...)
		}
	}
	return found, g.failure()
}

func (g *Gate) secretsOf(c git.Commit, s State) (found []Violation) {
	var allowed []string
	if s.Governed() {
		allowed = g.policy(s).AllowSecrets
	}
	trees := []git.Hash{{}}
	for i, id := range c.Parents {
		if parent, err := g.repo.Commit(id); err == nil { // a shallow clone lacks some
			trees = append(trees[:min(i, len(trees))], parent.Tree)
		}
	}
	diff, err := g.repo.Diff(trees[0], c.Tree, layout.InRoots)
	g.note(err)
	for _, d := range diff {
		if !d.New.IsFile() || layout.Classify(d.Path).Class == layout.Foreign {
			continue
		}
		now := g.text(Version{Entry: d.New})
		old := []string{g.text(Version{Entry: d.Old})}
		if NewSecrets(now, allowed, old...) == nil {
			continue
		}
		// A line that was committed before is not new when it is merged, moved or put back.
		for _, tree := range trees[1:] {
			old = append(old, g.text(g.stored(tree, d.Path)))
		}
		for _, other := range diff {
			old = append(old, g.text(Version{Entry: other.Old}))
		}
		if !trees[0].IsZero() {
			for _, v := range g.at(c.Parents[0]).Open {
				old = append(old, g.text(v.Was))
			}
		}
		for _, f := range NewSecrets(now, allowed, old...) {
			found = append(found, Violation{Commit: c.ID, Path: d.Path, Rule: SecretRule, Message: DescribeSecret(f)})
		}
	}
	return found
}
