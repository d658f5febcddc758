package secret

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// password reads what follows a word for "password".
func (s *scan) password(start, end int) {
	end, doubtful := s.passwordCue(start, end)
	if end < 0 || s.table(start, end) {
		return
	}
	take := func(v value, how link) bool {
		if doubtful && (how != certain || s.at(start-1) != '_') && !s.surePassword(start, v, how) {
			return false
		}
		return s.takePassword(v, how)
	}
	if !doubtful {
		s.passwordBefore(start)
	}
	defer func(before int) {
		if found := len(s.found) > before; found || !doubtful {
			s.nearby(end, found)
		}
	}(len(s.found))
	switch next := s.skip(end, 2, " "); {
	case s.at(start-1) == '<' && s.at(end) == '>':
		if v := s.valueAt(end + 1); hasPrefixFold(s.text[v.next:], "</") {
			take(v, certain)
		}
	case next > end && s.inFlag(start):
		if s.attached.start <= start && start < s.attached.next {
			return // The cue is part of a password, as in "mysql -pRootPass shop".
		}
		v := s.valueAt(next)
		s.takePassword(v, certainIf(v.quoted || s.endsClause(v) || hasPrefixFold(s.text[v.next:], " -") || mixed(v.text)))
	case hasPrefixFold(s.text[end:], "'s "):
		take(s.valueAt(end+len("'s ")), beside)
	case s.text[start:end] == "PASSWORD" && s.at(next) == '\'' && next > end: // SQL
		take(s.valueAt(next), certain)
	default:
		s.follow(start, end, take)
	}
}

// nearby reports the words in the rest of a sentence that look generated, however they are tied to its cue.
// Unless the sentence is known to give passwords, they must have a sign inside, as few names do.
func (s *scan) nearby(i int, known bool) {
	for range 14 {
		if i = s.skip(i, 4, " ,;:()"); s.at(i) < ' ' || hasAnyPrefix(s.text[i:], ". 。") {
			return
		}
		v := s.valueAt(i)
		if user, password, ok := cutLogin(v); ok && plain(user) {
			v.text, v.start = password.text, password.start
		}
		signed := strings.ContainsAny(strings.Trim(v.text, "!@$%*"), "!$%^*")
		if (known || signed) && len(v.text) <= 40 && generated(v.text) && !strings.ContainsAny(v.text, `./\=:()[]{}<>`) {
			s.takePassword(v, beside)
		}
		i = max(v.next, i+1)
	}
}

// loggedIn reads "logged in with admin:x".
func (s *scan) loggedIn(_, end int) {
	if hasPrefixFold(s.text[end:], " in") {
		s.nearby(end, false)
	}
}

// passwordCue returns where the word that starts at the keyword ends, or -1 if it does not mean a password.
// A doubtful one, such as "pass" or "pwd", has other meanings too.
func (s *scan) passwordCue(start, end int) (wordEnd int, doubtful bool) {
	if s.at(start) >= utf8.RuneSelf {
		return end + prefixLength(s.text[end:], "ь Ь ем я ＷＯＲＤ ｗｏｒｄ Ｄ ｄ"), false
	}
	n := prefixLength(s.text[end:], "word wort wd phrase code")
	doubtful = n == 0 && end-start <= len("pass")
	camel := isUpper(s.at(start)) && !isUpper(s.at(start-1))
	if doubtful && !s.startsWord(start) && !camel && !hasPrefixFold(s.text[max(0, start-3):], "sshpass=") {
		return -1, false
	}
	if end += n; n > 0 && s.at(end) == 's' {
		end, doubtful = end+1, true
	}
	end = s.nameSuffix(end)
	if isAlnum(s.at(end)) || s.at(start-1) == '1' || hasAnySuffix(s.text[:start], "etc/ bin/") {
		return -1, false
	}
	return end, doubtful
}

// surePassword reports whether v is a password even though its cue is doubtful.
func (s *scan) surePassword(cue int, v value, how link) bool {
	if hasPrefixFold(s.text[cue:], "pin") {
		return strings.HasPrefix(s.text[cue:], "PIN") && only(v.text, digits)
	}
	before := s.text[max(s.lineStart(cue), cue-40):cue]
	afterUser := hasAnySuffix(strings.TrimSpace(before), ", /") && containsAny(strings.ToLower(before), "user login")
	return mixed(v.text) && !hashOrUUID(v.text) && !slug(v.text) && (how > beside || hasPrefixFold(s.text[cue:], "pw") || afterUser || generated(v.text)) &&
		!listed(" test tests check checks all first second third next final one boarding ski ", s.wordBefore(cue))
}

// passwordBefore reads "x is the wifi password" and "use x as the password".
func (s *scan) passwordBefore(cue int) {
	from := max(s.lineStart(cue), cue-40)
	for _, phrase := range [...]string{" is the ", " is my ", " is our ", " as the ", " as a ", " ist das ", " als "} {
		i := strings.LastIndex(s.text[from:cue], phrase)
		if i < 0 || strings.Count(s.text[from+i+len(phrase):cue], " ") > 1 {
			continue
		}
		end := from + i
		line := s.lineStart(end)
		if v := s.valueAt(line + strings.LastIndexByte(s.text[line:end], ' ') + 1); v.next == end && mixed(v.text) && !strings.Contains(v.text, `\`) {
			s.takePassword(v, beside)
		}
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
	i = s.nameStart(i)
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
		strings.ContainsFunc(text, func(r rune) bool { return r >= 0x2000 && r != '€' }) {
		return false
	}
	var ok bool
	switch {
	case strings.Contains(text, " "):
		ok = how == certain && v.quoted && !strings.HasSuffix(text, ":") || how == stated && !sentence(text)
	case how == certain:
		ok = true
	case length < 4 || quantity(text) || compound(text) || hasAnyPrefix(s.text[v.next:], cjkKeepers):
	case only(text, digits):
		ok = (how == stated || length >= 6) && (v.quoted || s.endsClause(v) || length >= 6)
	case mixed(text):
		ok = how == stated || length >= 6 && (!hashOrUUID(text) || switches(text) < 2) && (!slug(text) || v.quoted) && strings.ContainsAny(text, digits+"!@#$%^&")
	case plain(text):
		ok = how == stated && (v.quoted || (s.endsClause(v) || length >= 6 && s.conjunctionAt(v.next)) && !ordinaryWord(text))
	}
	if ok = ok && !listed(ordinary, strings.ToLower(text)); ok {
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

// cutLogin splits "admin:x" or "admin/x". Without either sign, all of it is the user.
func cutLogin(v value) (user string, password value, ok bool) {
	user, rest, ok := strings.Cut(strings.Replace(v.text, ":", "/", 1), "/")
	if ok {
		password = value{rest, v.start + len(user) + 1, v.next, false}
	}
	return user, password, ok
}

// login reads the password of "login: admin / x".
func (s *scan) login(start, end int) {
	s.nearby(end, false)
	s.follow(start, end, func(user value, how link) bool {
		name, v, joined := cutLogin(user)
		if !joined && hasPrefixFold(s.text[user.next:], " / ") {
			v = s.valueAt(user.next + len(" / "))
		}
		sure := how >= stated || generated(v.text) || listed(" admin root ", name)
		return sure && user.text != "" && !reference(user.text) && !sample(user.text) && !strings.Contains(v.text, "/") && mixed(v.text) && s.takePassword(v, beside)
	})
}
