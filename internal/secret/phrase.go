package secret

import (
	"slices"
	"strings"
	"unicode/utf8"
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
			if aside = 0; s.below(start, i, take) {
				return
			}
			continue
		}
		if rest == "" || rest[0] < ' ' {
			if hasAnyPrefix(s.text[s.lineStart(start):], "# ** __") {
				s.below(start, word, take)
			}
			return
		}
		if n := prefixLength(rest, origins); n > 0 && (changed || rest[0] >= 0xe3 || s.changeNear(start)) {
			if old := s.valueAt(s.skip(word+n, 1, " ")); s.successor(old, targets+"zu "+cjkCopulas, take) {
				take(old, beside)
				return
			}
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
			if changed {
				s.further(word, take)
			}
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
			if take(v, how) {
				s.successor(v, "から → ->", take)
			} else if how == stated || changed || s.at(start) >= 0x80 {
				s.further(word, take)
			}
			return
		}
	}
}

// further offers the first of the next few words that is no plain word, as in "is always x" or "was reset, the new
// one is x". After words that it does not know, that one must look generated.
func (s *scan) further(i int, take func(value, link) bool) {
	known := true
	for range 12 {
		if i = s.skip(i, 3, " ,;:"); s.at(i) >= 0xe2 {
			if hasAnyPrefix(s.text[i:], cjkRelations) {
				return
			}
			if n := prefixLength(s.text[i:], cjkAdverbs+" "+cjkCopulas); n > 0 {
				i += n
				continue
			}
		}
		v := s.valueAt(i)
		lower := strings.ToLower(v.text)
		switch {
		case v.text == "" && s.at(i) >= 0xe2:
			_, size := utf8.DecodeRuneInString(s.text[i:])
			i, known = i+size, false
		case v.text == "" || strings.Contains(v.text, markStart) || listed(relations, lower):
			return
		case v.quoted || !plain(v.text):
			if generated(v.text) || known && mixed(v.text) {
				take(v, beside)
			}
			return
		default:
			i, known = v.next, known && (listed(adverbs, lower) || listed(fillers, lower) || listed(copulas, lower) || strings.HasSuffix(lower, "ly"))
		}
	}
}

// successor offers the new value of "old to new", if one of the joints follows old.
func (s *scan) successor(old value, joints string, take func(value, link) bool) bool {
	i := s.skip(old.next, 1, " ")
	n := prefixLength(s.text[i:], strings.TrimSpace(joints))
	if n == 0 || s.at(i) < 0xe2 && s.at(i+n) != ' ' {
		return false
	}
	v := s.valueAt(s.skip(i+n, 1, " "))
	return mixed(v.text) && take(v, beside)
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

// below reports whether a label ends its line at i. If so, it offers a value that stands alone under it: bare,
// in a code block, in a block of YAML, or as an item of a list.
func (s *scan) below(cue, i int, take func(value, link) bool) bool {
	label, how := s.text[s.lineStart(cue):i], beside
	if i = s.skip(i, 4, " \t"); s.at(i) == '|' || s.at(i) == '>' {
		i, how = s.skip(i+1, 3, "+-2 "), stated
	}
	if s.at(i) != '\n' && s.at(i) != '\r' {
		return false
	}
	if i = s.skip(i, 40, " \t\r\n"); strings.HasPrefix(s.text[i:], "```") {
		i = s.skip(s.skip(i+3, 10, small), 40, " \t\r\n")
	}
	item := strings.IndexByte("-*+>", s.at(i)) >= 0 && s.at(i+1) == ' '
	if item {
		i += len("- ")
	}
	// What follows "## Reset the password", or is listed under "Changed the password:", may well be a host or a user.
	topic := (item || label[0] == '#') && strings.Contains(strings.Trim(label, "#-*+>_:： \t"), " ")
	if v := s.valueAt(i); s.at(s.skip(v.next, 3, " ")) < ' ' && (!topic || generated(v.text)) {
		take(v, how)
	}
	return true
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
