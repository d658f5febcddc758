package erase

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// mark takes the text's place. It is a plain word in markdown, in YAML and in a file's name.
const mark = "FORGOTTEN"

// An Eraser erases one text.
type Eraser struct {
	Mark   string
	text   []rune    // in its normal form
	size   int       // of the text, in bytes
	starts [256]bool // the bytes with which a spelling of it can start
	ids    map[string]string
	taken  map[string]bool // the new IDs
}

// New returns the eraser of a workspace's nth forgotten text, counted from 1.
// Each has its own mark, so that two files or IDs never become one.
func New(s string, nth int) (*Eraser, error) {
	e := &Eraser{Mark: mark, text: normal(s), ids: map[string]string{}, taken: map[string]bool{}}
	if nth > 1 {
		e.Mark += strconv.Itoa(nth)
	}
	if e.size = len(norm.NFC.String(string(e.text))); e.size < 3 {
		return nil, fault.Usage.New("the text is too short to be told from other words", "give more of it")
	}
	e.starts = firstBytes(e.text[0])
	if e.Find(Message, e.Mark) != nil {
		return nil, fault.Usage.New("the text is part of "+e.Mark+", which would take its place", "give more of it")
	}
	if e.match(s[gapAt(s, false, ' ').size:], false) == 0 {
		return nil, fault.Usage.New("the text has several paragraphs or list items", "forget them one at a time")
	}
	return e, nil
}

// strike replaces the text, and leaves IDs as they are.
func (e *Eraser) strike(path, s string) string {
	found := e.Find(path, s)
	if found == nil {
		return s
	}
	var out strings.Builder
	at, binary := 0, Binary(s)
	for _, span := range found {
		if out.WriteString(s[at:span.From]); binary { // its offsets must stay right
			out.WriteString(strings.Repeat("X", span.To-span.From))
		} else {
			out.WriteString(e.markAt(s, span))
		}
		at = span.To
	}
	return out.String() + s[at:]
}

// markAt returns the mark for a span, with the end of any emphasis that is half inside it, as in "**Jane** Doe".
func (e *Eraser) markAt(s string, span Span) string {
	const marks = "*`"
	before, inside, after := s[:span.From], s[span.From:span.To], s[span.To:]
	opens, closes := before[len(strings.TrimRight(before, marks)):], after[:len(after)-len(strings.TrimLeft(after, marks))]
	switch {
	case closes == "" && strings.Contains(inside, opens):
		return e.Mark + opens
	case opens == "" && strings.Contains(inside, closes):
		return closes + e.Mark
	}
	return e.Mark
}

// Text returns a message or a name without the text and the IDs that Learn found.
func (e *Eraser) Text(s string) string { return e.rename(e.strike(Message, s)) }

// Path returns a file's path without the text.
func (e *Eraser) Path(path string) string {
	if path == layout.ForgottenFile {
		return path
	}
	return e.strike(Message, path)
}

// File returns a file's content without the text and the IDs that Learn found. All other bytes stay.
func (e *Eraser) File(path string, raw []byte) []byte {
	old := Plain(raw)
	s := e.strike(path, old)
	if layout.Classify(path).Class != layout.Foreign && !Binary(s) {
		s = e.rename(s)
	}
	switch {
	case s == old:
		return raw
	case isUTF16(raw):
		return text.Rewrite(raw, s)
	}
	return []byte(s)
}
