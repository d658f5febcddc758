package index

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-claw/index/when"
	"git-claw/index/words"
)

// maxTerms bounds the work of one search. A longer query keeps its first words.
const maxTerms = 256

// A plan is a query as ranking reads it.
type plan struct {
	terms    []*term
	sequence []string   // all its words, in order
	phrases  [][]string // each must occur as it is
	quotes   [][]string // the phrases that a question quotes, which only put their entries first
	periods  []when.Period
	language words.Language
	question bool // a sentence, whose answer may lie beside the entries that have its words
	asksTime bool
	asksName bool
}

// A term is one thing that a query asks for.
type term struct {
	word   string
	parts  []string // of a compound, which also matches where all of them occur
	joined []string // it and a word beside it, written as one
	bare   string   // a signed word without its sign
	weight float32
	faint  bool // it adds to a hit's score but makes no hit
	exact  bool // it has no other forms

	forms   map[string]words.Kinship
	rarity  float32
	speaker bool // it mostly occurs as a label
}

func parse(query string, today when.Day) *plan {
	p := &plan{periods: when.Find(query, today), question: strings.ContainsAny(query, "?？")}
	tokens := slices.Collect(words.Split(query))
	for _, t := range tokens {
		p.language |= words.LanguageOf(t.Term)
		p.question = p.question || words.Asks(t.Term)
		p.asksTime = p.asksTime || words.AsksTime(t.Term)
		p.asksName = p.asksName || words.AsksName(t.Term)
		if t.InSequence() {
			p.sequence = append(p.sequence, t.Term)
		}
	}
	p.question = len(p.sequence) > 2 && (p.question || p.language != 0 && len(p.sequence) > 5)
	quoted := quotations(query)
	for _, q := range quoted {
		if phrase := sequence(query[q[0]:q[1]]); len(phrase) > 0 {
			p.phrases = append(p.phrases, phrase)
		}
	}
	var stops []*term
	outside := false // it has words that are not quoted
	for i, t := range tokens {
		next := p.termFor(tokens, i)
		if next == nil {
			continue
		}
		inQuotes := slices.ContainsFunc(quoted, func(q [2]int) bool { return q[0] <= t.Start && t.End <= q[1] })
		if slices.ContainsFunc(p.periods, func(d when.Period) bool { return d.Start <= t.Start && t.End <= d.End }) && !inQuotes {
			next.weight, next.faint, next.exact = next.weight*dateWeight, true, true
		}
		if p.question && words.Frames(t.Term) {
			next.weight *= frameWeight
		}
		// In capitals, US, IT and WHO are names.
		acronym := t.End-t.Start > 1 && query[t.Start:t.End] == strings.ToUpper(t.Term) && query != strings.ToUpper(query)
		if t.Kind == words.Word && !acronym && words.IsStop(t.Term, p.language) {
			stops = append(stops, next)
		} else {
			if n := len(p.terms); n > 0 && t.Kind == words.Word && tokens[i-1].Kind == words.Word && p.terms[n-1].word == tokens[i-1].Term {
				last, joined := p.terms[n-1], tokens[i-1].Term+t.Term
				last.joined, next.joined = append(last.joined, joined), []string{joined}
			}
			p.add(next)
			outside = outside || !inQuotes
		}
	}
	// A question may be answered beside the entry that has its phrase.
	if p.question && outside {
		p.quotes, p.phrases = p.phrases, nil
	}
	if len(p.terms) == 0 {
		p.question = false
		for _, t := range stops {
			t.exact = true
			p.add(t)
		}
	}
	return p
}

func (p *plan) add(t *term) {
	if len(p.terms) < maxTerms && !slices.ContainsFunc(p.terms, func(other *term) bool { return other.word == t.word }) {
		p.terms = append(p.terms, t)
	}
}

// termFor returns the term that a token stands for, or nil when another token speaks for it.
func (p *plan) termFor(tokens []words.Token, i int) *term {
	t := tokens[i]
	next := &term{word: t.Term, weight: 1}
	var covers, covered []words.Token
	for j, other := range tokens {
		switch {
		case j == i:
		case other.Start <= t.Start && t.End <= other.End:
			covered = append(covered, other)
		case t.Start <= other.Start && other.End <= t.End:
			covers = append(covers, other)
		}
	}
	inCompound := slices.ContainsFunc(covered, func(c words.Token) bool { return c.Kind == words.Compound })
	switch t.Kind {
	case words.Part:
		return nil
	case words.Char:
		// One character is a word where it stands alone or between kana, and else a hint.
		next.exact = true
		han := words.In(t.Term, unicode.Han)
		if slices.ContainsFunc(covered, func(pair words.Token) bool { return !han || words.In(pair.Term, unicode.Han) }) {
			if !han {
				return nil
			}
			next.weight, next.faint = characterWeight, !p.question
		}
	case words.Pair:
		next.exact = true
		if strings.ContainsFunc(t.Term, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) {
			next.weight = kanaWeight
		}
	case words.Signed:
		if len(covers) == 0 || inCompound {
			return nil
		}
		next.bare, next.exact = covers[0].Term, true
	case words.Compound:
		if len(covered) > 0 && inCompound {
			return nil
		}
		for _, c := range covers {
			if c.Kind == words.Word {
				next.parts = append(next.parts, c.Term)
			}
		}
	case words.Word:
		if inCompound {
			next.weight, next.faint = inCompoundWeight, !p.question
		} else if len(covered) > 0 {
			return nil
		}
		// The parts of camelCase may be written apart, but db1 is not "db" and "1".
		for _, c := range covers {
			if !strings.ContainsFunc(t.Term, unicode.IsDigit) {
				next.parts = append(next.parts, c.Term)
			}
		}
	}
	return next
}

// sequence returns the words of s in order.
func sequence(s string) (terms []string) {
	for t := range words.Split(s) {
		if t.InSequence() {
			terms = append(terms, t.Term)
		}
	}
	return terms
}

// quotations returns the byte ranges between double quotes. A quote that is never closed is punctuation.
func quotations(s string) (found [][2]int) {
	start := -1
	for i, r := range s {
		switch {
		case !strings.ContainsRune(`"“”„«»`, r):
		case start < 0:
			start = i + utf8.RuneLen(r)
		default:
			found, start = append(found, [2]int{start, i}), -1
		}
	}
	return found
}
