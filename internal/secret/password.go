package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// password reads what follows a word for "password".
func (s *scan) password(start, end int) {
	short := false // "pass", "pw" and "pwd" mean other things too
	if s.at(start) < utf8.RuneSelf {
		n := prefixLength(s.text[end:], "word wort wd phrase code")
		short = n == 0 && end-start <= len("pass")
		end += n
		camel := isUpper(s.at(start)) && !isUpper(s.at(start-1))
		if short && !s.startsWord(start) && !camel && !hasPrefixFold(s.text[max(0, start-3):], "sshpass=") || s.at(start-1) == '1' || s.at(start-1) == '/' {
			return
		}
	} else if s.at(start) == 0xd0 {
		end += prefixLength(s.text[end:], "ь Ь ем я")
	}
	end = s.nameSuffix(end)
	if isAlnum(s.at(end)) && s.at(start) < utf8.RuneSelf || s.table(start, end) {
		return
	}
	take := func(v value, how link) bool {
		if short && (how != certain || s.at(start-1) != '_') && (!mixed(v.text) || hashOrUUID(v.text) || how == beside && hasPrefixFold(s.text[start:], "pass")) {
			return false
		}
		return s.takePassword(v, how)
	}
	switch next := s.skip(end, 2, " "); {
	case s.at(start-1) == '<' && s.at(end) == '>':
		if v := s.valueAt(end + 1); hasPrefixFold(s.text[v.next:], "</") {
			take(v, certain)
		}
	case next > end && s.inFlag(start):
		v := s.valueAt(next)
		s.takePassword(v, certainIf(v.quoted || s.endsClause(v) || hasPrefixFold(s.text[v.next:], " -") || mixed(v.text)))
	case s.text[start:end] == "PASSWORD" && s.at(next) == '\'' && next > end: // SQL
		take(s.valueAt(next), certain)
	default:
		s.follow(start, end, take)
	}
}

func certainIf(sure bool) link {
	if sure {
		return certain
	}
	return beside
}

// nameSuffix passes over the end of a name such as PASSWORD_PROD or password2, but not of PASSWORD_FILE.
func (s *scan) nameSuffix(i int) int {
	i = s.skip(i, 1, digits)
	if s.at(i) == '_' {
		if n := prefixLength(s.text[i+1:], "production prod staging dev test old new admin root db base"); n > 0 {
			return i + 1 + n
		}
	}
	return i
}

// inFlag reports whether the cue at i ends a command's option, as in --db-password.
func (s *scan) inFlag(i int) bool {
	for limit := i - 30; i > limit && isName(s.at(i-1)); {
		i--
	}
	return s.at(i) == '-' && !hasAnyPrefix(s.text[i:], "--no- --ask- --prompt- --reset- --show-")
}

// mixed reports whether s has letters together with digits or signs, as words and numbers do not.
func mixed(s string) bool {
	return !plain(s) && strings.ContainsFunc(s, unicode.IsLetter) && !strings.Contains(s, " ")
}

// takePassword reports v if it is a password. The weaker the link, the more v has to look like one.
func (s *scan) takePassword(v value, how link) bool {
	if how == stated && !v.quoted {
		v = s.passphrase(v)
	}
	text, length := v.text, utf8.RuneCountInString(v.text)
	if length < 3 || text != strings.TrimSpace(text) || sample(text) || reference(text) || strings.Trim(text, text[:1]) == "" && !isDigit(text[0]) ||
		listed(ordinary, strings.ToLower(text)) || strings.ContainsFunc(text, func(r rune) bool { return r >= 0x2000 && r != '€' }) {
		return false
	}
	var ok bool
	switch {
	case strings.Contains(text, " "):
		ok = how == certain && v.quoted && !strings.HasSuffix(text, ":") || how == stated && !sentence(text)
	case how == certain:
		ok = true
	case length < 4 || quantity(text):
	case only(text, digits):
		ok = (how == stated || length >= 6) && (v.quoted || s.endsClause(v) || length >= 6)
	case mixed(text):
		ok = how == stated || length >= 6 && (!hashOrUUID(text) || switches(text) < 2) && (!slug(text) || v.quoted) && strings.ContainsAny(text, digits+"!@#$%^&")
	case plain(text):
		ok = how == stated && (v.quoted || s.endsClause(v) && !ordinaryWord(text))
	}
	if ok {
		s.reportValue("password", v)
	}
	return ok
}

// passphrase extends v over a clause of four or more bare words, such as "correct horse battery staple".
func (s *scan) passphrase(v value) value {
	for word, n := v, 1; n <= 8 && len(word.text) >= 4 && only(word.text, small) && (n == 1 || !ordinaryWord(word.text)); n++ {
		if s.endsClause(word) {
			if n >= 4 && !hasAnySuffix(v.text, ordinaryEndings) {
				return value{s.text[v.start:word.next], v.start, word.next, false}
			}
			break
		}
		word = s.valueAt(s.skip(word.next, 1, " "))
	}
	return v
}

// sentence tells a quoted message or command from a quoted passphrase.
func sentence(text string) bool {
	words, common := strings.Fields(strings.ToLower(text)), 0
	for _, word := range words {
		if listed(ordinary, word) || !isAlnum(word[0]) && word[0] < utf8.RuneSelf || strings.ContainsAny(word, "/:") {
			common++
		}
	}
	return common*3 >= len(words) || len(words) > 12
}

// login reads the password of "login: admin / x".
func (s *scan) login(start, end int) {
	s.follow(start, end, func(user value, how link) bool {
		var v value
		if name, password, ok := strings.Cut(strings.Replace(user.text, ":", "/", 1), "/"); ok {
			v = value{password, user.start + len(name) + 1, user.next, false}
		} else if hasPrefixFold(s.text[user.next:], " / ") {
			v = s.valueAt(user.next + len(" / "))
		}
		return how >= stated && user.text != "" && !reference(user.text) && !sample(user.text) && !strings.Contains(v.text, "/") && mixed(v.text) && s.takePassword(v, beside)
	})
}
