package memory

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// A WhyRequest names a fact, in any of the ways that a ProposeRequest does.
type WhyRequest struct {
	Fact    string
	Project string // empty for all of memory
}

// A Provenance says how a fact came to be in memory.
type Provenance struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Text    string `json:"text"`
	Key     string `json:"key,omitempty"`
	// Proposal is nil for a fact that was there before the gate was.
	Proposal *Proposal  `json:"proposal"`
	Commit   Commit     `json:"commit,omitzero"` // that accepted it, or else first had it
	Sources  []Evidence `json:"sources"`
	Replaced []Former   `json:"replaced"` // the latest first
}

// Evidence is a source, and the commit that wrote its lines.
type Evidence struct {
	Quote
	Commit *Commit `json:"commit,omitempty"`
}

// A Former fact is one that another took the place of.
type Former struct {
	Text     string    `json:"text"`
	Proposal *Proposal `json:"proposal,omitempty"` // that wrote it
}

const maxFormer = 5

// Why traces a fact back to its proposal, its log lines and the facts that it replaced.
func (w *Workspace) Why(r WhyRequest) (why Provenance, err error) {
	if text.Blank(r.Fact) {
		return why, fault.Usage.New("name a fact", "give its key, some of its words, or PATH:LINE")
	}
	v, err := w.View()
	if err != nil {
		return why, err
	}
	fact, err := v.anyFact(r)
	if err != nil {
		return why, err
	}
	path := fact.path
	why = Provenance{Path: path, Line: fact.Line, EndLine: fact.EndLine, Text: fact.Says(), Key: fact.Key, Sources: []Evidence{}, Replaced: []Former{}}
	items, err := v.ledgerItems(layout.Classify(path).Project)
	if err != nil {
		return why, err
	}
	latestFirst := slices.SortedStableFunc(writers(items, path, fact.Text), func(a, b Proposal) int { return decidedAt(b).Compare(decidedAt(a)) })
	why.Proposal, why.Commit, err = v.acceptance(path, fact.Text, latestFirst)
	if why.Commit.ID == "" && v.w.repo.Shallow() {
		w.Notice("this clone lacks the older commits; get them with `git fetch --unshallow`")
	}
	if err != nil || why.Proposal == nil {
		return why, err
	}
	why.Replaced = formers(items, *why.Proposal, fact.Text)
	behind := []Proposal{*why.Proposal}
	for _, f := range why.Replaced {
		if f.Proposal != nil && len(why.Proposal.Replaces) > 1 && slices.Contains(why.Proposal.Replaces, f.Proposal.Entry()) {
			behind = append(behind, *f.Proposal) // a merge rests on what its parts did
		}
	}
	for _, q := range v.reviewer().quotes(behind...) {
		commit, err := v.writing(q)
		if err != nil {
			return why, err
		}
		why.Sources = append(why.Sources, Evidence{q, commit})
	}
	return why, nil
}

// anyFact returns the one fact that a request names.
func (v *View) anyFact(r WhyRequest) (fact placedFact, err error) {
	project, err := v.Project(r.Project)
	if err != nil {
		return fact, err
	}
	projects := v.within(project)
	holders := projects
	if project != "" {
		holders = v.spellings(project)
	}
	all, err := v.factsIn(v.memories(holders...))
	if err != nil {
		return fact, err
	}
	name := strings.TrimSpace(r.Fact)
	if fact, err = v.named(name, all); fact.path != "" || err != nil {
		if rows, _ := v.rowsNamed(name, fact); len(rows) == 1 { // each row has its own history
			row := text.Lines(fact.Text)[rows[0]-fact.Line]
			fact.Line, fact.EndLine, fact.Text, fact.Body = rows[0], rows[0], row, row
		}
		return fact, err
	}
	var items []proposal.Item
	for _, project := range projects {
		some, _ := v.ledgerItems(project)
		items = append(items, some...)
	}
	if fact, ok := madeFrom(v.w.ref(r.Fact), items, all); ok {
		return fact, nil
	}
	return fact, v.notInMemory(r.Fact, items)
}

// madeFrom returns the latest fact that was proposed from a line of a log.
func madeFrom(line Source, items []proposal.Item, facts []placedFact) (placedFact, bool) {
	covers := func(ref Source) bool {
		return ref.Path == line.Path && ref.Line <= line.Line && line.Line <= ref.EndLine
	}
	for _, it := range slices.Backward(items) {
		if line.Line == 0 || !strings.Contains(it.Raw, line.Path) {
			continue
		}
		if p, err := it.Parse(); err == nil && p.Status == proposal.Accepted && slices.ContainsFunc(append(p.Evidence, p.Source), covers) {
			entry := p.Entry()
			if at := slices.IndexFunc(facts, func(f placedFact) bool { return f.Text == entry && f.path == p.Target() }); at >= 0 {
				return facts[at], true
			}
		}
	}
	return placedFact{}, false
}

// notInMemory says what became of a fact that was proposed, but is not in memory.
func (v *View) notInMemory(name string, items []proposal.Item) error {
	cause, lower := fmt.Sprintf("memory has no fact with the key, the place or the words %q", v.masked(name)), strings.ToLower(name)
	for _, it := range slices.Backward(items) {
		if !strings.Contains(strings.ToLower(it.Raw), lower) {
			continue
		}
		p, err := it.Parse()
		removed, _ := p.Lines()
		if err == nil && p.Status == proposal.Accepted && strings.Contains(strings.ToLower(text.Join(removed)), lower) {
			return fault.Failed.New(fmt.Sprintf("%s; %s took it out on %s, in %s: %s", cause, p.DecidedBy, layout.DateOf(p.DecidedAt), p.ID, text.Excerpt(v.masked(p.Content), 100)),
				"see `git claw proposals --status accepted`")
		}
		if err == nil && p.Status != proposal.Accepted && strings.Contains(strings.ToLower(p.ID+" "+p.Key+" "+p.Content), lower) {
			return fault.Failed.New(fmt.Sprintf("%s; the proposal %s says so, and is %s", cause, p.ID, p.Status), "see `git claw review "+p.ID+"`")
		}
	}
	return fault.Failed.New(cause, "find it with `git claw search --layer curated`")
}

// ledgerItems returns a scope's proposals unread, the archive first. Ten years of them take long to read.
func (v *View) ledgerItems(project string) (items []proposal.Item, err error) {
	for _, archive := range []bool{true, false} {
		file := v.ledgerOf(project, archive)
		source, err := v.current(file)
		if err != nil {
			return nil, err
		}
		items = append(items, proposal.Scan(file, source)...)
	}
	return items, nil
}

// writers yields the accepted proposals that wrote an entry or one of its lines, the last filed first.
func writers(items []proposal.Item, path, entry string) iter.Seq[Proposal] {
	lines := slices.DeleteFunc(text.Lines(entry), text.Blank)
	// Only an item that has all the words of a line is read. No spelling of YAML breaks a word up.
	clues := make([][]string, len(lines))
	for i, line := range lines {
		said, _, _ := strings.Cut(line, " <!--")
		clues[i] = strings.FieldsFunc(said, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		slices.SortFunc(clues[i], func(a, b string) int { return len(b) - len(a) })
	}
	return func(yield func(Proposal) bool) {
		for _, it := range slices.Backward(items) {
			lacks := func(word string) bool { return !strings.Contains(it.Raw, word) }
			if !slices.ContainsFunc(clues, func(words []string) bool { return !slices.ContainsFunc(words, lacks) }) {
				continue
			}
			p, err := it.Parse()
			wrote := p.Entry() == entry || strings.Contains(p.Entry()+"\n", "\n"+entry+"\n") ||
				slices.ContainsFunc(lines, func(line string) bool { return slices.Contains(p.Patch, "+"+line) })
			if err == nil && wrote && p.Status == proposal.Accepted && strings.EqualFold(p.Target(), path) && !yield(p) {
				return
			}
		}
	}
}

// formers follows what a proposal replaced with an entry, what that had replaced, and so on.
func formers(items []proposal.Item, p Proposal, entry string) []Former {
	chain, seen := []Former{}, []string{p.ID}
	for next := &p; next != nil && len(chain) < maxFormer; {
		p, next = *next, nil
		for _, old := range displaced(p, entry) {
			former := Former{Text: cmp.Or(strings.Join(statements(text.Lines(old)), " "), old)}
			for q := range writers(items, p.Target(), old) {
				if !slices.Contains(seen, q.ID) && !decidedAt(q).After(decidedAt(p)) {
					former.Proposal, seen = &q, append(seen, q.ID)
					break
				}
			}
			if next == nil {
				next, entry = former.Proposal, old
			}
			chain = append(chain, former)
		}
	}
	return chain
}

// displaced returns the entries in whose place a proposal put an entry. Of a patch, those are the lines that it
// takes out where it puts the entry in.
func displaced(p Proposal, entry string) []string {
	var removed []string
	lines := text.Lines(entry)
	for _, line := range p.Patch {
		if old, ok := strings.CutPrefix(line, "-"); ok {
			removed = append(removed, old)
		} else if added, ok := strings.CutPrefix(line, "+"); !ok {
			removed = nil
		} else if !text.Blank(added) && slices.Contains(lines, added) {
			removed = slices.DeleteFunc(removed, text.Blank)
			return removed[:min(len(removed), maxFormer)]
		}
	}
	return p.Replaces
}
