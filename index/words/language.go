package words

import (
	"strings"
	"sync"
	"unicode"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
)

// A Language is what a text in Latin letters is written in, as far as its
// small words show. A text that mixes languages has both bits.
type Language uint8

// The languages whose words can be mistaken for each other's.
const (
	English Language = 1 << iota
	German
)

// LanguageOf returns the language that a term gives away, or 0.
func LanguageOf(term string) Language {
	switch term {
	case "the", "and", "of", "to", "is", "it", "for", "with", "that", "this", "on", "at", "i", "you", "my", "we", "are", "not",
		"what", "when", "where", "who", "why", "how", "which", "did", "does", "has", "have", "from", "by", "be":
		return English
	case "der", "die", "das", "den", "dem", "des", "und", "ist", "sind", "nicht", "mit", "von", "vom", "fur", "auf", "ein", "eine", "einen",
		"im", "zu", "zum", "zur", "bei", "nach", "ich", "wir", "sie", "wird", "wurde", "haben", "wann", "wie", "wo", "wer", "warum", "welche":
		return German
	}
	return 0
}

func stopList(list []byte, more string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		listed := analysis.NewTokenMap()
		_ = listed.LoadBytes(list) // reading from memory cannot fail
		listed.LoadLine(more)
		folded := make(map[string]bool, len(listed))
		for word := range listed {
			folded[Fold(word)] = true
		}
		return folded
	})
}

var (
	englishStops = stopList(en.EnglishStopWords, "s t d m ll re ve don didn doesn isn wasn can will may might shall many much whose")
	germanStops  = stopList(de.GermanStopWords, "wann warum wer wem wen wieso woher wohin wurde wurden darf viele")
	russianStops = stopList(ru.RussianStopWords, "это почему сколько какие какое каком какую кому кого откуда")
)

// IsStop reports whether a term says nothing of its own in a text of the given language.
func IsStop(term string, in Language) bool {
	if In(term, unicode.Cyrillic) {
		// Snowball's list goes by frequency, and so has these too.
		return russianStops()[term] && !listed(term, " человек жизнь один два три нельзя ")
	}
	return in != German && englishStops()[term] || in&German != 0 && germanStops()[term]
}

// Asks reports whether a term opens a question.
func Asks(term string) bool {
	return listed(term, " what when where who whom whose why how which wann wie wo wer warum wieso welche welcher welches welchen"+
		" что когда где кто почему как сколько какой какая какие зачем 什么 怎么 为何 多少 谁 哪 吗 何 誰 いつ どこ なぜ どう どの ")
}

// Frames reports whether a term belongs to the asking of a question more than to its answer.
func Frames(term string) bool {
	return listed(term, " kind kinds type types sort thing things something anything someone say says said tell told mention mentions mentioned"+
		" describe describes described think thinks feel feels felt likely probably consider considered according regarding happen happened know remember recall long often ")
}

// AsksTime reports whether a term asks for a time.
func AsksTime(term string) bool {
	return listed(term, " when long wann когда いつ 时候 何时 ")
}

// AsksName reports whether a term asks for a person, a place or a title.
func AsksName(term string) bool {
	return listed(term, " where who whom which name names named called ")
}

// TellsTime reports whether a term places an event in time.
func TellsTime(term string) bool {
	switch term {
	case "yesterday", "today", "tonight", "tomorrow", "ago", "last", "next", "recently", "week", "weekend", "month", "year", "years", "since",
		"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
		"gestern", "heute", "morgen", "letzte", "letzten", "nachste", "nachsten", "woche", "monat", "jahr", "seit",
		"вчера", "сегодня", "завтра", "назад", "неделе", "месяце", "году",
		"昨天", "今天", "明天", "上周", "下周", "去年", "昨日", "今日", "明日", "先週", "来週":
		return true
	}
	return false
}

func listed(term, list string) bool { return strings.Contains(list, " "+term+" ") }

// In reports whether every character of a term is of the script.
func In(term string, script *unicode.RangeTable) bool {
	return !strings.ContainsFunc(term, func(r rune) bool { return !unicode.Is(script, r) })
}
