package index

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/vellum/levenshtein"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/words"
)

// A tally is a number for each chunk, which knows the few that are not 0.
type tally struct {
	of      []float32
	touched []int32
}

// add takes no negative amount.
func (t *tally) add(n int, amount float32) {
	if t.of[n] == 0 && amount > 0 {
		t.touched = append(t.touched, int32(n))
	}
	t.of[n] += amount
}

func (t *tally) reset() {
	for _, n := range t.touched {
		t.of[n] = 0
	}
	t.touched = t.touched[:0]
}

// count adds to r.found how often each chunk has the term, in any of its forms.
func (r *ranking) count(t *term) {
	if t.forms == nil {
		t.forms = map[string]words.Kinship{t.word: words.Same}
		if !t.exact {
			t.forms = words.Kin(t.word, r.language, r.store.WithPrefix)
			for _, word := range t.joined {
				t.forms[word] = words.Form
			}
		}
	}
	r.countForms(t.forms)
	if t.bare != "" {
		r.store.Postings(t.bare, func(n, _ int) { r.found.add(n, bareAmount) })
	}
	for _, n := range withAll(r.store, t.parts) {
		r.found.add(n, partsAmount)
	}
}

// countForms goes in order, so that rounding is the same in every run.
func (r *ranking) countForms(forms map[string]words.Kinship) {
	for _, form := range slices.Sorted(maps.Keys(forms)) {
		kinship := forms[form]
		r.store.Postings(form, func(n, count int) {
			if kinship != words.GermanForm || !r.store.Shape(n).Is(chunk.English) {
				r.found.add(n, kinAmount[kinship]*float32(count))
			}
		})
	}
}

// withAll returns the chunks that have all the terms, in order.
func withAll(s *store.Store, terms []string) (chunks []int) {
	for i, term := range terms {
		var next []int
		s.Postings(term, func(n, _ int) {
			if _, had := slices.BinarySearch(chunks, n); had || i == 0 {
				next = append(next, n)
			}
		})
		slices.Sort(next)
		if chunks = next; len(chunks) == 0 {
			break
		}
	}
	return chunks
}

func typos(edits uint8) func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
	return sync.OnceValues(func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
		return levenshtein.NewLevenshteinAutomatonBuilder(edits, true)
	})
}

var oneTypo, twoTypos = typos(1), typos(2)

// correct gives a term the spellings that are one slip away from it, or two in
// a long word. A number or an ID that is nearly right is another one.
func (r *ranking) correct(t *term) (corrected bool) {
	length := utf8.RuneCountInString(t.word)
	if t.exact || t.faint || len(r.phrases) > 0 || length < 4 || length > 24 || strings.ContainsFunc(t.word, unicode.IsDigit) {
		return false
	}
	const maxTypos = 4
	if r.typos++; r.typos > maxTypos {
		return false
	}
	spellings := func(builder func() (*levenshtein.LevenshteinAutomatonBuilder, error), edits uint8) []string {
		b, err := builder()
		if err != nil {
			return nil
		}
		automaton, err := b.BuildDfa(t.word, edits)
		if err != nil {
			return nil
		}
		return slices.DeleteFunc(r.store.Accepted(automaton), func(word string) bool {
			return word == t.word || !unicode.IsLetter([]rune(word)[0]) || words.IsStop(word, r.language)
		})
	}
	found := spellings(oneTypo, 1)
	if len(found) == 0 && length >= 8 && !r.question {
		found = spellings(twoTypos, 2)
	}
	if len(found) > 0 {
		t.weight *= typoWeight
	}
	for _, word := range found {
		for form, kinship := range words.Kin(word, r.language, r.store.WithPrefix) {
			t.forms[form] = max(t.forms[form], kinship)
		}
	}
	return len(found) > 0
}
