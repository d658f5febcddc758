package secret

import (
	"slices"
	"strings"
)

// link is how firmly the words before a value say that it is the secret.
type link uint8

const (
	beside  link = iota // "password x"
	stated              // "password is x", "password: x"
	certain             // "PASSWORD=x", "mysql -px"
)

// follow walks the phrase from a cue, text[start:i], to the value that it names, and hands each candidate to take
// until that returns true. It gives up at a word that such phrases do not have, as in "password policy: …".
func (s *scan) follow(start, i int, take func(value, link) bool) {
	cueEnd := i
	i = s.skip(s.skip(i, 3, "*_"), 2, "\\\"'`")
	if i > cueEnd {
		i = s.skip(i, 2, "]*")
	}
	how, aside, changed := beside, 0, false // aside counts the words of "for the old router"
	for range 12 {
		word := s.skip(i, 40, " \t")
		word += prefixLength(s.text[word:], "\u00a0 \u3000")
		rest := s.text[word:]
		if n := s.connector(word); n > 0 {
			how, i = stated, s.skip(word+n, 2, "*_")
			if s.at(i) > ' ' || !strings.ContainsAny(s.text[max(0, start-40):start], "*_") {
				i = word + n // The stars open the value instead of closing the label.
			}
			if rest[0] == '=' && word == cueEnd && s.at(i) > ' ' {
				how = certain
			}
			if rest[0] == '=' && word == cueEnd && s.at(i) <= ' ' {
				return // An empty variable; what follows is something else.
			}
			if aside = 0; s.at(i) == '\n' || s.at(i) == '\r' {
				s.nextLine(i, take)
				return
			}
			continue
		}
		if rest == "" || rest[0] < ' ' {
			return
		}
		if rest[0] >= 0xe3 {
			if n := prefixLength(rest, cjkCopulas); n > 0 {
				how, i = stated, word+n
				continue
			}
			if n := prefixLength(rest, cjkFillers); n > 0 {
				i = word + n
				continue
			}
		}
		if n := parenthesis(rest); n > 0 && how == beside {
			i = s.skip(word+n, 2, "*")
			continue
		}
		if word == i && how == beside && s.at(start) < 0xe3 && rest[0] < 0x80 {
			return
		}
		v := s.valueAt(word)
		lower := strings.ToLower(v.text)
		i = v.next
		switch {
		case strings.Contains(v.text, markStart):
			return
		case v.quoted && aside == 0:
			take(v, how)
			return
		case listed(copulas, lower):
			how, aside = stated, 0
		case listed(fillers, lower):
		case listed(changes, lower):
			how, changed = beside, true
		case how == beside && listed(targets, lower) && (changed || s.changeNear(start)):
			if take(s.valueAt(s.skip(i, 3, " ")), stated) {
				return
			}
			aside = 1
		case how == beside && listed(prepositions, lower):
			aside = 1
		case aside > 0 && v.text != "":
			// Russian needs no verb: "пароль от почты x".
			if aside > 1 && s.at(start) >= 0x80 && len(v.text) >= 8 && s.endsClause(v) && take(v, beside) {
				return
			}
			aside++
		case changed && hashOrUUID(v.text) && s.at(start) < 0x80: // "password reset: <commit>"
			return
		default:
			take(v, how)
			return
		}
	}
}

// connector returns the length of the sign at i that joins a name to its value, or 0.
func (s *scan) connector(i int) int {
	rest := s.text[i:]
	switch s.at(i) {
	case ':', '=':
		if hasAnyPrefix(rest, "== :: :/") {
			return 0
		}
		return max(1, prefixLength(rest, ":= =>"))
	case '-':
		if s.at(i+1) == ' ' && s.at(i-1) == ' ' {
			return 1
		}
		return prefixLength(rest, "->")
	case 0xe2, 0xef:
		return prefixLength(rest, "： ＝ → — –")
	}
	return 0
}

func parenthesis(s string) int {
	for _, pair := range [][2]string{{"(", ")"}, {"（", "）"}} {
		if strings.HasPrefix(s, pair[0]) {
			if inside, _, ok := strings.Cut(s[:min(len(s), 60)], pair[1]); ok && !strings.Contains(inside, "\n") && !strings.Contains(inside, `\n`) {
				return len(inside) + len(pair[1])
			}
		}
	}
	return 0
}

// changeNear reports whether a verb of change stands before the cue or, as in German, at the end of its phrase.
func (s *scan) changeNear(cue int) bool {
	before := nameParts(s.text[max(s.lineStart(cue), cue-60):cue])
	return slices.ContainsFunc(before, func(word string) bool { return listed(changes, word) }) ||
		containsAny(s.text[cue:min(len(s.text), cue+80)], "geändert gesetzt")
}

// nextLine offers a value that stands alone, or alone in a code block, under its label.
func (s *scan) nextLine(i int, take func(value, link) bool) {
	if i = s.skip(i, 40, " \t\r\n"); strings.HasPrefix(s.text[i:], "```") {
		i = s.skip(s.skip(i+3, 10, "abcdefghijklmnopqrstuvwxyz"), 40, " \t\r\n")
	}
	if v := s.valueAt(i); s.at(s.skip(v.next, 3, " ")) < ' ' {
		take(v, beside)
	}
}

// wordBefore returns the last word, or part of a name, before i.
func (s *scan) wordBefore(i int) string {
	end := i
	if strings.IndexByte(" _-.", s.at(end-1)) >= 0 {
		end--
	}
	start := end
	for start > end-40 && !s.startsWord(start) {
		start--
	}
	if parts := nameParts(s.text[start:end]); len(parts) > 0 {
		return parts[len(parts)-1]
	}
	return ""
}
