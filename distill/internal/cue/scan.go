// Package cue finds in a text the words and shapes that tell a lasting
// statement from a passing one. Each language's words are a data file.
package cue

import (
	"slices"
	"strings"
	"sync"
)

// A scanner remembers the words that it has looked up.
type scanner struct {
	lex     *lexicon
	words   map[string]word
	matches []match
}

type word struct {
	folded string
	terms  []term
}

// A match is a phrase found at the tokens from first to last.
type match struct {
	first, last int
	sense
}

const maxRemembered = 1 << 16

var scanners = sync.Pool{New: func() any { return &scanner{lex: loaded(), words: map[string]word{}} }}

// Scan returns the tokens of text with their cues. It reuses the memory of buf, which may be nil.
func Scan(buf []Token, text string) []Token {
	s, _ := scanners.Get().(*scanner)
	defer scanners.Put(s)
	tokens := split(buf[:0], text)
	for i := range tokens {
		s.lookUp(&tokens[i])
		if i == 0 || tokens[i-1].Kind >= Symbol {
			tokens[i].Cues = tokens[i].Cues.without(Name) // any word has a capital there
		}
	}
	s.matches = s.matches[:0]
	for i, t := range tokens {
		for _, term := range t.terms {
			s.follow(tokens, i, i, int32(term))
		}
	}
	s.mark(tokens)
	return tokens
}

var buffers = sync.Pool{New: func() any { return new([]Token) }}

// Borrow is Scan into memory that is used again once the caller has called done.
func Borrow(text string) (tokens []Token, done func()) {
	buf, _ := buffers.Get().(*[]Token)
	*buf = Scan(*buf, text)
	return *buf, func() { buffers.Put(buf) }
}

// In returns the classes of all the cues in tokens.
func In(tokens []Token) Set {
	var all Set
	for i := range tokens {
		all = all.Or(tokens[i].Cues)
	}
	return all
}

func (s *scanner) lookUp(t *Token) {
	key := t.Text
	if t.Kind == Value {
		t.Text = strings.ToLower(strings.Trim(t.Text, "`"))
		if !t.Cues.Any(Number, Clock, Date, Ratio, Money) {
			return
		}
		key = "#"
	}
	w, ok := s.words[key]
	if !ok {
		if len(s.words) == maxRemembered {
			clear(s.words)
		}
		key = strings.Clone(key)
		w.folded = fold(key)
		w.terms = s.lex.termsOf(w.folded)
		s.words[key] = w
	}
	if t.terms = w.terms; t.Kind != Value {
		t.Text = w.folded
	}
}

// follow collects the phrases that start at first, having reached a node at last.
func (s *scanner) follow(tokens []Token, first, last int, at int32) {
	n, end := &s.lex.nodes[at], last+1 == len(tokens)
	for _, sense := range n.senses {
		if (!sense.first || first == 0 || tokens[first-1].Kind >= Symbol) && (!sense.last || end || tokens[last+1].Kind >= Symbol) {
			s.matches = append(s.matches, match{first, last, sense})
		}
	}
	if !n.inner || end {
		return
	}
	for _, term := range tokens[last+1].terms {
		if next, ok := s.lex.edges[edge{at, term}]; ok {
			s.follow(tokens, first, last+1, next)
		}
	}
}

// mark gives the tokens their cues. A phrase hides the shorter ones inside it,
// so that "no need to" is not read as "need to".
func (s *scanner) mark(tokens []Token) {
	var votes [maxLanguages]int
	for _, m := range s.matches {
		if m.class == Common {
			votes[m.language]++
		}
	}
	most := slices.Max(votes[:])
	matches := slices.DeleteFunc(s.matches, func(m match) bool { return m.native && votes[m.language] < most })
	reach, looseReach := -1, -1 // the last token of any phrase that started earlier
	for len(matches) > 0 {
		first, n, longest, listed := matches[0].first, 0, 0, false
		for ; n < len(matches) && matches[n].first == first; n++ {
			if m := matches[n]; m.class == Relative {
				continue // it hides nothing from the model
			} else if m.loose {
				looseReach = max(looseReach, m.last)
			} else {
				longest, listed = max(longest, m.last), listed || !m.ending
			}
		}
		for _, m := range matches[:n] {
			visible := m.last >= longest && m.last > reach && (!m.ending || !listed && m.last > looseReach)
			for i := first; i <= m.last; i++ {
				if visible || Of(Common, Negation, Calendar, Change, Relative).Has(m.class) {
					tokens[i].Cues.Add(m.class)
				} else {
					tokens[i].Hidden.Add(m.class)
				}
			}
		}
		matches, reach = matches[n:], max(reach, longest)
	}
}
