package gate

import (
	"iter"
	"slices"

	"git-claw/internal/git"
	"git-claw/internal/layout"
)

// batch is how many commits have their objects read in one go. Two batches fit the cache.
const batch = 32

// read yields commits in order, while the objects of the next ones are fetched.
func (g *Gate) read(nodes []git.Node) iter.Seq2[git.Node, git.Commit] {
	return func(yield func(git.Node, git.Commit) bool) {
		fetched, done := make(chan []git.Node), make(chan struct{})
		defer func() {
			close(done)
			for range fetched {
			}
		}()
		go func() {
			defer close(fetched)
			var last git.Hash
			for chunk := range slices.Chunk(nodes, batch) {
				last = prefetch(g.repo, last, chunk)
				select {
				case fetched <- chunk:
				case <-done:
					return
				}
			}
		}()
		for chunk := range fetched {
			for _, n := range chunk {
				c, err := g.repo.Commit(n.ID)
				if g.note(err); !yield(n, c) {
					return
				}
			}
		}
	}
}

// prefetch reads what changes from one commit to the next, starting from a tree, and returns the last tree.
func prefetch(repo *git.Repo, tree git.Hash, nodes []git.Node) git.Hash {
	ids := make([]git.Hash, len(nodes))
	for i, n := range nodes {
		ids[i] = n.ID
	}
	repo.Prefetch(ids)
	var pairs [][2]git.Hash
	for _, id := range ids {
		c, _ := repo.Commit(id)
		if !tree.IsZero() {
			pairs = append(pairs, [2]git.Hash{tree, c.Tree})
		}
		tree = c.Tree
	}
	repo.PrefetchDiffs(pairs, layout.InRoots, func(path string) bool { return layout.Classify(path).Class != layout.Foreign })
	return tree
}
