package secret

import (
	"strings"
	"unicode/utf8"
)

// key reads a token of no known make after a word such as "key" or "token".
func (s *scan) key(start, end int) {
	if s.at(start) == 0xd0 || s.at(start) == 0xd1 {
		end += prefixLength(s.text[end:], "ом а")
	}
	if end = s.nameSuffix(end); isAlnum(s.at(end)) && s.at(start) < utf8.RuneSelf || !s.longRunAfter(end) || s.public(start, end) {
		return
	}
	kind := s.wordBefore(start)
	// "key" alone is also what facts, maps and caches have.
	vague := hasAnyPrefix(s.text[start:], "key ключ Ключ キー schlüssel") && !listed(" api access secret auth app license master encryption admin ", kind)
	s.follow(start, end, func(v value, how link) bool {
		v.text, _, _ = strings.Cut(v.text, `"`)
		text := v.text
		ok := len(text) >= minKey && only(text, small+capital+digits+"_-.+/=~:%") && !sample(text) && !hasAnyPrefix(text, "sha256: sha512- h1: ssh- aaaa age1") &&
			(random(text) || hashOrUUID(text) && switches(text) > 2) && !reference(text) && !quantity(text)
		if hashOrUUID(text) || slug(text) {
			ok = ok && !vague && (kind != "client" || !strings.Contains(text, "-")) && how >= stated && !strings.HasPrefix(text, "0x")
		}
		if ok {
			s.reportValue("api-key", v)
		}
		return ok
	})
}

const minKey = 16

// public reports whether the cue, text[start:end], names something that opens nothing: a cache key, or the resource of an ARN.
func (s *scan) public(start, end int) bool {
	return listed(publicKinds, s.wordBefore(start)) || hasAnySuffix(s.text[:start], "公開 公开") ||
		isDigit(s.at(start-2)) && s.at(start-1) == ':' && s.at(end) == ':' && s.at(end+1) > ' ' || hasAnyPrefix(s.text[max(0, start-3):], "monkey donkey turkey hotkey")
}

// longRunAfter reports whether something as long as a key starts soon after i. It spares most cues the walk along their phrase.
func (s *scan) longRunAfter(i int) bool {
	run := 0
	for _, c := range []byte(s.text[i:min(len(s.text), i+120)]) {
		if run++; !isToken(c) {
			run = 0
		} else if run == minKey {
			return true
		}
	}
	return false
}

// authorization reads the credentials of an HTTP header, after "Bearer" or "Authorization".
func (s *scan) authorization(start, end int) {
	i := s.skip(end, 6, ": \"'\\")
	if i == end || start < s.bearerEnd {
		return
	}
	header := hasPrefixFold(s.text[start:], "authorization") || s.wordBefore(max(0, start-1)) == "authorization"
	if n := prefixLength(s.text[i:], "basic token api-token apikey bot"); n > 0 && s.at(i+n) == ' ' {
		i += n + 1
	}
	text := strings.TrimRight(s.text[i:min(s.runEnd(i), i+32*reach)], ".:")
	made := len(text) >= minKey && (random(text) || !slug(text) && switches(text) > 1 && strings.ContainsAny(text, digits))
	if header && len(text) >= 8 && strings.Contains(s.text[max(0, start-8):i], ":") {
		made = made || random(text) || strings.HasSuffix(text, "=") || mixed(text) && !slug(text) && !quantity(text)
	}
	if made && !sample(text) && !reference(text) {
		s.report("bearer-token", i, i+len(text))
	}
	if len(text) > minKey {
		s.bearerEnd = i + len(text)
	}
}

// misnamed reports whether a value that one of gitleaks' name-and-value rules matched is no secret. Those rules are
// made for code; in notes they would take "auth fix: <commit>", "Discord channel: <id>" and the keys of facts.
func misnamed(name, secret string) bool {
	parts := nameParts(name)
	last, kind := parts[len(parts)-1], ""
	if len(parts) > 1 {
		kind = parts[len(parts)-2]
	}
	if listed(publicKinds, kind) || containsAny(last, "sha hash commit fingerprint digest sum") || reference(secret) || quantity(secret) {
		return true
	}
	credential := hasAnySuffix(last, "token secret password passwd credential credentials creds apikey") ||
		last == "key" && kind != "" && !strings.Contains(name, " key") || kind == "api" || kind == "client"
	if credential && (!strings.Contains(name, ",") || strings.ContainsAny(name, `"'`)) {
		return slug(secret) && !random(secret) && !hashOrUUID(secret)
	}
	if last != "key" && last != "auth" && (len(secret) < 20 || last == "id" || strings.Contains(name, "\n")) {
		return true
	}
	return !random(secret) || hashOrUUID(secret) || slug(secret)
}
