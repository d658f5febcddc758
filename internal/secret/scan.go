package secret

import (
	"strings"
	"sync"
)

// A keyword is a place worth a closer look, by a pattern or by a reader.
type keyword struct {
	text string // ASCII letters in lower case; at least two bytes
	rule *rule
	read reader
	next uint16 // in the same bucket
}

// A reader reports the secret, if any, that the keyword at text[start:end] announces.
type reader func(s *scan, start, end int)

// index holds the keywords in buckets by their first three bytes. Unlike an automaton, it is built in microseconds.
type index struct {
	buckets  [1 << 13]uint16
	keywords []keyword
}

func bucket(a, b, c byte) uint32 {
	return (uint32(a) | uint32(b)<<8 | uint32(c)<<16 | 0x202020) * 0x9e3779b1 >> 19
}

func (x *index) add(words string, r *rule, read reader) {
	link := func(word string, third byte) {
		head := &x.buckets[bucket(word[0], word[1], third)]
		x.keywords = append(x.keywords, keyword{word, r, read, *head})
		*head = uint16(len(x.keywords) - 1)
	}
	for word := range strings.SplitSeq(words, " ") {
		if len(word) > 2 {
			link(word, word[2])
			continue
		}
		for _, third := range []byte("abcdefghijklmnopqrstuvwxyz0123456789_-.~:=*\"' \t\xe2\xe3\xef") {
			link(word, third)
		}
	}
}

var (
	keywords     index
	keywordsOnce sync.Once
)

func (x *index) fill() {
	*x = index{keywords: make([]keyword, 1, 1280)}
	// What is added last is tried first, and names a secret that several rules find.
	for _, rules := range [][]rule{tokenRules, gitleaksRules} {
		for i := range rules {
			x.add(rules[i].keywords, &rules[i], nil)
		}
	}
	x.add("-----begin", nil, (*scan).privateKey)
	x.add(passwordCues, nil, (*scan).password)
	x.add(keyCues, nil, (*scan).key)
	x.add(loginCues, nil, (*scan).login)
	x.add("logged", nil, (*scan).loggedIn)
	x.add("bearer authorization", nil, (*scan).authorization)
	x.add("identified", nil, (*scan).identifiedBy)
	for _, p := range passwordOptions {
		x.add(p.programs, nil, command(p.options))
	}
}

// scan is one pass over one text.
type scan struct {
	text  string
	found []Finding
	tried map[*rule]int // up to where a rule has matched; going back would make the pass quadratic
	run   struct{ start, end int }

	bearerEnd int   // the same as tried, for authorization
	attached  value // the last password that was written onto its option
}

// candidates returns what every rule finds, in no order and with overlaps.
func candidates(text string) []Finding {
	keywordsOnce.Do(keywords.fill)
	s := scan{text: text, tried: map[*rule]int{}}
	for i := 0; i+2 < len(text); i++ {
		for n := keywords.buckets[bucket(text[i], text[i+1], text[i+2])]; n != 0; n = keywords.keywords[n].next {
			switch k := &keywords.keywords[n]; {
			case !hasPrefixFold(text[i:], k.text):
			case k.rule != nil:
				s.try(k.rule, i, i+len(k.text))
			default:
				k.read(&s, i, i+len(k.text))
			}
		}
	}
	for i := 0; ; i++ {
		n := strings.IndexByte(text[i:], '@')
		if n < 0 {
			return s.found
		}
		i += n
		s.userinfo(i)
	}
}

func (s *scan) report(rule string, start, end int) {
	s.found = append(s.found, Finding{Rule: rule, Start: start, End: end})
}

// runEnd returns where the run of token characters at i ends. A long run is walked once, however many keywords it holds.
func (s *scan) runEnd(i int) int {
	if i < s.run.start || i >= s.run.end {
		end := i
		for end < len(s.text) && isToken(s.text[end]) {
			if end++; end == s.run.start {
				end = s.run.end
			}
		}
		if end < s.run.end {
			return end
		}
		s.run.start, s.run.end = i, end
	}
	return s.run.end
}

// at returns the byte at i, or 0 outside the text.
func (s *scan) at(i int) byte {
	if i < 0 || i >= len(s.text) {
		return 0
	}
	return s.text[i]
}

// skip passes over at most limit bytes that are in set.
func (s *scan) skip(i, limit int, set string) int {
	for ; limit > 0 && strings.IndexByte(set, s.at(i)) >= 0; limit-- {
		i++
	}
	return i
}

// escapeAt reports whether a quoted string's \n, \r or \t is at i.
func (s *scan) escapeAt(i int) bool {
	return s.at(i) == '\\' && strings.IndexByte("nrt", s.at(i+1)) >= 0
}

func (s *scan) startsWord(i int) bool { return !isAlnum(s.at(i-1)) || s.escapeAt(i-2) }

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isUpper(c &^ 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isName(c byte) bool   { return isAlnum(c) || c == '_' || c == '-' || c == '.' }
func isToken(c byte) bool  { return isName(c) || strings.IndexByte("+/=~:%", c) >= 0 }

// hasPrefixFold ignores the case of the ASCII letters in s.
func hasPrefixFold(s, lower string) bool {
	if len(s) < len(lower) {
		return false
	}
	for i := range len(lower) {
		if c := s[i]; c != lower[i] && (!isUpper(c) || c|0x20 != lower[i]) {
			return false
		}
	}
	return true
}
