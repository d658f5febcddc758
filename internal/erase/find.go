// Package erase takes a text, and the IDs that were derived from it, out of files. It does no I/O.
//
// Every clone repeats an erasure on its own copy of history and must get the
// same bytes, so what this package makes of a file is part of the workspace's format.
package erase

import (
	"slices"
	"strings"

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

// hasYAML reports a file into which git-claw writes users' text as YAML, with its escapes.
func hasYAML(path string) bool {
	class := layout.Classify(path).Class
	return class == layout.Proposals || class == layout.Record || strings.HasSuffix(path, "/SKILL.md")
}

// quoting reports whether a place in such a file is on a line with escapes, and whether it is inside one.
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
	for want := e.text; len(want) > 0; {
		if want[0] == ' ' {
			g := gapAt(s[at:], quoted, e.text[len(e.text)-len(want)-1])
			if !g.parts || g.ends {
				return 0
			}
			at, want = at+g.size, want[1:]
		}
		r, size := next(s[at:], quoted)
		if at += size; size == 0 {
			return 0
		}
		if emphasis(r) && at > size {
			continue
		}
		var buffer [4]rune
		parts := spell(buffer[:0], r)
		if len(parts) > len(want) || !slices.Equal(parts, want[:len(parts)]) {
			return 0
		}
		want = want[len(parts):]
	}
	return at
}

// minBinary is the length below which a text would be found in binary files by chance.
const minBinary = 8

// Find returns where the Plain content of a file has the text: in any letter
// case or encoding, with any separator between its words, wrapped, emphasized, or escaped in YAML.
func (e *Eraser) Find(path, s string) (found []Span) {
	if path == layout.ForgottenFile || Binary(s) && e.size < minBinary {
		return nil
	}
	escapes := hasYAML(path)
	for at := 0; at < len(s); at++ {
		if !e.starts[s[at]] && (!escapes || s[at] != '\\') || insideRune(s, at) {
			continue
		}
		size := e.match(s[at:], false)
		if escapes && (size > 0 || e.match(s[at:], true) > 0) {
			quoted, inside := quoting(s, at)
			if size = e.match(s[at:], quoted); inside {
				continue
			}
		}
		if size == 0 {
			continue
		}
		opens := func(prefix string) bool { return strings.HasPrefix(s[strings.LastIndexByte(s[:at], '\n')+1:], prefix) }
		trailer := path == Message && opens("Claw-") // the gate reads these, and no user's text gets into them
		pastHeading := strings.Contains(s[at:at+size], "\n") && strings.HasSuffix(path, ".md") && opens("#")
		if !trailer && !pastHeading {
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
		r, size := next(rest, quoted && hasYAML(path))
		found.WriteRune(r)
		rest = rest[size:]
	}
	return found.String()
}
