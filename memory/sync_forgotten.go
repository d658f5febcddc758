package memory

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"git-claw/internal/disk"
	"git-claw/internal/erase"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
)

// replacedCache pairs what remotes were last seen at with what an erasure made of
// it, so that a remote which has not moved since need not send the text again.
const replacedCache = "replaced"

func (e *erasing) noteReplaced() {
	noted, _ := os.ReadFile(e.w.CachePath(replacedCache))
	for i, a := range e.anchors {
		if old := e.before[i].Commit; a.Commit != old && strings.HasPrefix(a.Name, "refs/remotes/") {
			noted = fmt.Appendln([]byte(strings.ReplaceAll(string(noted), " "+old.String(), " "+a.Commit.String())), old, a.Commit)
		}
	}
	_ = disk.Cache(e.w.CachePath(replacedCache), noted)
}

// replacement returns what an erasure has made of a remote's tip, or the tip itself.
func (w *Workspace) replacement(tip git.Hash) git.Hash {
	noted, _ := os.ReadFile(w.CachePath(replacedCache))
	if _, rest, ok := strings.Cut(string(noted), tip.String()+" "); ok {
		id, _, _ := strings.Cut(rest, "\n")
		if image, _ := w.repo.Present(git.ParseHash(id)); len(image) > 0 {
			return image[0]
		}
	}
	return tip
}

// catchUp repeats the owner's erasures wherever this repository still has their
// text: in its own history, or in what it fetched. It returns nil if that is nowhere.
func (v *View) catchUp(theirs git.Hash, name string) (*erasing, error) {
	judge := gate.Fresh(v.w.repo)
	tombstones, err := v.tombstones(judge, theirs, name)
	if err != nil || tombstones == nil {
		return nil, err
	}
	e, err := v.erasing(theirs)
	if err != nil {
		return nil, err
	}
	e.judge = judge
	for len(tombstones) > 0 && err == nil {
		n := 1
		for n < len(tombstones) && tombstones[n].Nth == tombstones[0].Nth {
			n++
		}
		err, tombstones = e.repeat(tombstones[:n]), tombstones[n:]
	}
	if err != nil {
		e.close()
		return nil, err
	}
	return e, nil
}

func (w *Workspace) unburied(tombstones []gate.Tombstone) ([]git.Hash, error) {
	var ids []git.Hash
	for _, t := range tombstones {
		ids = append(ids, t.Commit)
	}
	return w.repo.Present(ids...)
}

// tombstones returns those of the side that has forgotten more, if the repository has any of their commits.
func (v *View) tombstones(judge *gate.Gate, theirs git.Hash, name string) ([]gate.Tombstone, error) {
	ours, oursErr := v.gate.Forgotten(v.at)
	c, commitErr := v.w.repo.Commit(theirs)
	source, err := v.textAt(c, layout.ForgottenFile)
	if err = cmp.Or(oursErr, commitErr, err); err != nil {
		return nil, err
	}
	within := func(all, some []gate.Tombstone) bool {
		return !slices.ContainsFunc(some, func(t gate.Tombstone) bool { return !slices.Contains(all, t) })
	}
	all := ours
	if !within(ours, gate.Tombstones(source)) {
		at, atErr := judge.At(theirs)
		approved, err := judge.Forgotten(at)
		vouched, vouchErr := v.gate.Vouched(v.at, theirs)
		switch err = cmp.Or(atErr, err, vouchErr); {
		case err != nil:
			return nil, err
		case within(ours, approved):
		case !within(approved, ours):
			return nil, fault.Failed.New("this clone and "+name+" have each forgotten a text, and neither can tell what the other erased",
				"clone the remote again, repeat this clone's `git claw forget` there, and copy over the logs that were never synced")
		case !vouched:
			return nil, fault.Refused.New(name+" has a rewritten history that no owner known to this clone vouches for", "ask the owner; if it is right, clone the remote again")
		default:
			all = approved
		}
	}
	if present, err := v.w.unburied(all); len(present) == 0 {
		return nil, err
	}
	return all, nil
}

// repeat reads one forgotten text from the commits that first had it, and erases it from the histories that have those.
func (e *erasing) repeat(tombstones []gate.Tombstone) error {
	present, err := e.w.unburied(tombstones)
	if err != nil || len(present) == 0 {
		return err
	}
	t := tombstones[slices.IndexFunc(tombstones, func(t gate.Tombstone) bool { return t.Commit == present[0] })]
	c, err := e.w.repo.Commit(t.Commit)
	if err != nil {
		return err
	}
	steps, err := e.w.repo.Steps([]git.Node{{ID: c.ID, Parents: c.Parents}})
	if err != nil {
		return err
	}
	path, raw, err := e.w.place(steps[0], t.Place)
	eraser, textErr := erase.New(erase.At(path, erase.Plain(raw), erase.Span{From: t.From, To: t.To}), t.Nth)
	if err = cmp.Or(err, textErr); err != nil {
		return fault.Failed.Wrap(fmt.Errorf("%s names no text in commit %s: %w", layout.ForgottenFile, git.Short(t.Commit), err), "the owner restores that file as `git claw forget` wrote it")
	}
	nodes, err := e.w.repo.History(e.tips())
	if err != nil {
		return err
	}
	s, err := e.scan(eraser, onlyIn(nodes, e.tips(), present))
	if err == nil {
		_, err = e.rewrite(s)
	}
	return err
}

// onlyIn returns the commits that only those tips have whose history has one of
// roots. In the others, the text is either erased or was written anew since.
func onlyIn(nodes []git.Node, tips, roots []git.Hash) []git.Node {
	stale, clean := map[git.Hash]bool{}, map[git.Hash]bool{}
	for _, n := range nodes {
		stale[n.ID] = slices.Contains(roots, n.ID) || slices.ContainsFunc(n.Parents, func(id git.Hash) bool { return stale[id] })
	}
	for _, tip := range tips {
		clean[tip] = !stale[tip]
	}
	for _, n := range slices.Backward(nodes) {
		for _, parent := range n.Parents {
			clean[parent] = clean[parent] || clean[n.ID]
		}
	}
	return slices.DeleteFunc(nodes, func(n git.Node) bool { return clean[n.ID] })
}
