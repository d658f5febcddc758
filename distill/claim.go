package distill

import (
	"slices"
	"strings"

	"git-claw/distill/internal/pick"
	"git-claw/distill/similar"
	"git-claw/internal/markdown"
	"git-claw/internal/source"
	"git-claw/internal/text"
)

// The confidence of an entry logged with a lasting kind, and the most that a picked one starts with.
const certain, likely = 0.99, 0.95

const longestReason = 300

// maxEvidence is how many further sources a proposal lists.
const maxEvidence = 10

// A claim is a candidate on its way to the queue.
type claim struct {
	Candidate
	source    source.Ref
	at        place // where it was last said
	project   string
	guessed   bool // the project is
	update    bool // it counts only as a replacement
	logged    bool // with a lasting kind
	untrusted bool
	whole     bool           // its entry holds nothing else
	texts     []similar.Text // nil while it is known from the memo alone
	evidence  []source.Ref
	days      int // other days that say the same
	dropped   bool
	outdated  bool // a later claim has another value, so one that says it again is news
}

// claim places a candidate. Core is its content without the subject from its heading, or "".
func (r *run) claim(log *reading, e *markdown.Entry, c Candidate, core string) *claim {
	written := c.Content
	c.Content, c.Reason = r.worded(pick.Anchored(c.Content, log.Date), log.Date), text.Excerpt(c.Reason, longestReason)
	if c.Content != written {
		core = r.worded(pick.Anchored(core, log.Date), log.Date)
	}
	ref := log.ref(e, c.Line, c.EndLine)
	project, guessed := r.projectOf(log.File, e, c.Content)
	return &claim{
		Candidate: c, source: ref, at: placeOf(ref), project: project, guessed: guessed,
		whole: c.Line <= e.Line && c.EndLine >= e.EndLine, untrusted: e.Stamp.Untrusted, texts: prepare(c.Content, strings.Clone(core)),
	}
}

// worded finishes a text for storage. It is masked again, since a heading put before it can make a secret of it.
func (r *run) worded(s, date string) string {
	return strings.Clone(r.Mask(text.Clean(pick.Dated(s, date))))
}

// prepare returns the ways to compare a text: whole, and by a core that is long enough to have a subject of its own.
func prepare(whole, core string) []similar.Text {
	const selfContained = 4
	texts := []similar.Text{similar.Prepare(whole)}
	if core != "" && core != whole {
		if t := similar.Prepare(core); t.Len() >= selfContained {
			texts = append(texts, t)
		}
	}
	return texts
}

// A shelf finds the things whose texts are like given ones.
type shelf[T any] struct {
	index  similar.Index
	things []T
	texts  []similar.Text
	// For each text: it is a core, and it is one of a thing that has a subject and a core.
	cores, worded []bool
}

// A likeness is how a text stands to a thing.
type likeness[T any] struct {
	similar.Match
	thing  T
	richer bool // the text says all that the thing does, and a little more
}

func (s *shelf[T]) add(thing T, texts []similar.Text) {
	for i, t := range texts {
		s.index.Add(t)
		s.things, s.texts = append(s.things, thing), append(s.texts, t)
		s.cores, s.worded = append(s.cores, i > 0), append(s.worded, len(texts) > 1)
	}
}

// find returns the closest first.
func (s *shelf[T]) find(texts []similar.Text) (found []likeness[T]) {
	for i, t := range texts {
		for _, m := range s.index.Find(t) {
			if m.Relation == similar.Changed && len(texts) > 1 && s.worded[m.ID] && (i > 0 || s.cores[m.ID]) {
				continue // other values under other subjects are other facts
			}
			richer := m.Relation == similar.Related && m.Score >= 0.7 && similar.Compare(s.texts[m.ID], t).Relation == similar.Same
			found = append(found, likeness[T]{m, s.things[m.ID], richer})
		}
	}
	slices.SortStableFunc(found, func(a, b likeness[T]) int { return int(b.Relation) - int(a.Relation) })
	return found
}

// overlap reports whether what holds for one project bears on the other. Global things bear on all.
func overlap(a, b string) bool { return a == b || a == "" || b == "" }

// merge makes one of the claims that say the same, and drops those that a later one corrects. They come oldest first.
func merge(claims []*claim) []*claim {
	var earlier shelf[*claim]
	for _, c := range claims {
		var same *claim
		for _, l := range earlier.find(c.texts) {
			switch old := l.thing; {
			case old.dropped || old.outdated || old == same || old.project != c.project && (!overlap(old.project, c.project) || old.logged && c.logged):
			case same == nil && (l.Relation == similar.Same || l.richer && !old.logged):
				same = old
				if c.outranks(old, l.richer) {
					c.absorb(old)
				} else {
					old.absorb(c)
				}
			case l.Relation == similar.Changed && !c.untrusted:
				old.outdated, old.dropped = true, c.corrects(old.at, old.logged)
			}
		}
		if !c.dropped {
			earlier.add(c, c.texts)
		}
	}
	return slices.DeleteFunc(claims, func(c *claim) bool { return c.dropped })
}

// outranks reports whether c, rather than an older claim that says the same, should speak for both.
func (c *claim) outranks(old *claim, richer bool) bool {
	if c.untrusted != old.untrusted {
		return old.untrusted
	}
	return c.logged && !old.logged || old.update && !c.update || richer
}

// corrects reports whether c, which has another value than an earlier statement,
// takes its place. Two that stand in one log, or were both logged on purpose, may be items of a series.
func (c *claim) corrects(old place, logged bool) bool {
	return !c.untrusted && (c.texts[0].Announces() || !logged && old.path != c.at.path)
}

// absorb makes another claim evidence for c.
func (c *claim) absorb(other *claim) {
	if other.dropped = true; other.untrusted && !c.untrusted {
		return
	}
	c.evidence = slices.Concat(c.evidence, []source.Ref{other.source}, other.evidence)
	c.evidence = c.evidence[:min(len(c.evidence), maxEvidence)]
	if c.days += other.days; c.at.date != other.at.date {
		c.days++
	}
	if c.Confidence = max(c.Confidence, other.Confidence); other.at.compare(c.at) > 0 {
		c.at = other.at
	}
}
