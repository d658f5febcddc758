package merge

import (
	"maps"
	"path"
	"slices"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// Files holds decoded text by path. A missing file is "".
type Files map[string]string

// A ledger is the proposals of one folder, archived or not.
type ledger struct {
	order []string
	items map[string]proposal.Item
}

func readLedger(files Files) ledger {
	l := ledger{items: map[string]proposal.Item{}}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		for _, it := range proposal.Scan(file, files[file]) {
			if _, taken := l.items[it.ID]; !taken {
				l.put(it)
			}
		}
	}
	return l
}

func (l *ledger) put(it proposal.Item) {
	if _, known := l.items[it.ID]; !known {
		l.order = append(l.order, it.ID)
	}
	l.items[it.ID] = it
}

// file adds p as a pending proposal, unless its ID is taken.
func (l *ledger) file(p proposal.Proposal, dir, after string) {
	p.Status, p.DecidedBy, p.DecidedAt, p.Reason = proposal.Pending, "", "", ""
	if p.ID = p.Hash(after); l.items[p.ID].Raw == "" {
		l.put(proposal.Item{File: dir + "/" + layout.ProposalsFile, ID: p.ID, Raw: p.Render()})
	}
}

// Archived reports whether a file of proposals is the archive.
func Archived(file string) bool { return strings.EqualFold(path.Base(file), layout.ArchiveFile) }

// A ledgerMerge is the merge of one folder's proposals.
type ledgerMerge struct {
	ledger
	start    Files               // the text around the items
	accepted []proposal.Proposal // by our side alone, under their IDs in the merge
	shared   []proposal.Proposal // accepted by each side on its own, as our side applied them
	disputed []proposal.Proposal // rejected on one side, accepted on the other
}

// Proposals merges one folder's files of proposals item by item. The heavier
// verdict stands, evidence is joined, and two proposals with one ID both stay.
// It reports whether one side rejected what the other accepted.
func Proposals(base, ours, theirs Files) (merged Files, disputed bool) {
	m := mergeLedgers(base, ours, theirs)
	return m.files(), len(m.disputed) > 0
}

func mergeLedgers(base, ours, theirs Files) *ledgerMerge {
	b, o, t := readLedger(base), readLedger(ours), readLedger(theirs)
	m := &ledgerMerge{ledger: ledger{items: map[string]proposal.Item{}}, start: Files{}}
	for _, files := range [2]Files{ours, theirs} {
		for file := range files {
			m.start[file] = frame(file, base[file], ours[file], theirs[file])
		}
	}
	for _, id := range t.order {
		m.join(b.items[id], o.items[id], t.items[id])
	}
	for _, id := range o.order {
		if t.items[id].Raw == "" {
			m.join(b.items[id], o.items[id], proposal.Item{})
		}
	}
	return m
}

// frame returns their version of a file, with the prose that our side added.
func frame(file, base, ours, theirs string) string {
	if theirs == base || theirs == "" {
		return ours
	}
	prose := func(source string) []string {
		return text.Lines(proposal.Edit(file, source, func(proposal.Item) string { return "" }))
	}
	known := append(prose(base), prose(theirs)...)
	added := slices.DeleteFunc(prose(ours), func(line string) bool {
		return text.Blank(line) || strings.HasPrefix(line, "```") || slices.Contains(known, line)
	})
	if len(added) == 0 || slices.ContainsFunc(added, func(line string) bool { return strings.Contains(line, "<!--") }) {
		return theirs
	}
	// Out of its place, prose may read as an item, or as more of one.
	if joined := text.Join(append(append(text.Lines(theirs), ""), added...)); slices.Equal(proposal.Scan(file, joined), proposal.Scan(file, theirs)) {
		return joined
	}
	return theirs
}

// join merges the versions of one item.
func (m *ledgerMerge) join(base, ours, theirs proposal.Item) {
	result := theirs
	if ours.Raw != base.Raw && theirs.Raw != base.Raw {
		b, _ := base.Parse()
		o, _ := ours.Parse()
		if t, _ := theirs.Parse(); b.Status != o.Status && o.Status == proposal.Accepted && t.Status == o.Status {
			m.shared = append(m.shared, o)
		}
	}
	if ours.Raw != base.Raw && ours.Raw != theirs.Raw {
		o, oursErr := ours.Parse()
		t, theirsErr := theirs.Parse()
		switch {
		case theirs.Raw == base.Raw, theirs.Raw == "", oursErr == nil && theirsErr != nil:
			result = ours
		case oursErr != nil:
		case o.Hash("") != t.Hash(""):
			o.ID = o.Hash(o.ID)
			m.put(proposal.Item{File: ours.File, ID: o.ID, Raw: ours.With(o)})
			t = proposal.Proposal{}
		default:
			winner, loser := t, o
			if o.Status.Weight() > t.Status.Weight() {
				winner, loser, result = o, t, ours
			}
			if winner.Status == proposal.Accepted && loser.Status == proposal.Rejected {
				m.disputed = append(m.disputed, loser)
			}
			result.Raw = result.With(winner.WithEvidence(loser.Source).WithEvidence(loser.Evidence...))
		}
		if b, _ := base.Parse(); o.Status == proposal.Accepted && b.Status != o.Status && t.Status != o.Status {
			m.accepted = append(m.accepted, o)
		}
	}
	if result.Raw == "" {
		return
	}
	if result.Raw == ours.Raw && result.File == base.File {
		result.File = ours.File // our side may have moved it, unchanged
	}
	m.put(result)
}

// files writes the merged items into the text around them.
func (m *ledgerMerge) files() Files {
	out, placed := Files{}, map[string]bool{}
	for file, source := range m.start {
		out[file] = proposal.Edit(file, source, func(it proposal.Item) string {
			merged := m.items[it.ID]
			if merged.File != file {
				return ""
			}
			if placed[it.ID] {
				return it.Raw // an ID that was there twice
			}
			placed[it.ID] = true
			return merged.Raw
		})
	}
	rest := map[string][]string{}
	for _, id := range m.order {
		if it := m.items[id]; !placed[id] {
			rest[it.File] = append(rest[it.File], it.Raw)
		}
	}
	for file, raws := range rest {
		out[file] = proposal.Append(out[file], raws...)
	}
	return out
}
