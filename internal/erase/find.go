// Package erase takes a text, and the IDs that were derived from it, out of files. It does no I/O.
//
// Every clone repeats an erasure on its own copy of history and must get the
// same bytes, so what this package makes of a file is part of the workspace's format.
package erase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// Message stands for the path of what is no file, such as a commit's message or a file's name.
const Message = ""

// A Span is the bytes [From:To] of Plain content.
type Span struct{ From, To int }

// Plain returns content as it is searched: as it is, unless it is UTF-16.
func Plain(raw []byte) string {
	if isUTF16(raw) {
		return text.Decode(raw)
	}
	return string(raw)
}

func isUTF16(raw []byte) bool {
	return len(raw) > 1 && (raw[0] == 0xFF && raw[1] == 0xFE || raw[0] == 0xFE && raw[1] == 0xFF)
}

// Binary tells content that is no text, as git does.
func Binary(s string) bool { return strings.Contains(s[:min(len(s), 8000)], "\x00") }

// separates reports what may stand between two words in prose, in a key or in a file's name.
func separates(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == '_' || r == '\\' }

func fold(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

// normal returns the form that all spellings of a text share.
func normal(s string) []rune {
	return []rune(strings.Map(fold, strings.Join(strings.FieldsFunc(s, separates), " ")))
}

// next reads one character. In a quoted value of YAML it may be an escape.
func next(s string, quoted bool) (r rune, size int) {
	if quoted && strings.HasPrefix(s, `\`) {
		if r, _, rest, err := strconv.UnquoteChar(s, '"'); err == nil {
			return r, len(s) - len(rest)
		}
	}
	return utf8.DecodeRuneInString(s)
}

// quoting reports whether a place in a file of proposals is on a line with escapes, and whether it is inside one.
func quoting(s string, at int) (quoted, inside bool) {
	start := strings.LastIndexByte(s[:at], '\n') + 1
	line, _, _ := strings.Cut(s[start:], "\n")
	if !strings.Contains(line, `\`) || !strings.HasSuffix(strings.TrimSpace(line), `"`) {
		return false, false
	}
	for start < at {
		_, size := next(s[start:], true)
		start += size
	}
	return true, start > at
}

// match returns how many bytes at the start of s spell the text, or 0.
func (e *Eraser) match(s string, quoted bool) int {
	at := 0
	for _, want := range e.text {
		r, size := next(s[at:], quoted)
		if want != ' ' {
			if at += size; size == 0 || fold(r) != want {
				return 0
			}
			continue
		}
		// A text may wrap, but it does not go on in the next paragraph or list item.
		from, wrapped := at, false
		for ; size > 0 && separates(r) && (!wrapped || r != '\n' && r != '-'); r, size = next(s[at:], quoted) {
			at, wrapped = at+size, wrapped || r == '\n'
		}
		if at == from {
			return 0
		}
	}
	return at
}

// minBinary is the length below which a text would be found in binary files by chance.
const minBinary = 8

// Find returns where the Plain content of a file has the text: in any letter
// case, with any separator between its words, wrapped, or escaped in a proposal.
func (e *Eraser) Find(path, s string) (found []Span) {
	if path == layout.ForgottenFile || Binary(s) && len(string(e.text)) < minBinary {
		return nil
	}
	ledger := layout.Classify(path).Class == layout.Proposals
	for at := 0; at < len(s); at++ {
		if !e.starts[s[at]] && (!ledger || s[at] != '\\') {
			continue
		}
		size := e.match(s[at:], false)
		if ledger && (size > 0 || e.match(s[at:], true) > 0) {
			quoted, inside := quoting(s, at)
			if size = e.match(s[at:], quoted); inside {
				continue
			}
		}
		// The gate reads these trailers, and no user's text gets into them.
		if size > 0 && (path != Message || !strings.HasPrefix(s[strings.LastIndexByte(s[:at], '\n')+1:], "Claw-")) {
			found = append(found, Span{at, at + size})
			at += size - 1
		}
	}
	return found
}

// At returns the text that Find found at a span, in a spelling that gives the same Eraser.
func At(path, s string, span Span) string {
	if span.From < 0 || span.To > len(s) || span.From >= span.To {
		return ""
	}
	quoted, _ := quoting(s, span.From)
	var found strings.Builder
	for rest := s[span.From:span.To]; rest != ""; {
		r, size := next(rest, quoted && layout.Classify(path).Class == layout.Proposals)
		found.WriteRune(r)
		rest = rest[size:]
	}
	return found.String()
}
