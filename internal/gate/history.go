package gate

import (
	"slices"

	"git-claw/internal/git"
	"git-claw/internal/policy"
)

// At returns a commit with its state. It judges only commits that it has not seen.
func (g *Gate) At(id git.Hash) (Point, error) {
	p := g.at(id)
	if g.err == nil && !id.IsZero() {
		g.known.tip(id)
	}
	return p, g.failure()
}

func (g *Gate) at(id git.Hash) Point {
	c, err := g.repo.Commit(id)
	if g.note(err); id.IsZero() || g.err != nil {
		return Point{}
	}
	if !g.known.has(id) {
		nodes := []git.Node{{ID: id, Parents: c.Parents}}
		if len(c.Parents) != 1 || !g.known.has(c.Parents[0]) {
			nodes, err = g.repo.Walk(id, g.known.Tips...)
			g.note(err)
		}
		g.fold(nodes, nil, func(c git.Commit, v Verdict) { g.known.add(c.ID, v.State) })
	}
	return g.recall(c)
}

// recall returns the state of a commit that has been judged.
func (g *Gate) recall(c git.Commit) Point {
	if s, ok := g.known.state(c.ID); ok {
		return Point{c, s}
	}
	return Point{c, g.clean(c)}
}

// fold judges commits, parents first. Those of their parents that are not among them must have been judged.
func (g *Gate) fold(nodes []git.Node, extra *policy.Policy, each func(git.Commit, Verdict)) {
	children := map[git.Hash]int{}
	for _, n := range nodes {
		for _, p := range n.Parents {
			children[p]++
		}
	}
	points, vouched := map[git.Hash]Point{}, g.vouchedFor(nodes, extra)
	for n, c := range g.read(nodes) {
		parents := make([]Point, len(n.Parents))
		for k, id := range n.Parents {
			var ok bool
			if parents[k], ok = points[id]; !ok {
				parent, err := g.repo.Commit(id)
				g.note(err)
				parents[k] = g.recall(parent)
			}
			if children[id]--; children[id] == 0 {
				delete(points, id)
			}
		}
		if vouched[n.ID] {
			parents = nil // so it is taken as a baseline is
		}
		v := g.judge(c, parents, extra)
		if g.err != nil {
			return
		}
		points[n.ID] = Point{c, v.State}
		each(c, v)
	}
}

// refold judges the commits that only side has once more, under a further policy.
func (g *Gate) refold(side, other Point, extra *policy.Policy) Point {
	nodes, err := g.repo.Walk(side.ID, other.ID)
	g.note(err)
	g.fold(nodes, extra, func(_ git.Commit, v Verdict) { side.State = v.State })
	return side
}

// Replay judges every commit in the history of tip, trusting nothing that an
// earlier run found. With secrets, it also reports those that commits add.
func Replay(repo *git.Repo, tip git.Hash, secrets bool) (r Report, err error) {
	g := Fresh(repo)
	nodes, err := repo.Walk(tip)
	g.note(err)
	last, err := repo.Commit(tip)
	g.note(err)
	end := g.clean(last)
	g.fold(nodes, nil, func(c git.Commit, v Verdict) {
		g.known.add(c.ID, v.State)
		if r.State = v.State; v.Governed() {
			r.Commits++
		}
		r.Seen = append(r.Seen, v.New...)
		if secrets {
			r.Secrets = append(r.Secrets, g.secretsOf(c, end)...)
		}
	})
	if err = g.failure(); err == nil && r.Governed() {
		g.known.file = memoFile(repo)
		g.known.tip(tip)
		g.Save()
	}
	return r, err
}

// A Report is the outcome of a replay.
type Report struct {
	State               // at the tip
	Commits int         // from the baseline on
	Seen    []Violation // repaired or not
	Secrets []Violation
}

// Repaired returns the violations that are no longer open.
func (r Report) Repaired() []Violation {
	return slices.DeleteFunc(slices.Clone(r.Seen), func(v Violation) bool { return v.in(r.Open) })
}
