package erase

import (
	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/summary"
	"git-claw/internal/text"
)

// Learn finds the IDs that a version of a file derives from the text. Anyone
// could test a guess against them, so each gives way to that of the erased text.
func (e *Eraser) Learn(path string, raw []byte) {
	class := layout.Classify(path).Class
	if class == layout.Foreign {
		return
	}
	old := text.Decode(raw)
	if class == layout.Proposals {
		e.learnProposals(path, old)
		return
	}
	now := e.strike(path, old)
	oldEntries, _ := markdown.Parse(old)
	entries, _ := markdown.Parse(now)
	for i, entry := range entries[:pairs(oldEntries, entries)] {
		if was := oldEntries[i]; was.Text != entry.Text {
			e.learn(was.Fingerprint(), entry.Fingerprint())
			if found, fits := summary.Marks(was.Text); found == fits {
				_, mark := summary.Marks(entry.Text)
				e.learn(found, mark)
			}
		}
	}
	if class == layout.State {
		oldLoops, _ := loop.Parse(old)
		loops, _ := loop.Parse(now)
		for i, l := range loops[:pairs(oldLoops, loops)] {
			if was := oldLoops[i]; was.Title != l.Title && was.ID == loop.ID(was.Title) {
				e.learnUnique(was.ID, func(after string) string { return loop.ID(l.Title + after) })
			}
		}
	}
}

// pairs returns how many of two lists' items correspond: all or, if the erasure changed the file's structure, none.
func pairs[Item markdown.Entry | loop.Loop](old, now []Item) int {
	if len(old) != len(now) {
		return 0
	}
	return len(now)
}

func (e *Eraser) learnProposals(path, source string) {
	for _, it := range proposal.Scan(path, source) {
		if e.ids[it.ID] != "" || e.Find(path, it.Raw) == nil {
			continue
		}
		was, oldErr := it.Parse()
		it.Raw = e.strike(path, it.Raw)
		// An ID that a person chose, such as PROP-001, tells nothing.
		if p, err := it.Parse(); oldErr == nil && err == nil && p.Hash("") != was.Hash("") && len(it.ID) == len(p.Hash("")) {
			e.learnUnique(it.ID, p.Hash)
		}
	}
}

func (e *Eraser) learn(old, id string) {
	if old != id && old != "" && e.ids[old] == "" {
		e.ids[old], e.taken[id] = id, true
	}
}

// learnUnique keeps apart what only the text's spelling told apart.
func (e *Eraser) learnUnique(old string, hash func(after string) string) {
	id := hash("")
	for e.taken[id] {
		id = hash(id)
	}
	e.learn(old, id)
}

// rename replaces the learned IDs where they stand as words.
func (e *Eraser) rename(s string) string {
	if len(e.ids) == 0 {
		return s
	}
	return text.ReplaceHex(s, func(word string) string {
		if id := e.ids[word]; id != "" {
			return id
		}
		return word
	})
}
