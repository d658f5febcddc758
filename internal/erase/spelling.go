package erase

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// normal returns the form that all spellings of a text share: its words in lower case and decomposed, a space apart.
func normal(s string) (text []rune) {
	for last := ' '; ; last = text[len(text)-1] {
		g := gapAt(s, false, last)
		r, size := next(s[g.size:], false)
		if size == 0 {
			return text
		}
		if g.parts && text != nil {
			text = append(text, ' ')
		}
		text, s = spell(text, r), s[g.size+size:]
	}
}

// spell appends the normal form of a character.
func spell(text []rune, r rune) []rune {
	var buffer [utf8.UTFMax]byte
	if r = fold(r); r < utf8.RuneSelf || norm.NFD.Properties(utf8.AppendRune(buffer[:0], r)).Decomposition() == nil && !unicode.Is(unicode.Hangul, r) {
		return append(text, r)
	}
	for _, part := range norm.NFD.String(string(r)) {
		text = append(text, fold(part))
	}
	return text
}

// fold makes one of a letter's cases, and of straight and curly quotation marks.
func fold(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”', '„':
		return '"'
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// firstBytes returns the bytes that can start a text whose normal form starts with first.
func firstBytes(first rune) (starts [256]bool) {
	starts[string(first)[0]] = true
	for b := 0xEA; b <= 0xEF && first >= utf8.RuneSelf; b++ { // Hangul, and what else decomposes or folds above the kana
		starts[b] = true
	}
	var buffer [4]rune
	for r := range rune(0x3100) {
		if spell(buffer[:0], r)[0] != first {
			continue
		}
		starts[string(r)[0]] = true
		if b, ok := charmap.Windows1252.EncodeRune(r); ok {
			starts[b] = true
		}
	}
	return starts
}

// next reads one character. In a quoted value of YAML it may be an escape. A byte that is not UTF-8 is Windows-1252.
func next(s string, quoted bool) (r rune, size int) {
	if quoted && strings.HasPrefix(s, `\`) {
		if r, _, rest, err := strconv.UnquoteChar(s, '"'); err == nil {
			return r, len(s) - len(rest)
		}
	}
	if r, size = utf8.DecodeRuneInString(s); r == utf8.RuneError && size == 1 {
		r = charmap.Windows1252.DecodeByte(s[0])
	}
	return r, size
}

// insideRune reports whether the byte at a place continues a character of UTF-8.
func insideRune(s string, at int) bool {
	start := at
	for start > max(0, at-utf8.UTFMax) && !utf8.RuneStart(s[start]) {
		start--
	}
	_, size := utf8.DecodeRuneInString(s[start:])
	return start < at && start+size > at
}

// emphasis reports the marks of markdown that may stand anywhere in a text, and are no part of it.
func emphasis(r rune) bool { return r == '*' || r == '`' }

// A gap is what stands between two characters of a text in prose, in a key, an address or a file's name.
type gap struct {
	size  int
	parts bool // it separates words
	ends  bool // it reaches the next paragraph or list item, where a text does not go on
}

// gapAt reads the gap at the start of s, which follows the character last.
func gapAt(s string, quoted bool, last rune) (g gap) {
	for wrapped := false; ; {
		r, size := next(s[g.size:], quoted)
		following, _ := next(s[g.size+size:], quoted)
		switch {
		case emphasis(r):
			g.ends = g.ends || wrapped && r == '*' && following == ' '
		case unicode.IsSpace(r) || r == '-' || r == '_' || r == '\\':
			g.parts, g.ends = true, g.ends || wrapped && (r == '\n' || r == '-')
			wrapped = wrapped || r == '\n'
		case r == '>' && wrapped:
		case r == '.' && !g.parts && unicode.In(last, unicode.L, unicode.M) && unicode.IsLetter(following):
			g.parts = true
		default:
			return g
		}
		g.size += size
	}
}
