// Package similar tells whether two short texts say the same, or give one
// subject different values. It goes by their words, in any language.
package similar

import (
	"hash/fnv"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-claw/distill/internal/cue"
)

// A Relation is how a new text stands to an old one.
type Relation uint8

// The relations, from the loosest to the closest.
const (
	Unrelated Relation = iota
	Related            // they share much of their wording
	Changed            // the same subject, with another value or the opposite claim
	Same               // the new text adds nothing to the old
)

// A Text is a text prepared for comparison.
type Text struct {
	terms   []term // sorted by key, without repeats
	steps   []step // in the order of the text
	negated bool
	changes bool // it has a word such as "now" or "moved"
}

// A term is the stem of a word, two characters, or a value.
type term struct {
	word     string
	key      uint32
	value    shapes // if it is a value
	decisive bool   // another in its place makes another statement: a name, or "staging"
	assigned bool   // it follows "is" or a colon, after a subject
	holder   bool   // it is a name in a place that takes only one, as after "approved by" or "lives in"
	numbers  bool   // it tells its subject from others, as in "room 101 has"
	contrast bool   // it is one of a set of alternatives
	change   bool
}

// shapes has a bit for each sort of value. One value takes the place of another only if they share one.
type shapes uint8

func shapesOf(cues cue.Set) (s shapes) {
	for bit, is := range [...]bool{
		cues.Any(cue.Number, cue.Ratio, cue.Money), cues.Has(cue.Clock), cues.Any(cue.Date, cue.Calendar), cues.Has(cue.Version),
		cues.Has(cue.Hash), cues.Has(cue.Address), cues.Has(cue.Path), cues.Has(cue.Code),
	} {
		if is {
			s |= 1 << bit
		}
	}
	return s
}

// Prepare reads a text once, for any number of comparisons.
func Prepare(s string) Text {
	tokens, done := cue.Borrow(s)
	defer done()
	return prepare(s, tokens)
}

// PrepareTask is Prepare for a task or the report that it is done. It leaves
// out the words that say how far along it is, so that the two compare as the Same.
func PrepareTask(s string) Text {
	tokens, done := cue.Borrow(s)
	defer done()
	tokens = slices.DeleteFunc(tokens, func(t cue.Token) bool {
		return t.Cues.Any(cue.Tick, cue.Todo, cue.Waiting, cue.Owed, cue.Unfinished, cue.Now, cue.Negation) && !t.Cues.Has(cue.Errand)
	})
	return prepare(s, tokens)
}

func prepare(s string, tokens []cue.Token) Text {
	var t Text
	var few [64]term
	terms := few[:0]
	assigned, held := false, false
	t.steps = make([]step, 0, len(tokens))
	for i, token := range tokens {
		c := token.Cues
		t.negated, t.changes = t.negated || c.Has(cue.Negation), t.changes || c.Has(cue.Change)
		next := term{word: token.Text, value: shapesOf(c), contrast: c.Has(cue.Contrast), change: c.Has(cue.Change)}
		name := c.Any(cue.Name, cue.Shout, cue.Identifier)
		next.decisive, next.holder = name || next.contrast, name && held
		held = next.holder || c.Has(cue.By) && len(terms) > 1 || c.Has(cue.Common) && c.Any(cue.Place, cue.Duty)
		switch {
		case i == 0 && len(tokens) > 2 && tokens[1].Text == ":" && c.Any(cue.Lesson, cue.Decision, cue.Preference, cue.Rule, cue.Remember):
			continue
		case c.Has(cue.Copula) || token.Text == ":" || token.Text == "：" || token.Text == "=":
			assigned = len(terms) > 1 || token.Kind >= cue.Symbol
			t.pass(token, copula)
			continue
		case compares(tokens[i:]):
			next.value = shapesOf(cue.Of(cue.Number))
		case token.Kind >= cue.Symbol, c.Any(cue.Common, cue.Negation) && !c.Any(cue.Contrast, cue.Calendar):
			t.pass(token, function)
			continue
		case token.Kind == cue.Value:
			if c.Has(cue.Identifier) && strings.Contains(token.Text, ".") {
				next.value = shapesOf(cue.Of(cue.Address))
			}
			if before := s[:token.Start]; strings.HasSuffix(before, " -") || strings.HasSuffix(before, "−") {
				next.word = "-" + next.word
			}
			next.numbers = numbersSubject(tokens, i)
		case token.Kind == cue.Word:
			rest := s[token.End:] // "C++" and "C#" are not "C"
			next.word, next.decisive = stem(token.Text), next.decisive || i == 0
			if signs := rest[:len(rest)-len(strings.TrimLeft(rest, "+#"))]; signs == "++" || signs == "#" && len(token.Text) == 1 {
				next.word += signs
			}
		case i+1 < len(tokens) && tokens[i+1].Kind == cue.Character && !tokens[i+1].Cues.Has(cue.Common) && tokens[i+1].Cues.Has(cue.Calendar) == c.Has(cue.Calendar):
			next.word = s[token.Start:tokens[i+1].End]
		case i > 0 && tokens[i-1].Kind == cue.Character && !tokens[i-1].Cues.Has(cue.Common):
			continue // the pair before holds it
		}
		next.key, next.assigned = keyOf(next.word), assigned
		first, _ := utf8.DecodeRuneInString(s[token.Start:])
		at := step{key: next.key, name: name, capital: unicode.IsUpper(first) && !c.Any(cue.User, cue.Assistant)}
		if c.Has(cue.And) {
			at.sort = link
		} else if c.Any(cue.Calendar, cue.Clock, cue.Date, cue.Habit, cue.Always) {
			at.sort = when
		}
		terms, t.steps = append(terms, next), append(t.steps, at)
	}
	slices.SortStableFunc(terms, func(a, b term) int { return int(int64(a.key) - int64(b.key)) })
	t.terms = slices.Clone(slices.CompactFunc(terms, func(a, b term) bool { return a.key == b.key }))
	return t
}

// compares reports whether tokens open with a sign such as that of "> 5".
func compares(tokens []cue.Token) bool {
	return tokens[0].Kind == cue.Symbol && strings.ContainsAny(tokens[0].Text, "<>≤≥≠") &&
		len(tokens) > 1 && (tokens[1].Cues.Any(cue.Number, cue.Money) || tokens[1].Text == "=")
}

// numbersSubject reports whether the token at i is a whole number between a text's first words and its verb.
func numbersSubject(tokens []cue.Token, i int) bool {
	verb := cue.Of(cue.Present, cue.Copula, cue.Must, cue.Duty)
	return 0 < i && i < min(4, len(tokens)-1) && strings.Trim(tokens[i].Text, "#0123456789") == "" &&
		tokens[i+1].Cues.And(verb).Len() > 0 && cue.In(tokens[:i]).And(verb).Len() == 0
}

// pass notes the place of a token that is no term.
func (t *Text) pass(token cue.Token, as sort) {
	switch c := token.Cues; {
	case c.Any(cue.Article, cue.Quote, cue.Emoji):
		return
	case c.Has(cue.Negation):
		as = function
	case c.Has(cue.And), token.Kind > cue.Symbol && as != copula, token.Text == "+":
		as = link
	}
	t.steps = append(t.steps, step{key: keyOf(token.Text), sort: as})
}

func keyOf(word string) uint32 {
	h := fnv.New32a()
	h.Write([]byte(word))
	return h.Sum32()
}

// stem cuts a word short enough that its inflections agree.
func stem(word string) string {
	const kept = 6
	word = strings.TrimSuffix(word, "'s")
	for _, ending := range []string{"ing", "ed", "en", "s"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > 2 {
			word = rest
			break
		}
	}
	letters := 0
	for i := range word {
		if letters++; letters > kept {
			word = word[:i]
			break
		}
	}
	if bare := strings.TrimRight(word, "eyаеиоуыэюяйь"); utf8.RuneCountInString(bare) > 2 {
		return bare
	}
	return word
}

// Len returns the number of terms: about one for each word that carries meaning.
func (t Text) Len() int { return len(t.terms) }

// Announces reports whether the text says that something changed, by a word such as "now" or "moved".
func (t Text) Announces() bool { return t.changes }

// A Match is the result of a comparison.
type Match struct {
	ID       int // of the old text, in an Index
	Relation Relation
	Score    float64 // the share of their terms that the two have in common, from 0 to 1
	Covers   float64 // the share of the old text's terms that the new one has
}

// A side sums up the terms that only one of two texts has.
type side struct {
	words, values, decisive, assigned, holders int
	shapes                                     shapes
	contrast, numbers                          bool
	last                                       string
}

func (s *side) add(t term) {
	switch {
	case t.value != 0:
		s.values, s.shapes, s.numbers = s.values+1, s.shapes|t.value, s.numbers || t.numbers
	case !t.change:
		s.words, s.last = s.words+1, t.word
		if s.contrast = s.contrast || t.contrast; t.decisive {
			s.decisive++
		}
		if t.assigned {
			s.assigned++
		}
		if t.holder {
			s.holders++
		}
	}
}

// Compare says how a new text stands to an old one. In doubt it says Related,
// since Same drops a statement and Changed displaces one.
func Compare(newer, older Text) Match {
	var added, dropped side
	shared, subject, a, b := 0, 0, newer.terms, older.terms
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].key < b[0].key:
			added.add(a[0])
			a = a[1:]
		case len(a) == 0 || b[0].key < a[0].key:
			dropped.add(b[0])
			b = b[1:]
		default:
			if shared++; a[0].value == 0 {
				subject++
			}
			a, b = a[1:], b[1:]
		}
	}
	if shared == 0 {
		return Match{}
	}
	m := Match{Score: float64(2*shared) / float64(newer.Len()+older.Len()), Covers: float64(shared) / float64(older.Len())}
	if added.words == 1 && dropped.words == 1 && (abbreviates(added.last, dropped.last) || abbreviates(dropped.last, added.last)) {
		added.words, added.decisive, dropped.words, dropped.decisive = 0, 0, 0, 0
		shared, subject = shared+1, subject+1
	}
	m.Relation = relate(newer, older, added, dropped, shared, subject)
	if (m.Relation == Same || dropped.words+dropped.values == 0) && reverses(newer, older) {
		m.Relation = Changed
	}
	if m.Relation == Unrelated && (m.Score >= 0.4 || shared >= 3 && 5*shared >= 3*min(newer.Len(), older.Len())) {
		m.Relation = Related
	}
	return m
}

// relate finds Same and Changed. Subject counts the shared terms that are no values.
func relate(newer, older Text, added, dropped side, shared, subject int) Relation {
	swapped := added.words > 0 && dropped.words > 0
	// Texts that differ in one word, or in a name, are about different things.
	rivals := swapped && (added.words == 1 && dropped.words == 1 && !newer.changes && subject < 8 || added.decisive > 0 && dropped.decisive > 0)
	sameSubject := !rivals && subject >= 2 && 2*min(added.words, dropped.words) < subject && dropped.words <= subject+1 && added.words <= 2*subject+1 ||
		subject == 1 && added.words+dropped.words == 0
	// Without a word for the change, further words more likely name another thing.
	sameSubject = sameSubject && (newer.changes || added.words == 0 ||
		added.decisive == 0 && (3*(added.words+dropped.words) <= subject || dropped.words == 0 && subject >= 4 && 2*added.words <= subject))
	switch {
	case added.values > 0 && dropped.values > 0:
		// "Never on Fridays" and "never on Mondays" can both hold, and so can what is said of two rooms.
		both := !newer.changes && (newer.negated != older.negated || newer.negated && added.shapes == shapesOf(cue.Of(cue.Calendar)) || added.numbers && dropped.numbers)
		if sameSubject && !both && added.shapes&dropped.shapes != 0 && (min(added.values, dropped.values) == 1 || !swapped && subject > 2) {
			return Changed
		}
	case added.values == 1 && newer.changes && !older.changes && shared == subject+1 && added.words+dropped.words == 0 && subject >= 2:
		return Changed // it names the old value beside the new one
	case swapped && added.holders == added.words && dropped.holders == dropped.words && added.values+dropped.values == 0:
		if subject >= 2 && !newer.negated && !older.negated {
			return Changed
		}
	case swapped && newer.changes && !older.changes && added.values+dropped.values == 0:
		if subject >= 2 && added.words <= 2 && dropped.words == 1 && !added.contrast {
			return Changed // "now prefers spaces"
		}
	case swapped && added.assigned == added.words && dropped.assigned == dropped.words && added.words <= 2 && dropped.words <= 2:
		if subject <= 4 && (subject >= 2 || newer.changes) && added.decisive > 0 && dropped.decisive > 0 {
			return Changed
		}
	case newer.negated != older.negated && added.words+dropped.words <= 1+subject/4:
		if subject >= 2 && !rivals {
			return Changed
		}
	case added.values == 0 && !rivals && (added.words == 0 || added.decisive == 0 || swapped):
		contained := 6*added.words <= shared && (shared >= 4 || dropped.words < shared || dropped.words <= 1) && (older.negated || !newer.negated)
		reworded := swapped && 3*added.words <= shared+1 && 2*dropped.words <= shared && newer.negated == older.negated
		if contained || reworded {
			return Same
		}
	}
	return Unrelated
}

// abbreviates reports whether short could stand for long, as "db" does for "database".
func abbreviates(short, long string) bool {
	if len(short) < 2 || len(short) > 4 || len(long) < len(short)+2 || short[0] != long[0] || !unicode.IsLower(rune(short[0])) {
		return false
	}
	for _, r := range short {
		at := strings.IndexRune(long, r)
		if at < 0 {
			return false
		}
		long = long[at+1:]
	}
	return true
}
