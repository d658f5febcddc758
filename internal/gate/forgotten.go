package gate

import (
	"fmt"
	"slices"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/policy"
	"git-claw/internal/text"
)

// ForgottenRule is broken by a history that has a commit which `forget` replaced.
const ForgottenRule Rule = "forgotten"

// A Tombstone names a commit that first held a forgotten text, and where in it
// the text was. So only a clone that still has the text can learn what to erase.
type Tombstone struct {
	Nth      int // which of the workspace's forgotten texts, from 1
	Commit   git.Hash
	Place    int // the commit's message and authors, and then the path and the content of each file that it changes
	From, To int // bytes there
}

func (t Tombstone) String() string {
	return fmt.Sprintf("%d %s %d %d %d", t.Nth, t.Commit, t.Place, t.From, t.To)
}

// Tombstones reads the file that lists them.
func Tombstones(source string) (all []Tombstone) {
	for _, line := range text.Lines(source) {
		var t Tombstone
		var id string
		_, err := fmt.Sscanf(line, "%d %s %d %d %d", &t.Nth, &id, &t.Place, &t.From, &t.To)
		if t.Commit = git.ParseHash(id); err == nil && !t.Commit.IsZero() {
			all = append(all, t)
		}
	}
	return all
}

// Forgotten returns the tombstones that the owner has set up to a commit.
func (g *Gate) Forgotten(at Point) ([]Tombstone, error) {
	return Tombstones(g.text(g.approved(at, layout.ForgottenFile))), g.failure()
}

// Revived returns a violation for each commit in the history of tip that one of the memories has forgotten.
func (g *Gate) Revived(tip git.Hash, memories ...git.Hash) (found []Violation, err error) {
	var buried []git.Hash
	for _, id := range memories {
		for _, t := range Tombstones(g.text(g.approved(g.at(id), layout.ForgottenFile))) {
			buried = append(buried, t.Commit)
		}
	}
	present, err := g.repo.Present(buried...)
	g.note(err)
	for _, id := range present {
		base, err := g.repo.MergeBase(id, tip)
		v := Violation{Commit: id, Path: layout.ForgottenFile, Rule: ForgottenRule, Message: "this commit holds a text that the owner has erased"}
		if g.note(err); base == id && !v.in(found) {
			found = append(found, v)
		}
	}
	return found, g.failure()
}

// Vouched reports whether tip has a commit, new to from, in which an owner by from's policy vouches for a rewritten history.
func (g *Gate) Vouched(from Point, tip git.Hash) (bool, error) {
	return g.vouched(from, tip), g.failure()
}

func (g *Gate) vouched(from Point, tip git.Hash) bool {
	return g.ownerMade(from, Point{Commit: git.Commit{ID: tip}}, func(c git.Commit) bool { return g.forgets(c, from) })
}

// vouchedFor returns those of nodes that lead up to an owner's commit which vouches for
// them. They need no trial, and where there are signers, thousands would fail it.
func (g *Gate) vouchedFor(nodes []git.Node, extra *policy.Policy) map[git.Hash]bool {
	if len(nodes) < 2 {
		return nil
	}
	tip := nodes[len(nodes)-1].ID
	if g.fileAt(tip, layout.ForgottenFile) == g.fileAt(nodes[0].ID, layout.ForgottenFile) {
		return nil
	}
	ids, err := g.repo.Log(git.Query{Tip: tip, Grep: ForgetsTrailer + ": "})
	g.note(err)
	before := map[git.Hash]bool{}
	for _, id := range ids {
		c, err := g.repo.Commit(id)
		if g.note(err); len(c.Parents) == 1 && len(c.Trailers(ForgetsTrailer)) > 0 && g.alwaysOwner(c) && (extra == nil || RankOf(c, extra) == policy.Owning) {
			before[c.Parents[0]] = true
		}
	}
	for _, n := range slices.Backward(nodes) {
		for _, parent := range n.Parents {
			before[parent] = before[parent] || before[n.ID]
		}
	}
	return before
}

// alwaysOwner reports a commit that is the owner's whichever policy in its history is the approved one.
func (g *Gate) alwaysOwner(c git.Commit) bool {
	ids, err := g.repo.Log(git.Query{Tip: c.Parents[0], Paths: []string{layout.PolicyFile}, Full: true})
	g.note(err)
	if _, err := g.parse(g.fileAt(c.Parents[0], layout.PolicyFile)); err != nil {
		return false
	}
	return !slices.ContainsFunc(ids, func(id git.Hash) bool {
		p, err := g.parse(g.fileAt(id, layout.PolicyFile))
		return err == nil && RankOf(c, p) < policy.Owning
	})
}

func (g *Gate) fileAt(commit git.Hash, path string) Version {
	c, err := g.repo.Commit(commit)
	g.note(err)
	return g.stored(c.Tree, path)
}

// Supplant makes what a Fresh gate has judged all that later ones know.
func (g *Gate) Supplant() {
	g.known.file, g.known.changed = memoFile(g.repo), true
	g.Save()
}
