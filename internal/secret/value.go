package secret

import (
	"strings"
	"unicode/utf8"
)

// value is a word or a quotation that may be a secret.
type value struct {
	text   string
	start  int
	next   int // after the value and its closing quote
	quoted bool
}

// maxValue is as much of a value as is read to judge it.
const maxValue = 4 * reach

func (s *scan) reportValue(rule string, v value) {
	end := v.start + len(v.text)
	if len(v.text) > maxValue-10 {
		end = s.runEnd(end)
	}
	s.report(rule, v.start, end)
}

// quotes pairs each opening mark with its closing one. The escaped ones are those of text inside a quoted string.
var quotes = [...][2]string{
	{"```", "```"}, {"`", "`"}, {`"`, `"`}, {`\"`, `\"`}, {"'", "'"},
	{"“", "”"}, {"„", "“"}, {"‘", "’"}, {"«", "»"}, {"「", "」"}, {"『", "』"},
}

// valueAt reads the quotation or the word at i, without the punctuation and emphasis around it.
func (s *scan) valueAt(i int) value {
	if strings.HasPrefix(s.text[i:], "**") && s.at(i+2) != '*' {
		i += 2
	}
	rest := s.text[i:min(len(s.text), i+maxValue)]
	for _, q := range quotes {
		if isAlnum(s.at(i)) {
			break
		}
		if after, ok := strings.CutPrefix(rest, q[0]); ok {
			inside, _, closed := strings.Cut(after, q[1])
			i, rest = i+len(q[0]), after
			if closed && !strings.Contains(inside, "\n") && !strings.Contains(inside, `\n`) {
				return value{inside, i, i + len(inside) + len(q[1]), true}
			}
			break
		}
	}
	n := 0
	for n < len(rest) && !s.endsValue(i+n) {
		n += max(1, spacedLetter(rest[n:]))
	}
	word := rest[:n]
	for word != "" && (strings.IndexByte(".,:;", word[len(word)-1]) >= 0 || unopened(word)) {
		word = word[:len(word)-1]
	}
	word = strings.TrimSuffix(word, "**")
	return value{word, i, s.skip(i+len(word), 2, "*"), false}
}

func (s *scan) endsValue(i int) bool {
	switch c := s.at(i); c {
	case '\\':
		return s.escapeAt(i) || s.at(s.skip(i, 8, `\`)) == '"' || s.at(s.skip(i, 8, `\`)) <= ' '
	case '`':
		return true
	case '"', '\'', '|':
		return !isAlnum(s.at(i + 1))
	case '<':
		return s.at(i+1) == '/'
	case '&', ';', ',': // before the next parameter of a URL or a connection string
		name := i + 1
		for name < i+40 && isName(s.at(name)) {
			name++
		}
		return name > i+1 && s.at(name) == '='
	default:
		return c <= ' ' || c >= utf8.RuneSelf && spacedLetter(s.text[i:]) == 0
	}
}

// unopened reports whether word ends with a bracket that was opened before it.
func unopened(word string) bool {
	kind := strings.IndexByte(")]}>", word[len(word)-1])
	return kind >= 0 && strings.IndexByte(word, "([{<"[kind]) < 0
}

// endsClause reports whether nothing of the same clause follows v.
func (s *scan) endsClause(v value) bool {
	i := s.skip(v.next, 4, " \t")
	if s.escapeAt(i) || s.at(i) < ' ' {
		return true
	}
	return hasAnyPrefix(s.text[i:], `. , ; ) | " \" <!-- 。 ， 、 ； ） ！ です だ`) || s.at(i) == '(' && i > v.next
}

func (s *scan) conjunctionAt(i int) bool {
	n := prefixLength(s.text[s.skip(i, 1, " "):], "and but for und aber für")
	return n > 0 && s.at(i+1+n) == ' '
}
