package memory

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/merge"
	"git-claw/internal/policy"
	"git-claw/internal/proposal"
	"git-claw/internal/record"
	"git-claw/internal/text"
)

// merging builds, from objects alone, the commits that join the view's with a remote's.
type merging struct {
	*View
	name string // of the remote's branch
	join bool   // the caller allows another baseline

	joined  bool         // there was one
	ceded   []git.Change // the guarded files in which theirs then took the place of ours
	filed   []Proposal
	notices []string
}

// isProse reports the files that merge by line, entry or field, and so never conflict.
func isProse(path string) bool {
	return path == layout.PolicyFile || layout.Classify(path).Class != layout.Foreign && strings.HasSuffix(strings.ToLower(path), ".md")
}

func mergeText(path, base, ours, theirs string) string {
	if layout.Classify(path).Class == layout.Record {
		return record.Merge(base, ours, theirs)
	}
	return merge.File(path, base, ours, theirs)
}

// commit makes the merge commit. What it cannot keep lawful, such as an edit
// from a machine that has no policy yet, is left for mend.
func (m *merging) commit(baseID, theirsID git.Hash) (git.Hash, error) {
	base, baseErr := m.gate.At(baseID)
	theirs, err := m.gate.At(theirsID)
	if m.joined = !base.Governed() && theirs.Governed(); m.joined || baseID.IsZero() {
		err = cmp.Or(err, m.mayJoin())
	}
	if err = cmp.Or(err, baseErr); err != nil {
		return git.Hash{}, err
	}
	draft := git.Commit{Parents: []git.Hash{m.at.ID, theirs.ID}, Author: string(m.w.Role), When: m.Now()}
	role, settled := m.w.Role, map[string]git.Entry{}
	switch {
	case m.joined: // the memory that others already share stands
		draft.Parents = []git.Hash{theirs.ID, m.at.ID}
		settled, err = m.cede(theirs)
	case theirs.Governed():
		settled, err = m.settle(base, theirs)
	default:
		role = policy.Agent // nobody has reviewed what they did to guarded files
	}
	if err == nil {
		draft.Tree, err = m.tree(base, theirs, settled)
	}
	if err != nil {
		return git.Hash{}, err
	}
	draft.Message = "Merge " + m.name + "\n\n" + gate.RoleTrailer + ": " + string(role) + "\n"
	verdict, err := m.gate.Judge(draft)
	switch {
	case err != nil:
		return git.Hash{}, err
	case len(verdict.New) == 0:
		return m.seal(draft)
	case !m.joined && slices.ContainsFunc(verdict.New, func(v gate.Violation) bool { return v.Rule == gate.BaselineRule }):
		return git.Hash{}, m.w.refuse(policy.Owning, "merge two changes to the rules in "+layout.PolicyFile)
	}
	return m.w.repo.WriteCommit(draft, "")
}

// settle returns the guarded files as the gate wants them merged.
func (m *merging) settle(base, theirs gate.Point) (map[string]git.Entry, error) {
	versions, clashes, err := m.gate.Merged(base, m.at, theirs)
	if err != nil {
		return nil, err
	}
	entries := map[string]git.Entry{}
	for _, path := range slices.Sorted(maps.Keys(versions)) {
		v := versions[path]
		if v.Text == "" && v != gate.Unstored("") {
			entries[path] = v.Entry
			continue
		}
		if _, err := policy.Parse(v.Text); path == layout.PolicyFile && err != nil {
			return nil, fault.Failed.New("this clone and "+m.name+" changed the same setting in "+path,
				"take theirs with `git checkout "+m.name+" -- "+path+"`, run `git claw save --accept` as the owner, and sync again")
		}
		if isProse(path) {
			if entries[path], err = m.rewritten(path, v.Text); err != nil {
				return nil, err
			}
		}
		if clashes > 0 && layout.Classify(path).Class == layout.Proposals {
			m.filed = append(m.filed, m.reopened(path, v.Text, theirs)...)
		}
	}
	if clashes > 0 {
		m.notices = append(m.notices, fmt.Sprintf("%s clashed with %s; one accept stands in each case, and the other side is back for review", text.Count(clashes, "verdict"), m.name))
	}
	return entries, nil
}

// reopened returns the proposals in a merged file that neither side had.
func (m *merging) reopened(path, merged string, theirs gate.Point) []Proposal {
	known := map[string]proposal.Item{}
	for _, side := range []gate.Point{m.at, theirs} {
		e, _ := m.w.repo.Lookup(side.Tree, path)
		source, _ := m.w.repo.Text(e.ID)
		indexItems(known, path, source)
	}
	all, _ := proposal.Parse(path, merged)
	return m.Present(slices.DeleteFunc(all, func(p Proposal) bool { return p.Status != proposal.Pending || known[p.ID].Raw != "" }))
}

// cede returns their version of each guarded file that differs, and notes which of ours gave way.
func (m *merging) cede(theirs gate.Point) (map[string]git.Entry, error) {
	rules, policyErr := m.gate.Policy(theirs.State)
	changes, err := m.w.repo.Diff(m.at.Tree, theirs.Tree, git.Everywhere)
	if err = cmp.Or(err, policyErr); err != nil {
		return nil, err
	}
	entries := map[string]git.Entry{}
	for _, c := range changes {
		if f := layout.Classify(c.Path); gate.Guarded(rules, f) && (c.New.Exists() || f.Class != layout.Skill) {
			if entries[c.Path] = c.New; c.Old.IsFile() {
				m.ceded = append(m.ceded, c)
			}
		}
	}
	return entries, nil
}

// rewritten stores a text in the encoding and line ends that our version of its file has.
func (m *merging) rewritten(path, source string) (git.Entry, error) {
	e, err := m.stored(path)
	var raw []byte
	if err == nil && e.IsFile() {
		raw, err = m.w.repo.Read(e.ID)
	}
	if err != nil {
		return e, err
	}
	id, err := m.w.repo.WriteBlob(text.Rewrite(raw, source))
	return git.Entry{Mode: git.Regular, ID: id}, err
}

// tree stores the merged tree: the settled files, prose merged by its own rules, and the rest as git merges it.
func (m *merging) tree(base, theirs gate.Point, settled map[string]git.Entry) (git.Hash, error) {
	repo := m.w.repo
	ourChanges, oursErr := repo.Diff(base.Tree, m.at.Tree, git.Everywhere)
	theirChanges, err := repo.Diff(base.Tree, theirs.Tree, git.Everywhere)
	if err = cmp.Or(err, oursErr); err != nil {
		return git.Hash{}, err
	}
	ours, code := map[string]git.Entry{}, [2]bool{}
	for _, c := range ourChanges {
		ours[c.Path], code[0] = c.New, code[0] || !isProse(c.Path)
	}
	entries := maps.Clone(settled)
	for _, c := range theirChanges {
		_, done := settled[c.Path]
		mine, changed := ours[c.Path]
		switch code[1] = code[1] || !isProse(c.Path); {
		case done:
		case !changed || mine == c.New:
			entries[c.Path] = c.New
		case isProse(c.Path):
			if entries[c.Path], err = m.prose(c, mine); err != nil {
				return git.Hash{}, err
			}
		}
	}
	if code[0] && code[1] {
		if err := m.code(theirs, entries, settled); err != nil {
			return git.Hash{}, err
		}
	}
	maps.DeleteFunc(entries, func(path string, e git.Entry) bool {
		now, _ := m.stored(path)
		return now == e || now.IsDir() && !e.Exists()
	})
	return repo.EditTree(m.at.Tree, entries)
}

// prose merges a file that both sides changed.
func (m *merging) prose(theirs git.Change, ours git.Entry) (git.Entry, error) {
	var texts [3]string
	for i, e := range [3]git.Entry{theirs.Old, ours, theirs.New} {
		var err error
		if e.IsFile() {
			if texts[i], err = m.w.repo.Text(e.ID); err != nil {
				return e, fmt.Errorf("%s: %w", theirs.Path, err)
			}
		}
	}
	merged := mergeText(theirs.Path, texts[0], texts[1], texts[2])
	if text.Blank(merged) && (!ours.Exists() || !theirs.New.Exists()) {
		return git.Entry{}, nil
	}
	return m.rewritten(theirs.Path, merged)
}

// code replaces the entries that are neither prose nor settled with git's merge of them, which follows renames.
func (m *merging) code(theirs gate.Point, entries, settled map[string]git.Entry) error {
	taken := func(path string) bool {
		_, done := settled[path]
		return done || isProse(path)
	}
	tree, conflicts, err := m.w.repo.MergeTrees(m.at.ID, theirs.ID)
	if conflicts = slices.DeleteFunc(conflicts, taken); err == nil && len(conflicts) > 0 {
		return fault.Failed.New(fmt.Sprintf("this clone and %s changed the same lines of %s, so nothing was merged", m.name, text.List(conflicts, 5)),
			"these are no notes, so git-claw does not guess: run `git merge "+m.name+"`, resolve them, commit, and sync again")
	}
	if err != nil {
		return err
	}
	changes, err := m.w.repo.Diff(m.at.Tree, tree, git.Everywhere)
	maps.DeleteFunc(entries, func(path string, _ git.Entry) bool { return !taken(path) })
	for _, c := range changes {
		if !taken(c.Path) {
			entries[c.Path] = c.New
		}
	}
	return err
}
