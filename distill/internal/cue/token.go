package cue

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind is the sort of a token.
type Kind uint8

// The kinds of tokens.
const (
	Word      Kind = iota
	Character      // of a script that is written without spaces
	Value          // a number, address, path, identifier or piece of code
	Symbol
	Pause // ends a clause
	Stop  // ends a sentence
)

// A Token is a piece of a text, with the cues that it is part of.
type Token struct {
	Text       string // in lower case
	Start, End int    // byte offsets in the text
	Kind       Kind
	Cues       Set
	Hidden     Set // the cues that a longer phrase hides
	terms      []term
}

// unspaced reports whether r is Han, kana or Hangul.
func unspaced(r rune) bool {
	return r >= 0x3041 && r <= 0x9FFF && r != '・' || r == '々' || r >= 0xAC00 && r <= 0xD7A3 || r >= 0x20000 && r < 0x32000
}

func wordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || isDigit(r)
	}
	return !unspaced(r) && (unicode.IsLetter(r) || unicode.IsDigit(r) || r < 0xFE00 && unicode.Is(unicode.Mn, r))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func runeAt(s string, i int) rune {
	r, _ := utf8.DecodeRuneInString(s[i:])
	return r
}

// split appends the tokens of s. Words get their lower case later, from the lexicon.
func split(tokens []Token, s string) []Token {
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		t := Token{Start: i, End: i + size, Kind: Symbol}
		switch {
		case r == ' ' || r == '*' || r == '_':
			i++
			continue
		case unspaced(r):
			t.Kind = Character
		case r == '`' && strings.IndexByte(s[t.End:], '`') > 0:
			t.End += strings.IndexByte(s[t.End:], '`') + 1
			t.Kind, t.Cues = Value, shape(s[i+1:t.End-1]).And(Of(Path, Address, Hash, Rooted, Source, Serial)).Or(Of(Code))
		case wordRune(r) || strings.ContainsRune("/~.$€£¥#@", r) && opensValue(s, i):
			t = compound(s, i)
		case r == '\n' || strings.ContainsRune("。！？!?…", r) || r == '.' && !abbreviation(tokens):
			t.Kind = Stop
		case strings.ContainsRune(",;:，；：、—–()（）[]【】|", r) || r == '-' && runeAt(s, t.End) == ' ':
			t.Kind = Pause
		case r > 0x2000 && unicode.Is(unicode.So, r):
			t.Cues.Add(Emoji)
		case strings.ContainsRune(`"“„«「`, r):
			t.Cues.Add(Quote)
		case !unicode.IsSymbol(r) && r != '%':
			i += size
			continue
		}
		t.Text, i = s[t.Start:t.End], t.End
		tokens = append(tokens, t)
	}
	return tokens
}

// abbreviation reports whether a full stop after the tokens ends no sentence, as in "Dr." or "z. B.".
func abbreviation(tokens []Token) bool {
	if len(tokens) == 0 {
		return false
	}
	t := tokens[len(tokens)-1]
	n := utf8.RuneCountInString(t.Text)
	return t.Kind == Word && (n == 1 || n == 2 && t.Cues.Has(Name) || t.Text == "vs" || t.Text == "ca") || t.Text == "e.g" || t.Text == "i.e"
}

// opensValue reports whether the sign at i starts a path, a price or a ticket number.
func opensValue(s string, i int) bool {
	r, size := utf8.DecodeRuneInString(s[i:])
	next := runeAt(s, i+size)
	if r == '@' {
		return next < utf8.RuneSelf && wordRune(next)
	}
	if r != '/' && r != '~' && r != '.' {
		return isDigit(next)
	}
	before, _ := utf8.DecodeLastRuneInString(s[:i])
	return (i == 0 || before == ' ' || before == '(' || before == '：') && (next == '/' || r != '~' && next < utf8.RuneSelf && wordRune(next))
}

// compound reads a word, or letters and digits held together by punctuation.
func compound(s string, start int) Token {
	_, size := utf8.DecodeRuneInString(s[start:])
	end, plain, firstPart := start+size, unicode.IsLetter(runeAt(s, start)), 0
	for end < len(s) {
		r, size := utf8.DecodeRuneInString(s[end:])
		if wordRune(r) {
			plain = plain && !isDigit(r)
		} else {
			next := runeAt(s, end+size)
			numeric := isDigit(rune(s[end-1])) && isDigit(next)
			joins := strings.ContainsRune("._/@=-'’", r) && (wordRune(next) || r == '/' && (next == '.' || next == '/' || !plain)) ||
				r == ':' && (next == '/' || !plain && isDigit(next)) || r == ',' && numeric
			if !joins || !plain && (r == '\'' || r == '’') {
				break
			}
			if (r == '-' || r == '/') && firstPart == 0 {
				firstPart = end
			}
			plain = plain && strings.ContainsRune("-/'’", r)
		}
		end += size
	}
	if !plain {
		return Token{Start: start, End: end, Kind: Value, Cues: shape(s[start:end])}
	}
	if firstPart > 0 && end-start < 64 {
		end = firstPart
	}
	t := Token{Start: start, End: end}
	if first, size := utf8.DecodeRuneInString(s[start:]); unicode.IsUpper(first) {
		if last, _ := utf8.DecodeLastRuneInString(s[:end]); end-start > 2*size && unicode.IsUpper(last) {
			t.Cues.Add(Shout)
		} else {
			t.Cues.Add(Name)
		}
	}
	return t
}

// hasEnding reports whether what follows the last dot of s is one of the endings.
func hasEnding(s, endings string) bool {
	last := s[strings.LastIndexByte(s, '.')+1:]
	for ending := range strings.FieldsSeq(endings) {
		if last == ending {
			return true
		}
	}
	return false
}

// shape classifies a value by its look.
func shape(s string) Set {
	first := runeAt(s, 0)
	dots, slashes := strings.Count(s, "."), strings.Count(s, "/")
	numeric := strings.Trim(s, "0123456789.,:/-") == ""
	switch {
	case strings.Contains(s, "://"), strings.Contains(s, "@") && dots > 0, numeric && dots == 3:
		return Of(Address)
	case len(s) >= 9 && strings.Trim(s, "0123456789") == "", len(s) >= 10 && strings.Trim(s[1:], "0123456789") == "":
		return Of(Number, Serial)
	case slashes > 0 && (first == '~' || first == '/' && slashes > 1) && !strings.HasPrefix(s, "/tmp") && !strings.HasPrefix(s, "/api"), strings.Contains(s, `:\`):
		return Of(Path, Rooted)
	case first == '@', dots > 0 && hasEnding(s, "com org net io dev app ai co cn de ru jp me xyz local lan internal example"):
		return Of(Address)
	case dots > 0 && hasEnding(s, "md ts tsx js jsx py go rs java vue css html swift kt rb php c h cpp sql csv png jpg pdf"):
		if slashes > 0 {
			return Of(Path, Source)
		}
		return Of(Identifier, Source)
	case strings.ContainsRune("$€£¥", first):
		return Of(Money)
	case first == '#', len(s) >= 7 && strings.Trim(s, "0123456789abcdef-") == "" && !numeric && strings.ContainsAny(s, "0123456789"):
		return Of(Hash)
	case isDigit(first) && (strings.Count(s, "-") == 2 || dots == 2 && len(s) == 10 || slashes == 2):
		return Of(Date)
	case isDigit(first) && strings.Contains(s, ":"):
		return Of(Clock)
	case numeric && slashes == 1:
		return Of(Ratio)
	case numeric && dots == 2, first|0x20 == 'v' && isDigit(runeAt(s, 1)):
		return Of(Version)
	case isDigit(first):
		return Of(Number)
	case slashes > 0:
		return Of(Path)
	}
	return Of(Identifier)
}
