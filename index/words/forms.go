package words

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/russian"
)

// A Kinship is how close one term is to another.
type Kinship uint8

// The degrees of kinship, from the most distant.
const (
	Synonym    Kinship = iota + 1 // means nearly the same
	Example                       // one of the other's kind: piano, of instrument
	Cognate                       // starts as the other does: config and configuration
	GermanForm                    // a form of the same word, if the text is German
	Form                          // a form of the same word
	Same
)

// A Vocabulary lists the terms that start with a prefix.
type Vocabulary func(prefix string) []string

// Kin returns the terms that a search for term should find. The search is in
// the given language, or 0 when that is unknown.
func Kin(term string, in Language, vocabulary Vocabulary) map[string]Kinship {
	kin := map[string]Kinship{term: Same}
	add := func(term string, k Kinship) { kin[term] = max(kin[term], k) }
	// sameStem adds the terms that start with prefix and have word's stem.
	sameStem := func(word, prefix string, stem func(string) string, k Kinship) {
		add(word, k)
		if utf8.RuneCountInString(prefix) < 2 {
			return
		}
		want := stem(word)
		for _, other := range vocabulary(prefix) {
			switch {
			case len(other) > len(want)+maxEnding:
			case stem(other) == want:
				add(other, k)
			case utf8.RuneCountInString(want) >= minCognate && strings.HasPrefix(other, want):
				add(other, Cognate)
			}
		}
	}
	if IsHash(term) {
		for _, longer := range vocabulary(term) {
			if IsHash(longer) {
				add(longer, Form)
			}
		}
		for n := 7; n < len(term); n++ {
			add(term[:n], Form)
		}
	}
	switch {
	case In(term, unicode.Cyrillic):
		for _, word := range family(term, russianFamilies) {
			sameStem(word, russianStem(word), russianStem, Form)
		}
		// The stemmer takes the end of токен for a participle's, and that of токеном for none.
		for _, stem := range append(fleeting(russianStem(term)), term) {
			for _, other := range vocabulary(stem) {
				if other == stem || russianStem(other) == stem {
					add(other, Form)
				}
			}
		}
	case In(term, unicode.Latin):
		forms := family(term, englishFamilies)
		if len(forms) == 1 {
			forms = append(family(englishStem(term), englishFamilies), term)
		}
		for _, word := range forms {
			if word == term || word == forms[0] {
				sameStem(word, englishPrefix(word), englishStem, Form)
			}
			add(word, Form)
		}
		if in != English {
			for _, word := range germanSpellings(term) {
				sameStem(word, germanStem(word), germanStem, GermanForm)
			}
			for _, word := range compounds(term, vocabulary) {
				add(word, Cognate)
			}
		}
	}
	return kin
}

const (
	maxEnding  = 12 // bytes
	minCognate = 5  // letters
)

func stemWith(stem func(*snowballstem.Env) bool, word string) string {
	env := snowballstem.NewEnv(word)
	stem(env)
	return env.Current()
}

func englishStem(word string) string { return stemWith(english.Stem, word) }
func russianStem(word string) string { return stemWith(russian.Stem, word) }

// germanStem also takes off the t of a verb's past, which Snowball leaves.
func germanStem(word string) string {
	stem := stemWith(german.Stem, word)
	for _, ending := range [...]string{"et", "t"} {
		if rest, ok := strings.CutSuffix(stem, ending); ok && len(rest) >= 4 {
			return strings.TrimSuffix(rest, "t")
		}
	}
	return stem
}

// englishPrefix returns what all forms of a word start with. The stemmer
// rewrites a final e, i or y, and makes "ability" of "able".
func englishPrefix(word string) string {
	stem := englishStem(word)
	if len(stem) > 2 && strings.ContainsAny(stem[len(stem)-1:], "eiy") {
		return stem[:len(stem)-1]
	}
	return stem
}

// germanSpellings returns words whose stems cover a German word's forms: with
// ae for ä, with and without a participle's ge, and with a strong verb's vowels.
func germanSpellings(term string) []string {
	bare := strings.NewReplacer("que", "que", "aue", "aue", "eue", "eue", "ae", "a", "oe", "o", "ue", "u").Replace(term)
	all := family(bare, germanFamilies)
	if len(all) > 1 {
		return all
	}
	for i, r := range bare {
		if strings.ContainsRune("aou", r) {
			all = append(all, bare[:i+1]+"e"+bare[i+1:])
		}
	}
	for particle := range strings.SplitSeq(" ab an auf aus ein fest hoch mit nach um vor weg zu zuruck", " ") {
		verb, ok := strings.CutPrefix(bare, particle)
		root, participle := strings.CutPrefix(verb, "ge")
		switch {
		case !ok || len(root) < 5 || !strings.HasSuffix(root, "t") && !strings.HasSuffix(root, "n") && !strings.HasSuffix(root, "te"):
		case participle:
			all = append(all, particle+root)
		default:
			all = append(all, particle+"ge"+root)
		}
	}
	return all
}

// fleeting returns a Russian stem with the vowel before its last letter
// dropped or put in, as between звонок and звонка, or письмо and писем.
func fleeting(stem string) []string {
	letters := []rune(stem)
	n := len(letters)
	if n < 4 || !strings.ContainsRune("кцнлгм", letters[n-1]) {
		return nil
	}
	head, last := string(letters[:n-1]), string(letters[n-1])
	switch root := string(letters[:n-2]); letters[n-2] {
	case 'о', 'е':
		return []string{root + last, root + "ь" + last}
	case 'ь':
		return []string{root + "е" + last}
	}
	return []string{head + "о" + last, head + "е" + last}
}

// Each line of these files holds the forms of one word that no stemmer joins.
var (
	//go:embed irregular-en.txt
	englishFamilies string
	//go:embed irregular-de.txt
	germanFamilies string
	//go:embed irregular-ru.txt
	russianFamilies string
)

// family returns the forms that are listed with a word, or the word alone.
func family(word, families string) []string {
	for line := range strings.Lines(families) {
		if strings.Contains(line, word) {
			if forms := strings.Fields(line); slices.Contains(forms, word) {
				return forms
			}
		}
	}
	return []string{word}
}
