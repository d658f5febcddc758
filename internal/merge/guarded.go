package merge

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A Result is a merge of guarded files, in two forms.
type Result struct {
	// Plain keeps what both sides did, even where they contradict each other.
	Plain Files
	// Settled lets one accept stand in each clash, and brings the other side
	// back as a pending proposal. Where both changed one fact, theirs stands.
	Settled Files
	Clashes int
}

// Guarded merges proposals and the files that they change. Each side must have
// the same paths, among them both files of any folder's proposals.
func Guarded(base, ours, theirs Files) Result {
	r := Result{Plain: Files{}}
	folders := map[string][3]Files{}
	for file := range base {
		if layout.Classify(file).Class != layout.Proposals {
			r.Plain[file] = File(file, base[file], ours[file], theirs[file])
			continue
		}
		sides, ok := folders[path.Dir(file)]
		if !ok {
			sides = [3]Files{{}, {}, {}}
			folders[path.Dir(file)] = sides
		}
		sides[0][file], sides[1][file], sides[2][file] = base[file], ours[file], theirs[file]
	}
	ledgers := map[string]*ledgerMerge{}
	accepted, shared := map[string][]proposal.Proposal{}, map[string][]proposal.Proposal{}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		m := mergeLedgers(folders[dir][0], folders[dir][1], folders[dir][2])
		ledgers[dir] = m
		maps.Copy(r.Plain, m.files())
		for _, p := range m.accepted {
			accepted[p.Target()] = append(accepted[p.Target()], p)
		}
		for _, p := range m.shared {
			shared[p.Target()] = append(shared[p.Target()], p)
		}
	}
	r.Settled = maps.Clone(r.Plain)
	for _, file := range slices.Sorted(maps.Keys(base)) {
		// A fact that both accepted, and one has replaced since, looks by line like the other's addition.
		if shared[file] == nil && (accepted[file] == nil || theirs[file] == base[file]) {
			continue
		}
		replayed, losers := replay(theirs[file], accepted[file])
		if len(losers) == 0 && shared[file] == nil {
			continue
		}
		// What our side changed by other means than these proposals stays.
		explained, _ := replay(ancestor(base[file], ours[file], theirs[file]), append(shared[file], accepted[file]...))
		r.Settled[file] = File(file, explained, ours[file], replayed)
		for _, p := range losers {
			ledgers[path.Dir(p.File)].reopen(p, r.Settled[file])
		}
		r.Clashes += len(losers)
	}
	for dir, m := range ledgers {
		for _, p := range m.disputed {
			accept, _ := m.items[p.ID].Parse()
			undo := accept.Undo()
			if source, differs := r.Settled[accept.Target()]; accept.Status != proposal.Accepted || differs && proposal.NewDraft(source).Apply(undo) != nil {
				continue // something else has taken it back
			}
			undo.ProposedBy, undo.CreatedAt = p.DecidedBy, p.DecidedAt
			undo.Rationale = p.ID + " was accepted on one machine and rejected on another. " + p.Reason
			m.file(undo, dir, p.ID)
		}
		if r.Clashes += len(m.disputed); r.Clashes > 0 {
			maps.Copy(r.Settled, m.files())
		}
	}
	return r
}

// replay applies proposals in the order of their verdicts, and returns those that no longer fit.
func replay(source string, accepted []proposal.Proposal) (string, []proposal.Proposal) {
	left := slices.Clone(accepted)
	slices.SortStableFunc(left, func(a, b proposal.Proposal) int { return cmp.Compare(a.DecidedAt, b.DecidedAt) })
	draft := proposal.NewDraft(source)
	for before := len(left) + 1; len(left) < before; { // clocks can be wrong, and one may build on another
		before = len(left)
		var failed []proposal.Proposal
		for _, p := range left {
			if draft.Apply(p) != nil {
				failed = append(failed, p)
			}
		}
		left = failed
	}
	return draft.String(), left
}

// reopen takes back the accept of p, and files it again against what now stands in its place.
func (m *ledgerMerge) reopen(p proposal.Proposal, memory string) {
	it := m.items[p.ID]
	stale, err := it.Parse()
	if err != nil {
		return
	}
	stale.Status, stale.Reason = proposal.Stale, "another machine changed the same fact"
	it.Raw = it.With(stale)
	m.put(it)

	draft := proposal.NewDraft(memory)
	if p.Patch != nil {
		_, added := p.Lines()
		p.Patch = appending(memory, added)
	} else {
		var standing []string
		for _, old := range p.Replaces {
			standing = append(standing, m.successor(old, draft))
		}
		standing = append(standing, draft.Holder(p.Key))
		p.Replaces = nil
		for _, entry := range standing {
			if entry != "" && !slices.Contains(p.Replaces, entry) {
				p.Replaces = append(p.Replaces, entry)
			}
		}
	}
	if p.Removes && p.Replaces == nil || len(p.Patch) == 1 {
		return // it only removed what is gone
	}
	p.Rationale = "Accepted as " + p.ID + " on one machine, while another changed the same fact."
	m.file(p, path.Dir(it.File), p.ID)
}

// appending returns the patch that adds lines to the end of source.
func appending(source string, lines []string) []string {
	patch := []string{fmt.Sprintf("@@ -%d,0 @@", len(text.Lines(source))+1)}
	for _, line := range lines {
		patch = append(patch, "+"+line)
	}
	return patch
}

// successor follows accepted replacements from an entry to the one that memory has now, or "".
func (m *ledgerMerge) successor(entry string, memory *proposal.Draft) string {
	next := map[string]string{}
	for _, id := range m.order {
		if p, err := m.items[id].Parse(); err == nil && p.Status == proposal.Accepted {
			for _, old := range p.Replaces {
				if !memory.Has(next[old]) {
					next[old] = p.Entry()
				}
			}
		}
	}
	for range len(next) + 1 {
		if memory.Has(entry) {
			return entry
		}
		entry = next[entry]
	}
	return ""
}
