// Package words cuts text into searchable words and knows which words are
// forms of one another.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A Kind says how a token stands to the text. Words and characters are the
// text in sequence; the other kinds overlap them.
type Kind uint8

// The kinds of tokens.
const (
	Word     Kind = iota // a run of letters and digits, or a name such as C++
	Char                 // one character of a script that is written without spaces
	Pair                 // two such characters
	Part                 // a piece of a camelCase word or of one with digits; follows its word
	Compound             // words joined by _ - or .; follows the last of them
	Signed               // a word with the sign before it: .env, #536, @ana; follows its word
)

// A Token is a term and the bytes of the text that it came from.
type Token struct {
	Term       string
	Kind       Kind
	Start, End int
}

// InSequence reports whether the token overlaps no other that is in sequence.
func (t Token) InSequence() bool { return t.Kind <= Char }

// maxTerm cuts encoded blobs, in text and in queries alike.
const maxTerm = 64

// Split returns the tokens of s. Terms are folded, not stemmed: a search looks
// up the forms of its words, so it can still tell an exact match from another.
func Split(s string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		p := splitter{s: s, yield: yield}
		for i := 0; i < len(s) && !p.stopped; {
			switch class, size := classAt(s, i); class {
			case letter:
				i = p.compound(i)
			case unspaced:
				i = p.characters(i)
			case symbol:
				p.emit(Word, i, i+size)
				i += size
			default:
				i += size
			}
		}
	}
}

type class uint8

const (
	other class = iota
	letter
	mark
	unspaced
	symbol
)

func classAt(s string, i int) (class, int) {
	if i >= len(s) {
		return other, 0
	}
	if b := s[i]; b < utf8.RuneSelf {
		if 'a' <= b|0x20 && b|0x20 <= 'z' || isDigit(b) {
			return letter, 1
		}
		return other, 1
	}
	r, size := utf8.DecodeRuneInString(s[i:])
	switch {
	case r == 'ﾞ', r == 'ﾟ', r == '\u00AD', unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r):
		return mark, size
	case r >= 0xE00 && (r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)):
		return unspaced, size
	case unicode.IsLetter(r), unicode.IsNumber(r):
		return letter, size
	case r != utf8.RuneError && unicode.Is(unicode.So, r):
		return symbol, size
	}
	return other, size
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

type splitter struct {
	s       string
	yield   func(Token) bool
	stopped bool
}

func (p *splitter) emit(kind Kind, start, end int) {
	term := Fold(p.s[start:end])
	if kind == Compound {
		term = join(term)
	}
	if len(term) > maxTerm {
		term = strings.ToValidUTF8(term[:maxTerm], "")
	}
	if term != "" && !p.stopped {
		p.stopped = !p.yield(Token{term, kind, start, end})
	}
}

// join drops a compound's separators, so that snake_case is snakeCase and
// e-mail is email. Those between digits stay: 2.41 is not 241.
func join(s string) string {
	out := make([]byte, 0, len(s))
	for i := range len(s) {
		if !strings.ContainsRune("_-.", rune(s[i])) || i > 0 && i+1 < len(s) && isDigit(s[i-1]) && isDigit(s[i+1]) {
			out = append(out, s[i])
		}
	}
	return string(out)
}

// compound reads the words that are joined to the one at start.
func (p *splitter) compound(start int) int {
	name, count, named := start, 0, 0 // name is where the words joined by _ start
	for i := start; ; i++ {
		i = p.word(i)
		count, named = count+1, named+1
		if count == 1 && start > 0 && strings.ContainsRune(".#@", rune(p.s[start-1])) && (start == 1 || p.s[start-2] != '.') {
			p.emit(Signed, start-1, i)
		}
		next, _ := classAt(p.s, i+1)
		goesOn := next == letter && (p.s[i] == '_' || p.s[i] == '-' || p.s[i] == '.')
		if goesOn && p.s[i] == '_' {
			continue
		}
		if named > 1 && (goesOn || named < count) {
			p.emit(Compound, name, i)
		}
		if name, named = i+1, 0; !goesOn {
			if count > 1 {
				p.emit(Compound, start, i)
			}
			return i
		}
	}
}

func (p *splitter) word(start int) int {
	end, plain := start, true
	for {
		class, size := classAt(p.s, end)
		if class != letter && class != mark {
			break
		}
		plain = plain && (end == start && !isDigit(p.s[end]) || p.s[end] >= 'a')
		end += size
	}
	if signs := signsAfter(p.s, start, end); signs > 0 {
		p.emit(Word, start, end+signs)
		return end + signs
	}
	p.emit(Word, start, end)
	if !plain && end-start <= maxTerm && !IsHash(p.s[start:end]) {
		p.parts(start, end)
	}
	return end
}

// signsAfter returns the length of the signs that end a name such as C# or g++.
func signsAfter(s string, start, end int) (n int) {
	switch {
	case strings.HasPrefix(s[end:], "++"):
		return 2
	case end-start == 1 && !isDigit(s[start]) && strings.HasPrefix(s[end:], "#"):
		return 1
	}
	return 0
}

// parts cuts parseHTTPBody2 into parse, HTTP, Body and 2.
func (p *splitter) parts(start, end int) {
	from := start
	var last rune
	for i, r := range p.s[start:end] {
		at := start + i
		rest := p.s[at+utf8.RuneLen(r) : end]
		next, _ := utf8.DecodeRuneInString(rest)
		hump := unicode.IsUpper(r) && (unicode.IsLower(last) || unicode.IsLower(next) && rest != "s")
		if i > 0 && (hump || unicode.IsDigit(r) != unicode.IsDigit(last)) {
			p.emit(Part, from, at)
			from = at
		}
		last = r
	}
	if from > start {
		p.emit(Part, from, end)
	}
}

// characters reads a run of a script without spaces, singly and in pairs.
func (p *splitter) characters(i int) int {
	for previous := -1; ; {
		class, size := classAt(p.s, i)
		if class != unspaced {
			return i
		}
		start := i
		for class = mark; class == mark; class, size = classAt(p.s, i) {
			i += size
		}
		p.emit(Char, start, i)
		if previous >= 0 {
			p.emit(Pair, previous, i)
		}
		previous = start
	}
}

// IsHash reports whether s may be the start of a commit's hash or of an ID.
func IsHash(s string) bool {
	return len(s) >= 4 && strings.Trim(s, "0123456789abcdefABCDEF") == "" &&
		(len(s) >= 6 || strings.ContainsAny(s, "0123456789") && strings.Trim(s, "0123456789") != "")
}

// Fold removes the differences of letter case, width and accent.
func Fold(s string) string {
	ascii := true
	for i := range len(s) {
		ascii = ascii && s[i] < utf8.RuneSelf
	}
	if ascii {
		return strings.ToLower(s)
	}
	out := make([]byte, 0, len(s))
	var base rune
	for _, r := range norm.NFKD.String(s) {
		r = unicode.ToLower(r)
		// The breve makes a letter of its own in Russian, as the marks on kana do.
		if r == '\u00AD' || '\u0300' <= r && r <= '\u036F' && (base != 'и' || r != '\u0306') {
			continue
		}
		if base = r; plain(r) != "" {
			out = append(out, plain(r)...)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return norm.NFC.String(string(out))
}

// plain spells the letters that Unicode does not take apart.
func plain(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	case 'ς':
		return "σ"
	}
	return ""
}
