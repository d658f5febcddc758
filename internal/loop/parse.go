package loop

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"git-claw/internal/markdown"
	"git-claw/internal/splice"
	"git-claw/internal/text"
)

// A document is a parsed LOOPS.md.
type document struct {
	lines   []string
	entries []markdown.Entry
	loops   []placed
}

// A placed loop knows which lines say what.
type placed struct {
	Loop
	written string // the ID in the heading, if it has one
	level   int
	spans   []span // the heading, then every field and note
}

// A span is the lines[from:to] of one part of a loop.
type span struct {
	from, to int
	trailing int    // lines of the same bullet after to, which are a note
	label    string // empty for a note
	prefix   string // what stands before the value, such as "- **Next:** "
	value    string
}

const headingLabel = "heading"

var (
	headingPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?is)^[*_`\\[]*(loop[-_](?:[0-9a-f]{10}|[0-9]+)|[0-9a-f]{10})\\b[*_`\\]]*\\s*(?:[:：.–—]|-\\s)?\\s*(.*)$")
	})
	labelPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\s*(?:(?:[-+*]|\d+[.)])\s+)?(?:[*_]{1,2}([a-z ]+)(?:[:：][*_]{1,2}|[*_]{1,2} ?[:：])|([a-z ]+)[:：])[ \t]*`)
	})
)

// Parse returns the loops of decoded text, in order. A loop is a heading that starts with an ID or has a Status
// below it and is not the file's title. One without an ID, or with that of an earlier loop, goes by the hash of its title.
func Parse(source string) ([]Loop, error) {
	doc, err := parse(source)
	loops := make([]Loop, len(doc.loops))
	for i, p := range doc.loops {
		loops[i] = p.Loop
	}
	return loops, err
}

func parse(source string) (document, error) {
	entries, err := markdown.Parse(strings.Map(plainSpace, source))
	doc := document{lines: text.Lines(source), entries: entries}
	taken := map[string]bool{}
	for i := 0; i < len(entries); i++ {
		if entries[i].Block != markdown.Heading {
			continue
		}
		p, n := read(entries[i:])
		if n == 0 {
			continue
		}
		for salt := ""; p.ID == "" || taken[p.ID]; salt = p.ID {
			p.ID = ID(p.Title + salt)
		}
		taken[p.ID] = true
		doc.loops = append(doc.loops, p)
		i += n - 1
	}
	return doc, err
}

// plainSpace turns the no-break spaces of pasted text into those that markdown knows after "##" and "-".
func plainSpace(r rune) rune {
	if r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
		return ' '
	}
	return r
}

// read reads the loop whose heading is entries[0], and says how many entries it has: none if it is no loop.
func read(entries []markdown.Entry) (placed, int) {
	head := entries[0]
	p := placed{level: head.Level, Loop: Loop{Status: Open, Line: head.Line}}
	p.written, p.Title = cutID(head.Body)
	if p.ID = p.written; p.ID == "" && head.Level == 1 {
		return placed{}, 0
	}
	p.spans = []span{{from: head.Line - 1, to: head.EndLine, label: headingLabel, value: p.Title}}
	n := 1
	for ; n < len(entries); n++ {
		if e := entries[n]; e.Block == markdown.Heading {
			if id, _ := cutID(e.Body); id != "" || p.written == "" || e.Level <= head.Level {
				break
			}
		}
	}
	// Comments and unclosed fences at the end belong to the file, and stay when the loop goes.
	for entries[n-1].Block == markdown.HTML || n == len(entries) && splice.Unclosed(entries[n-1].Text) {
		n--
	}
	for _, e := range entries[1:n] {
		for _, s := range spansOf(e) {
			if _, again := p.field(s.label); again {
				s.label = ""
			}
			p.set(s.label, s.value)
			p.spans = append(p.spans, s)
		}
	}
	p.EndLine = entries[n-1].EndLine
	if _, ok := p.field("Status"); !ok && p.written == "" {
		return placed{}, 0
	}
	return p, n
}

func (p placed) field(label string) (span, bool) {
	if i := slices.IndexFunc(p.spans, func(s span) bool { return s.label == label }); i >= 0 {
		return p.spans[i], true
	}
	return span{}, false
}

func cutID(heading string) (id, title string) {
	m := headingPattern().FindStringSubmatch(heading)
	switch {
	case m == nil:
		return "", oneLine(heading)
	case len(m[1]) == 10 && m[1][0]|0x20 != 'l':
		return strings.ToLower(m[1]), oneLine(m[2])
	}
	return strings.ToUpper(m[1]), oneLine(m[2])
}

// spansOf reads a bullet as one field, and a paragraph as a field on each line.
func spansOf(e markdown.Entry) []span {
	switch e.Block {
	case markdown.Item:
		return itemSpans(e)
	case markdown.Paragraph:
		var spans []span
		for i, line := range text.Lines(e.Text) {
			spans = append(spans, labelled(line, e.Line-1+i, e.Line+i))
		}
		return spans
	}
	return []span{{from: e.Line - 1, to: e.EndLine}}
}

// itemSpans ends a bullet's field with its wrapped, indented text. An unindented line, a list or another
// paragraph below the value is a person's note, and must outlive a change of the field.
func itemSpans(e markdown.Entry) []span {
	lines, from := text.Lines(e.Text), e.Line-1
	first := labelled(lines[0], from, e.EndLine)
	if first.label == "" {
		return []span{first}
	}
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	n := 1
	for ; n < len(lines) && !text.Blank(lines[n]) && indent(lines[n]) > indent(lines[0]); n++ {
		if marker := strings.TrimLeft(strings.Fields(lines[n])[0], "0123456789"); first.value != "" && len(marker) == 1 && strings.ContainsAny(marker, "-*+.)>") {
			break
		}
	}
	field := labelled(strings.Join(lines[:n], "\n"), from, from+n)
	if field.trailing = len(lines) - n; field.trailing == 0 {
		return []span{field}
	}
	return []span{field, {from: from + skipBlank(lines, n), to: e.EndLine}}
}

func labelled(s string, from, to int) span {
	if m := labelPattern().FindStringSubmatch(s); m != nil {
		// People also write "Blocked by", "Next step" and "Assigned to".
		word, more, _ := strings.Cut(strings.ToLower(strings.TrimSpace(m[1]+m[2])), " ")
		for _, label := range labels {
			if strings.EqualFold(word, label) && slices.Contains([]string{"", "to", "by", "on", "at", "step", "steps", "action"}, more) {
				return span{from: from, to: to, label: label, prefix: m[0], value: oneLine(s[len(m[0]):])}
			}
		}
	}
	return span{from: from, to: to}
}
