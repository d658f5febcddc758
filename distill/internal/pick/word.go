package pick

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-claw/distill/internal/cue"
	"git-claw/distill/internal/note"
	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// Longest is the Length beyond which a statement loses sentences.
const Longest = 400

// Length counts characters.
func Length(s string) int { return utf8.RuneCountInString(s) }

// plain drops bold marks outside code, and the emoji that a text opens with.
func plain(s string) string {
	parts := strings.Split(s, "`")
	for i := 0; i < len(parts); i += 2 {
		if !strings.Contains(parts[i], "/**") && !strings.Contains(parts[i], "**/") {
			parts[i] = strings.ReplaceAll(parts[i], "**", "")
		}
	}
	s = strings.Join(parts, "`")
	if first, _ := utf8.DecodeRuneInString(s); strings.ContainsRune("❌🚫⛔✗", first) {
		return s // it negates the rest
	}
	return strings.TrimFunc(s, note.Ornament)
}

// announcing holds the classes of words that say what sort of note follows, not what it is about.
func announcing() cue.Set {
	return cue.Of(cue.Lesson, cue.Decision, cue.Preference, cue.Rule, cue.Remember, cue.Todo, cue.Generic, cue.Common, cue.Henceforth,
		cue.Today, cue.Tomorrow, cue.Clock, cue.Date, cue.Calendar)
}

// topical reports whether a text has a word or value that is of none of the classes.
func topical(s string, classes cue.Set) bool {
	tokens, done := cue.Borrow(s)
	defer done()
	return slices.ContainsFunc(tokens, func(t cue.Token) bool {
		return t.Kind < cue.Symbol && t.Cues.And(classes).Len() == 0 && !t.Cues.Has(cue.Number)
	})
}

// bare returns a note's text without a label such as "Lesson:".
func bare(n *note.Note) string {
	if n.Label != "" && n.Rest != "" && !n.LabelCues.Any(cue.Negation, cue.Calendar, cue.Date, cue.Clock, cue.Tomorrow) && !topical(n.Label, announcing()) {
		return n.Rest
	}
	return n.Text
}

// Title words a task, or the report that it is done.
func Title(n *note.Note) string {
	const longest = 200
	title := plain(bare(n))
	if n.Size < 3 {
		title = withSubject(n, title)
	}
	if h := n.Headings; n.Parent == nil && n.Heading().Has(cue.Waiting) && !n.Cues.Has(cue.Waiting) && n.Box == note.NoBox {
		title = strings.TrimRight(plain(h[len(h)-1].Text), ":：") + ": " + title
	}
	if Length(title) > longest {
		title = best(title, longest, cue.Of(cue.Todo, cue.Waiting, cue.Owed, cue.Unfinished, cue.Deadline, cue.Errand))
	}
	return title
}

func shorten(s string) string {
	if Length(s) <= Longest {
		return s
	}
	return best(s, Longest, note.Lasting())
}

// best returns the run of sentences that has the most of the wanted cues, and about limit characters at most.
func best(s string, limit int, wanted cue.Set) string {
	type sentence struct{ start, end, worth int }
	var sentences []sentence
	var cues cue.Set
	start := 0
	tokens := cue.Scan(nil, s)
	for i, t := range tokens {
		cues = cues.Or(t.Cues)
		if last := i+1 == len(tokens); last || t.Kind == cue.Stop && (s[t.End] == ' ' || t.End-t.Start > 1) {
			if last {
				t.End = len(s)
			}
			sentences = append(sentences, sentence{start, t.End, 2*cues.And(wanted).Len() - cues.And(note.Passing()).Len()})
			start, cues = t.End, cue.Set{}
		}
	}
	chosen := sentence{0, len(s), -1 << 30}
	for i, first := range sentences {
		worth := 0
		for j, last := range sentences[i:] {
			if j > 0 && Length(s[first.start:last.end]) > limit {
				break
			}
			if worth += last.worth; worth > chosen.worth {
				chosen = sentence{first.start, last.end, worth}
			}
		}
	}
	return text.Excerpt(s[chosen.start:chosen.end], 2*limit)
}

// withSubject puts before a text what it is about, where only its place in the log says so.
func withSubject(n *note.Note, s string) string {
	const longestLead = 160
	if p := n.Previous; p != nil && n.Entry.Block != markdown.Item && n.Parent == nil && n.Refers() && p.Speaker == n.Speaker && Length(p.Text) <= longestLead && !p.Cues.Any(cue.Banter, cue.Question) {
		s = note.Append(plain(bare(p)), s)
	}
	if p := n.Parent; p != nil {
		lead := p.Text
		if p.Label != "" && Length(lead) > longestLead/2 {
			lead = p.Label
		}
		if lead = strings.TrimRight(plain(lead), ":：.。 "); Length(lead) <= longestLead && topical(lead, announcing().Or(framing())) {
			if s = lead + ": " + s; !p.Leads() {
				return s
			}
		}
	}
	if n.Speaker != note.Nobody {
		return s
	}
	subject := ""
	for _, h := range slices.Backward(n.Headings) {
		named := subjectOf(h.Text)
		if named == "" || h.Level == 1 && h.Cues.Any(cue.Date, cue.Session, cue.Generic, cue.Calendar, cue.Number) {
			continue
		}
		// "Config" or "Steps" will do only if no heading above says of what.
		if subject = named; topical(named, announcing().Or(framing()).Or(cue.Of(cue.Setup, cue.Procedure, cue.Built))) {
			break
		}
	}
	if subject == "" || names(s, subject) {
		return s
	}
	return subject + ": " + s
}

// framing holds the classes of words that name a part of a report.
func framing() cue.Set {
	return cue.Of(cue.Report, cue.Symptom, cue.Cause, cue.Fix, cue.Done, cue.Tick, cue.Now, cue.Session, cue.Status)
}

// subjectOf returns a heading without its times, numbering and ornaments, or "" if it names no subject.
func subjectOf(heading string) string {
	const longest = 70
	heading = plain(heading)
	if at := strings.LastIndexAny(heading, "(（["); at > 0 && strings.ContainsAny(heading[at:], "0123456789") {
		heading = heading[:at]
	}
	if label, rest := note.CutLabel(heading); label != "" && !topical(label, announcing().Or(framing())) {
		heading = rest
	}
	tokens, done := cue.Borrow(heading)
	defer done()
	filler := func(t cue.Token) bool {
		return t.Kind >= cue.Symbol || t.Cues.Any(cue.Clock, cue.Date) || slices.Contains([]string{"am", "pm", "utc"}, t.Text)
	}
	from, to := 0, len(tokens)
	for from < to && (filler(tokens[from]) || tokens[from].Cues.Has(cue.Number) && from+1 < to && tokens[from+1].Kind >= cue.Symbol) {
		from++
	}
	for from < to && filler(tokens[to-1]) {
		to--
	}
	if from == to {
		return ""
	}
	subject := heading[tokens[from].Start:tokens[to-1].End]
	if quoted(subject) {
		subject = strings.TrimSpace(heading[tokens[from].Start:])
	}
	if number, rest, ok := strings.Cut(subject, "、"); ok && Length(number) == 1 {
		subject = rest
	}
	if at := strings.LastIndexAny(subject, "(（"); at > 0 && !strings.ContainsAny(subject[at:], ")）") {
		subject = strings.TrimSpace(subject[:at])
	}
	if Length(subject) > longest || !topical(subject, announcing().Or(framing()).Or(cue.Of(cue.Routine))) {
		return ""
	}
	return subject
}

// names reports whether a text has at least half of the words of a subject.
func names(s, subject string) bool {
	const stem = 5
	s = strings.ToLower(s)
	found, all, empty := 0, 0, announcing().Or(framing())
	tokens, done := cue.Borrow(subject)
	defer done()
	for _, t := range tokens {
		if t.Kind >= cue.Symbol || t.Cues.And(empty).Len() > 0 {
			continue
		}
		word := []rune(t.Text)
		if all++; len(word) > stem && unicode.IsLetter(word[stem]) {
			word = word[:stem]
		}
		if strings.Contains(s, string(word)) {
			found++
		}
	}
	return 2*found >= all
}
