package words

import (
	"slices"
	"strings"
)

// German writes a compound as one word, whose last part says what it is: a
// Datenbanksicherung is a Sicherung. A vocabulary is searched by its starts,
// so such a word is also listed by its stem, written backwards.
const (
	tailMark    = "\x01t"
	minCompound = 9 // letters
	minTail     = 4
)

// Tail returns the term under which a German word is found by its end, or "" for a short one.
func Tail(term string) string {
	if len(term) < minCompound || strings.ContainsFunc(term, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	return backwards(term) + " " + term
}

func backwards(term string) string {
	letters := []byte(germanStem(term))
	slices.Reverse(letters)
	return tailMark + string(letters)
}

// compounds returns the German words that end in a form of term.
func compounds(term string, vocabulary Vocabulary) (found []string) {
	end := backwards(term)
	if len(end) < len(tailMark)+minTail {
		return nil
	}
	for _, tail := range vocabulary(end) {
		// A syllable more makes no compound: a Versicherung is no Sicherung.
		if stem, word, _ := strings.Cut(tail, " "); len(stem) >= len(end)+minTail {
			found = append(found, word)
		}
	}
	return found
}
