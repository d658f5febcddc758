package gate

import (
	"maps"
	"path"
	"slices"

	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/merge"
	"git-claw/internal/policy"
)

// merge checks a commit that has several governed parents.
func (t *trial) merge(parents []Point) {
	for _, other := range parents[1:] {
		base, err := t.repo.MergeBase(parents[0].ID, other.ID)
		t.note(err)
		sides := [3]Point{t.at(base), parents[0], other}
		switch {
		case base.IsZero() && t.repo.Shallow(): // the clone lacks the history to judge by
			return
		case !sides[0].Governed():
			t.rival(other, "joins a history with a baseline of its own")
			t.ordinary(t.changes(parents[0]))
		case len(parents) == 2:
			t.threeWay(sides)
		}
	}
	if len(parents) > 2 { // an octopus may bring nothing that an ordinary commit could not
		for _, p := range parents {
			t.policies, t.open = append(t.policies, t.policy(p.State)), joinOpen(nil, t.open, p.Open)
		}
		for _, p := range slices.Backward(parents) {
			t.ordinary(t.changes(p))
		}
	}
}

// rival records a merge of two policies of which neither follows from the other.
// Only someone who is the owner under both can repair it.
func (t *trial) rival(other Point, message string) {
	theirs := t.approved(other, layout.PolicyFile)
	t.violate(change{layout.Classify(layout.PolicyFile), theirs, t.current(layout.PolicyFile)}, BaselineRule, message)
}

// joinOpen keeps the violations that neither side has repaired.
func joinOpen(base, ours, theirs []Violation) []Violation {
	open := slices.DeleteFunc(slices.Clone(ours), func(v Violation) bool { return v.in(base) && !v.in(theirs) })
	for _, v := range theirs {
		if !v.in(base) && !v.in(ours) {
			open = append(open, v)
		}
	}
	return open
}

// align holds the side that kept the base's rules to those that the other side
// made since, so that an old branch is no way around a new policy. It returns
// the policies that the merge must meet.
func (g *Gate) align(sides *[3]Point) []*policy.Policy {
	base, ours, theirs := g.policy(sides[0].State), g.policy(sides[1].State), g.policy(sides[2].State)
	switch {
	case ours.SameRules(theirs):
		return []*policy.Policy{ours}
	case theirs.SameRules(base):
		sides[2] = g.refold(sides[2], sides[1], ours)
		return []*policy.Policy{ours}
	case ours.SameRules(base):
		sides[1] = g.refold(sides[1], sides[2], theirs)
		return []*policy.Policy{theirs}
	}
	return []*policy.Policy{ours, theirs}
}

// differing lists the files at which any two of the trees differ or that are
// tainted, and with a file of proposals the other one of its folder.
func (t *trial) differing(sides [3]Point, trees ...git.Hash) []layout.File {
	paths := map[string]bool{}
	for _, tree := range trees[1:] {
		diff, err := t.repo.Diff(trees[0], tree, t.enters)
		t.note(err)
		for _, d := range diff {
			paths[d.Path] = true
		}
	}
	for _, side := range sides[1:] {
		for p := range side.Approved {
			paths[p] = true
		}
	}
	for _, p := range slices.Collect(maps.Keys(paths)) {
		if layout.Classify(p).Class == layout.Proposals {
			paths[path.Dir(p)+"/"+layout.ProposalsFile], paths[path.Dir(p)+"/"+layout.ArchiveFile] = true, true
		}
	}
	var files []layout.File
	for _, p := range slices.Sorted(maps.Keys(paths)) {
		files = append(files, layout.Classify(p))
	}
	return files
}

// A joining is the merge that the approved versions of guarded files call for.
type joining struct {
	merge.Result
	versions map[string][3]Version
	texts    [3]merge.Files
}

// oneSided returns the version that stands if at most one side changed a file.
func oneSided(v [3]Version) (Version, bool) {
	if v[1].Entry == v[0].Entry {
		return v[2], true
	}
	return v[1], v[2].Entry == v[0].Entry || v[2].Entry == v[1].Entry
}

func (t *trial) join(sides [3]Point, files []layout.File) joining {
	j := joining{versions: map[string][3]Version{}, texts: [3]merge.Files{{}, {}, {}}}
	for _, f := range files {
		var versions [3]Version
		for i, side := range sides {
			versions[i] = t.approved(side, f.Path)
		}
		if !t.guarded(change{File: f}) && !layout.HoldsGuarded(f.Path) {
			continue
		}
		j.versions[f.Path] = versions
		for i, v := range versions {
			j.texts[i][f.Path] = t.text(v)
		}
	}
	j.Result = merge.Guarded(j.texts[0], j.texts[1], j.texts[2])
	return j
}

// version returns what a merged text is as a version: one that a side has, if it can be.
func (j joining) version(file string, merged merge.Files) Version {
	versions := j.versions[file]
	if v, ok := oneSided(versions); ok && merged[file] == j.texts[slices.Index(versions[:], v)][file] {
		return v
	}
	return Unstored(merged[file])
}

func (t *trial) threeWay(sides [3]Point) {
	aligned := t.align(&sides)
	t.policies = append(aligned, t.policies[1:]...)
	if len(aligned) > 1 && !t.may(policy.Owning) {
		t.rival(sides[2], "both sides changed the rules, so the owner must make the merge")
	}
	t.open, t.taint = joinOpen(sides[0].Open, sides[1].Open, sides[2].Open), nil
	files := t.differing(sides, t.commit.Tree, sides[1].Tree, sides[2].Tree)
	t.checkMergedLogs(sides, slices.DeleteFunc(slices.Clone(files), func(f layout.File) bool { return !IsLog(f) }))

	j := t.join(sides, files)
	before := t.found
	t.checkJoin(j, j.Plain, sides)
	if len(t.taint) > 0 && !maps.Equal(j.Plain, j.Settled) {
		t.found, t.taint = before, nil
		t.checkJoin(j, j.Settled, sides)
	}
}

// checkJoin compares the commit's guarded files with one form of their merge.
func (t *trial) checkJoin(j joining, merged merge.Files, sides [3]Point) {
	var changes []change
	for _, file := range slices.Sorted(maps.Keys(j.versions)) {
		c := change{layout.Classify(file), j.version(file, merged), t.current(file)}
		carried := slices.ContainsFunc(t.open, func(v Violation) bool { return v.Path == file && v.Rule != LogRule }) &&
			(c.new == t.stored(sides[1].Tree, file) || c.new == t.stored(sides[2].Tree, file))
		if c.Path == layout.PolicyFile {
			if _, err := t.parse(c.old); err != nil { // the two edits do not add up to a policy
				c.old = j.versions[file][1]
			}
		}
		switch {
		case t.unchanged(c) || !t.guarded(c):
		case carried:
			t.stain(file, c.old)
		case t.wellFormed(c):
			changes = append(changes, c)
		}
	}
	for _, files := range byFolder(changes) {
		if accepted, problem := t.compareProposals(files); problem != "" {
			t.violateAll(files, MergeRule, problem)
		} else if len(accepted) > 0 {
			t.violateAll(files, MergeRule, "neither side accepted "+accepted[0].ID)
		}
	}
	for _, c := range changes {
		_, exact := oneSided(j.versions[c.Path])
		switch {
		case c.Class == layout.Proposals:
		case !exact && merged[c.Path] == j.Plain[c.Path] && j.permits(c.Path, t.text(c.new)):
		case c.Class == layout.Curated && t.saysNothingNew(c):
		case c.Class != layout.Curated && (t.anyoneMay(c) || t.may(t.rankFor(c.File))):
		default:
			t.violate(c, MergeRule, "adds a line that neither side has, or drops one that neither dropped")
		}
	}
}

// permits reports whether a text has just the lines of a merge, in any order.
func (j joining) permits(file, merged string) bool {
	counts, have := merge.Count(j.texts[0][file], j.texts[1][file], j.texts[2][file]), merge.Count(merged, "", "")
	for _, lines := range [2]merge.Counts{counts, have} {
		for line := range lines {
			if least, most := counts.Range(line); have[line][0] < least || have[line][0] > most {
				return false
			}
		}
	}
	return true
}

// Merged returns what a merge of two commits must hold at the guarded paths
// where they differ, and how many clashes that settles. It starts from
// approved text, so it holds nothing that a violation put in.
func (g *Gate) Merged(base, ours, theirs Point) (files map[string]Version, clashes int, err error) {
	sides := [3]Point{base, ours, theirs}
	t := g.trial(git.Commit{}, ours, nil)
	t.policies = g.align(&sides)
	j := t.join(sides, t.differing(sides, ours.Tree, theirs.Tree))
	files = map[string]Version{}
	for file := range j.Settled {
		files[file] = j.version(file, j.Settled)
	}
	return files, j.Clashes, g.failure()
}
