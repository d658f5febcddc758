package distill

import (
	"cmp"
	"slices"
	"strings"

	"git-claw/distill/similar"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/source"
)

// A ledger is what the workspace knows or has already been asked.
type ledger struct {
	facts     shelf[*known]
	proposals shelf[*proposal.Proposal]
	cited     map[citation][]citer
	ids       map[string]bool // of proposals and loops
}

// known is a fact, with the last place in the logs that is known to say it.
type known struct {
	Fact
	at       place
	replaced bool // by a pending proposal
}

// A citation is an entry, wherever the lines and the file of its day have moved.
type citation struct{ date, entry string }

type citer struct {
	source.Ref
	content, project string
}

func citationOf(ref source.Ref) citation { return citation{layout.DateOf(ref.Path), ref.Entry} }

// known returns the ledger, which a run with nothing to judge never builds.
func (r *run) known() *ledger {
	if r.ledger != nil {
		return r.ledger
	}
	l := &ledger{cited: map[citation][]citer{}, ids: map[string]bool{}}
	written, replaced := map[string]place{}, map[string]bool{}
	for i := range r.Proposals {
		p := &r.Proposals[i]
		l.add(p)
		if p.Status == proposal.Accepted {
			written[p.Entry()] = lastSaid(p)
		}
		for _, old := range p.Replaces {
			replaced[old] = replaced[old] || p.Status == proposal.Pending
		}
	}
	for _, f := range r.Facts {
		texts := prepareWorded(f.Says())
		k := &known{f, written[f.Text], replaced[f.Text]}
		if l.facts.add(k, texts); texts[0].Len() < 4 && f.Block == markdown.Item && len(f.Headings) > 1 {
			l.facts.add(k, prepare(f.Heading()+": "+f.Says(), ""))
		}
	}
	for _, loop := range r.Loops {
		l.ids[loop.ID] = true
	}
	r.ledger = l
	return l
}

// prepareWorded prepares a text that may open with a subject.
func prepareWorded(s string) []similar.Text {
	const longestSubject = 100
	if subject, core, ok := strings.Cut(s, ": "); ok && len(subject) < min(longestSubject, len(core)) {
		return prepare(s, core)
	}
	return prepare(s, "")
}

func (l *ledger) add(p *proposal.Proposal) {
	l.ids[p.ID] = true
	switch {
	case p.Removes:
		for _, old := range p.Replaces {
			if p.Status == proposal.Accepted {
				l.proposals.add(p, prepareWorded(old))
			}
		}
	case p.Patch != nil:
		for _, line := range p.Patch {
			// What an edit added was asked for, and what an accepted one took out is not wanted.
			if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") && p.Status == proposal.Accepted {
				l.proposals.add(p, prepareWorded(line[1:]))
			}
		}
	default:
		l.proposals.add(p, prepareWorded(p.Content))
	}
	for _, ref := range append([]source.Ref{p.Source}, p.Evidence...) {
		if ref.Entry != "" {
			l.cited[citationOf(ref)] = append(l.cited[citationOf(ref)], citer{ref, p.Content, p.Project()})
		}
	}
}

// lastSaid returns the latest place that a proposal cites, or else the start of the day on which it was made.
func lastSaid(p *proposal.Proposal) place {
	at := placeOf(p.Source)
	for _, ref := range p.Evidence {
		if placeOf(ref).compare(at) > 0 {
			at = placeOf(ref)
		}
	}
	at.date = cmp.Or(at.date, layout.DateOf(p.CreatedAt))
	return at
}

// cites reports whether a proposal was made from the claim's lines. Its
// wording may have been edited since, and one entry may hold several claims.
// An entry that renews a statement is a new one, though it reads the same.
func (l *ledger) cites(c *claim, renewed bool) bool {
	return slices.ContainsFunc(l.cited[citationOf(c.source)], func(old citer) bool {
		switch {
		case old.Path == c.source.Path && old.Line == c.Line:
			return true
		case renewed, !overlap(old.project, c.project):
			return false
		}
		return c.whole || similar.Compare(c.texts[0], similar.Prepare(old.content)).Relation == similar.Same
	})
}

// echoes reports whether a text names a proposal or a loop, as our own output does.
func (l *ledger) echoes(s string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t\n,.:;()[]`*", r) }),
		func(word string) bool { return len(word) > 6 && l.ids[word] })
}

// A verdict is what becomes of a claim.
type verdict struct {
	settled  bool               // it is not to be proposed
	supports *proposal.Proposal // the pending one that says the same
	differs  *proposal.Proposal // a pending one with an older value
	replaces *known
	familiar bool // memory says much of it
}

func (l *ledger) judge(c *claim) (v verdict) {
	if !c.logged && l.echoes(c.Content) {
		return verdict{settled: true}
	}
	for _, m := range l.facts.find(c.texts) {
		switch f, curated := m.thing, m.thing.File.Class == layout.Curated; {
		case !overlap(f.File.Project, c.project), c.logged && !curated:
		case m.Relation == similar.Same:
			if c.at.compare(f.at) > 0 && !c.untrusted {
				f.at = c.at
			}
			return verdict{settled: true}
		case m.Relation == similar.Changed && c.at.compare(f.at) < 0:
			v.settled = v.settled || !c.logged || f.at.path != c.at.path
		case m.Relation == similar.Changed && curated && v.replaces == nil && f.replaceable(c, m.Covers):
			v.replaces = f
		case m.Score >= 0.6:
			v.familiar = true
		}
	}
	renewed := false
	for _, m := range l.proposals.find(c.texts) {
		p := m.thing
		switch same := m.Relation == similar.Same || m.richer && !c.logged; {
		case !overlap(p.Project(), c.project):
		case same && p.Status == proposal.Pending:
			return verdict{settled: true, supports: p}
		case same && p.Status == proposal.Accepted && c.renews(p, v.replaces != nil):
			renewed = true
		case same:
			v.settled = true
		case m.Relation == similar.Changed && p.Status != proposal.Rejected && c.at.compare(lastSaid(p)) < 0:
			later := claim{at: lastSaid(p), untrusted: p.Untrusted, texts: prepare(p.Content, "")}
			v.settled = v.settled || later.corrects(c.at, c.logged)
		case m.Relation == similar.Changed && p.Status == proposal.Pending:
			v.differs = p
		}
	}
	v.settled = v.settled || l.cites(c, renewed)
	return v
}

// updates reports whether a claim gives a fact another value, or confirms the one that it has.
func (l *ledger) updates(c *claim) bool {
	return slices.ContainsFunc(l.facts.find(c.texts), func(m likeness[*known]) bool { return m.Relation >= similar.Changed })
}

// replaceable reports whether the claim can stand for all of the fact.
func (f *known) replaceable(c *claim, covers float64) bool {
	nested := strings.Contains(f.Body, "\n- ") || strings.Contains(f.Body, "\n* ") || f.Block != markdown.Item && f.Block != markdown.Paragraph
	return covers >= 0.4 && !nested && (f.File.Project == c.project || c.guessed || c.project == "")
}

// renews reports whether the claim brings back what was once accepted and has
// left memory since: a value that changed back, or one logged anew on purpose.
func (c *claim) renews(p *proposal.Proposal, changed bool) bool {
	return c.at.compare(lastSaid(p)) > 0 && (changed || c.logged && c.at.date > layout.DateOf(p.DecidedAt))
}
