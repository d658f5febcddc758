package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences cuts s into sentences, and says of each whether it is a question.
func Sentences(s string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		start, asks := 0, false
		for i, r := range s {
			end := i + 1
			switch r {
			case '。', '！', '？':
				end, asks = i+len("。"), r == '？'
			case '.', '!', '?':
				// Within a URL or a file's name these end nothing.
				if end < len(s) && !strings.ContainsRune(" \n\"*)", rune(s[end])) {
					continue
				}
				asks = r == '?' || i > 0 && s[i-1] == '?'
			default:
				continue
			}
			if !yield(s[start:end], asks) {
				return
			}
			start = end
		}
		if start < len(s) {
			yield(s[start:], false)
		}
	}
}

// IsName reports whether a word of a sentence has a capital that its place does not explain.
func IsName(sentence string, t Token) bool {
	first, size := utf8.DecodeRuneInString(sentence[t.Start:])
	if !unicode.IsUpper(first) || t.End-t.Start == size {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRight(sentence[:t.Start], ` "'“*`))
	return unicode.IsLower(before)
}
