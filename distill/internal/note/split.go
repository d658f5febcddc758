package note

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"git-claw/distill/internal/cue"
	"git-claw/internal/markdown"
)

// Split returns the notes of one log, in order. Code, tables, comments and digests hold none.
func Split(entries []markdown.Entry) []*Note {
	s := split(entries, true)
	// "User: Dana" is a field, unless someone answers.
	if !s.raw && s.spoke[User] != s.spoke[Assistant] {
		s = split(entries, false)
	}
	for _, n := range s.notes {
		s.describe(n)
	}
	return s.joinLists()
}

func split(entries []markdown.Entry, chat bool) *splitter {
	s := &splitter{repeats: map[string]*int{}, chat: chat}
	for i := range entries {
		switch e := &entries[i]; {
		case e.Block == markdown.Heading:
			s.heading(e)
		case e.Digest:
		case e.Stamp.Time != "":
			s.stamped(e)
		case e.Block == markdown.Item, e.Block == markdown.Paragraph, e.Block == markdown.Quote, e.Block == markdown.Table:
			s.lines(e)
		}
	}
	return s
}

type splitter struct {
	notes    []*Note
	headings []*Heading
	repeats  map[string]*int
	open     []*Note // the notes that a list item could be a child of, outermost first
	last     *Note   // the latest note without a parent
	speaker  Speaker
	spoke    [Program + 1]bool
	chat     bool // a label may name a speaker
	raw      bool // the log is a raw transcript, in which a heading is part of a turn
	tokens   []cue.Token
}

func (s *splitter) scan(text string) cue.Set {
	s.tokens = cue.Scan(s.tokens, text)
	return cue.In(s.tokens)
}

func (s *splitter) heading(e *markdown.Entry) {
	h := &Heading{Text: plainSpaces(e.Body), Level: e.Level, Cues: s.scan(e.Body)}
	shape := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, e.Body)
	if s.repeats[shape] == nil {
		s.repeats[shape] = new(int)
	}
	h.repeats = s.repeats[shape]
	*h.repeats++
	outer := min(len(e.Headings), len(s.headings))
	s.headings, s.open, s.last = append(s.headings[:outer:outer], h), nil, nil
	s.raw = s.raw || e.Level == 1 && strings.HasPrefix(e.Body, "Session:")
	if !s.raw {
		s.speaker = Nobody
	}
}

// stamped adds an entry that `git claw log` wrote. It went to the end of the
// file, so the headings above it are not about it.
func (s *splitter) stamped(e *markdown.Entry) {
	n := &Note{Line: e.Line, EndLine: e.EndLine, Entry: e, item: true}
	n.Box, n.Text = cutBox(strings.Join(strings.Fields(e.Body), " "))
	s.notes, s.open, s.last = append(s.notes, n), nil, nil
}

// lines adds the notes of an entry. Writers put several statements in one
// paragraph, a line each, and also wrap one statement over several lines.
func (s *splitter) lines(e *markdown.Entry) {
	var current *Note
	var parts []string
	finish := func() {
		if current != nil {
			current.Text = joinWrapped(parts)
		}
		current, parts = nil, parts[:0]
	}
	number, fenced, commented, before := e.Line-1, false, false, ""
	for line := range strings.SplitSeq(plainSpaces(e.Text), "\n") {
		number++
		text := strings.TrimSpace(strings.TrimLeft(line, " \t>"))
		fence := strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
		commented = commented || strings.HasPrefix(text, "<!--")
		if fenced = fenced != fence; fenced || fence || commented || text == "" || text[0] == '|' {
			commented = commented && !strings.Contains(text, "-->")
			finish()
			continue
		}
		n := &Note{Line: number, EndLine: number, Entry: e, Headings: s.headings, quoted: e.Block == markdown.Quote}
		n.indent = len(line) - len(strings.TrimLeft(line, " \t"))
		text, n.item, n.ordered = cutMarker(text)
		if strings.HasPrefix(text, "[message_id:") {
			finish()
			continue
		}
		text, turn := s.cutSpeaker(cutClock(text), n.item)
		if _, message, ok := strings.Cut(text, "] "); ok && !turn && !n.item && s.speaker == User && text[0] == '[' {
			text, turn = message, true // the envelope came after a block of metadata
		}
		if current != nil && !n.item && !turn && continues(before, text, current.item && n.indent > current.indent) {
			current.EndLine, parts, before = number, append(parts, text), line
			continue
		}
		finish()
		n.Box, text = cutBox(text)
		n.Speaker, n.turn, current, parts, before = s.speaker, turn, n, append(parts, text), line
		s.place(n, turn)
	}
	finish()
}

// plainSpaces replaces the no-break and typographic spaces that pasted text brings.
func plainSpaces(s string) string {
	return strings.Map(func(r rune) rune {
		if r == 0xA0 || r >= 0x2000 && r <= 0x200A || r == 0x202F {
			return ' '
		}
		return r
	}, s)
}

// place adds a note below its parent.
func (s *splitter) place(n *Note, turn bool) {
	for len(s.open) > 0 {
		top := s.open[len(s.open)-1]
		_, rest := CutLabel(top.Text)
		leads := !top.item && (n.item || rest == "" && top.Children == nil) && (rest == "" || endsInColon(top.Text))
		if !turn && (top.item && n.indent > top.indent || leads) {
			n.Parent = top
			break
		}
		s.open = s.open[:len(s.open)-1]
	}
	if p := n.Parent; p == nil {
		n.Previous, s.last = s.last, n
	} else {
		if len(p.Children) > 0 {
			n.Previous = p.Children[len(p.Children)-1]
		}
		p.Children = append(p.Children, n)
	}
	if n.Previous != nil {
		n.Previous.Next = n
	}
	s.notes, s.open = append(s.notes, n), append(s.open, n)
}

// continues reports whether a line goes on with the statement of the line before.
func continues(before, line string, hanging bool) bool {
	const narrowestWrap, widestWrap = 56, 125
	first, _ := utf8.DecodeRuneInString(line)
	if label, _ := CutLabel(line); label != "" && !unicode.IsLower(first) || Ornament(first) {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(before, "*_ "))
	if hanging || strings.ContainsRune(",，、", last) {
		return true
	}
	w := width(before)
	return w >= narrowestWrap && w <= widestWrap && !strings.ContainsRune(".!?。！？:：", last) && (first < 0x3000 || w > 70)
}

func joinWrapped(lines []string) string {
	if len(lines) == 1 {
		return lines[0]
	}
	var b strings.Builder
	for i, line := range lines {
		if first, _ := utf8.DecodeRuneInString(line); i > 0 && first < 0x3000 {
			b.WriteByte(' ')
		}
		b.WriteString(line)
	}
	return b.String()
}

func cutMarker(s string) (rest string, item, ordered bool) {
	for _, marker := range []string{"- ", "* ", "+ ", "-\t", "• ", "・", "· ", "– ", "— "} {
		if rest, ok := strings.CutPrefix(s, marker); ok {
			return strings.TrimSpace(rest), true, false
		}
	}
	if digits := strings.TrimLeft(s, "0123456789"); digits != s && len(s)-len(digits) < 4 {
		for _, marker := range []string{". ", ") ", "、", "）"} {
			if rest, ok := strings.CutPrefix(digits, marker); ok {
				return strings.TrimSpace(rest), true, true
			}
		}
	}
	return s, false, false
}

func cutBox(s string) (Box, string) {
	s = strings.TrimPrefix(s, "- ")
	switch {
	case strings.HasPrefix(s, "[ ]"):
		return Unticked, strings.TrimSpace(s[3:])
	case strings.HasPrefix(s, "[x]"), strings.HasPrefix(s, "[X]"):
		return Ticked, strings.TrimSpace(s[3:])
	case strings.HasPrefix(s, "~~") && strings.Count(s, "~~") > 1:
		return Ticked, strings.ReplaceAll(s, "~~", "")
	}
	return NoBox, s
}

// cutClock drops the time of day that a line opens with: "09:31", "**09:31** -", "[9:31 AM]".
func cutClock(s string) string {
	digits := strings.TrimLeft(s, "*[(~")
	hours, minutes, ok := strings.Cut(digits[:min(len(digits), 5)], ":")
	if !ok || hours == "" || len(minutes) < 2 || strings.Trim(hours+minutes[:2], "0123456789") != "" {
		return s
	}
	rest := strings.TrimLeft(digits, "0123456789:–-")
	for _, suffix := range []string{" AM", " PM", " am ", " pm ", " UTC", " Uhr"} {
		rest = strings.TrimPrefix(rest, suffix)
	}
	if strings.HasPrefix(s, "**") {
		rest = strings.Replace(rest, "**", "", 1)
	}
	return strings.TrimLeft(rest, "]) :：—–-|")
}
