package secret

import (
	"strings"
	"unicode"
)

// What a string looks like, whatever stands around it.

const (
	digits  = "0123456789"
	small   = "abcdefghijklmnopqrstuvwxyz"
	capital = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func only(s, set string) bool { return strings.Trim(s, set) == "" }

// switches counts how often s changes between small letters, capitals and digits, not counting a capital that opens a word.
func switches(s string) (n int) {
	for i := 1; i < len(s); i++ {
		a, b := s[i-1], s[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || !isUpper(a) && isUpper(b)) {
			n++
		}
	}
	return n
}

// random tells a generated token from numbers and from names, which are mostly words.
func random(s string) bool {
	switch n := switches(s); {
	case n < 2 || n*20 < len(s):
		return false
	case n >= 6 && n*10 >= len(s)*3:
		return true
	}
	inWords := 0
	for _, part := range nameParts(s) {
		if word := strings.TrimRight(part, digits); pronounceable(word) {
			inWords += len(word)
		}
	}
	return inWords*10 < len(s)*7
}

// generated reports whether s looks like a password whatever stands around it: it has digits among letters, and
// either a sign or a random mix of cases.
func generated(s string) bool {
	return len(s) >= 8 && mixed(s) && strings.ContainsAny(s, digits) &&
		(strings.ContainsAny(strings.TrimRight(s, "!"), "!@$%^&*") || strings.ContainsAny(s, small) && strings.ContainsAny(s, capital) && !strings.ContainsAny(s, "/=#") && random(s))
}

func pronounceable(word string) bool {
	vowels, consonants := 0, 0 // consonants counts those in a row
	for _, c := range []byte(word) {
		if consonants++; strings.IndexByte("aeiouy", c) >= 0 {
			vowels, consonants = vowels+1, 0
		}
		if !isLetter(c) || consonants > 4 {
			return false
		}
	}
	return len(word) >= 3 && vowels*4 >= len(word)-1 && vowels > 0
}

// hashOrUUID reports whether s has the form of a commit hash, a SHA-256 sum, a UUID or a wallet address.
func hashOrUUID(s string) bool {
	s = strings.TrimPrefix(s, "0x")
	if len(s) == 36 && strings.Count(s, "-") == 4 {
		return only(s, digits+"abcdefABCDEF-")
	}
	return (len(s) >= 7 && len(s) <= 16 || len(s) == 40 || len(s) == 64) && only(s, digits+"abcdefABCDEF")
}

// slug reports whether s is short pieces in lower case with separators between them, as the keys of facts are.
func slug(s string) bool {
	if !only(s, small+digits+"-_./") || !strings.ContainsAny(s, "-_./") {
		return false
	}
	for _, part := range nameParts(s) {
		if len(part) > 12 && switches(part) > 2 && !hashOrUUID(part) {
			return false
		}
	}
	return true
}

// sample reports whether s was made up to show where a secret goes, or is already masked.
func sample(s string) bool {
	lower := strings.ToLower(s)
	return containsAny(lower, "redacted xxxxx *** ... … ••• your- your_ yourpass yoursecret yourtoken yourkey -here _here example placeholder changeme change-me change_me replace_ replace-")
}

// reference reports whether s says where a secret is: a variable, a template, a path, an address or code.
func reference(s string) bool {
	first, last := s[0], s[len(s)-1]
	switch {
	case first == '$':
		return hasAnyPrefix(s, "${ $( $env:") || only(s[1:], capital+digits+"_") || only(s[1:], small+capital+"_.") && !random(s) || only(s[1:], small+digits+"_") && switches(s) < 2
	case first == '<' || first == '[' || first == '{' || first == '(':
		return strings.IndexByte(">]})", last) >= 0 || switches(s) == 0
	case first == '%':
		return last == '%' || len(s) <= 3 || s[1] == '('
	case first == '-' || first == '+':
		return only(s, small+"+-=")
	case hasAnyPrefix(s, `~/ ./ ../ #{ env: file: vault: arn: c:\`) || strings.Contains(s, "://") || containsAny(s, "${ {{"):
		return true
	case first == '/' || strings.Contains(s, "/") && slug(s) && (strings.Count(s, "/") > 1 || switches(s) == 0):
		return !random(s) || slug(s)
	case strings.Contains(s, "_") && only(s, capital+digits+"_") && switches(s) < 2*strings.Count(s, "_"):
		return true
	}
	name := strings.TrimLeft(s, "&*.:@!")
	if i := strings.IndexAny(name, "(["); i > 0 && (i == len(name)-1 || last == ')' || last == ']' || strings.Contains(name[:i], ".")) {
		return only(name[:i], small+capital+digits+"_.:") && !random(name[:i])
	}
	if i := strings.LastIndexByte(name, '.'); i > 0 && only(name, small+capital+digits+"_.-/@") {
		return (only(name[i+1:], small+"_") || !strings.ContainsAny(name, digits+"@")) && (!random(name) || switches(name)*5 < len(name)) // a field, a file or a host
	}
	return strings.ContainsAny(s, "_-") && only(name, small+capital+"_-") && containsAny(strings.ToLower(s), "pass pwd secret token") ||
		only(name, small+capital) && !isUpper(first) && hasAnySuffix(s, "Password Pass Passwd Secret Token password")
}

// quantity reports whether s is a date, a time, a version, a ticket or an amount such as "16-character".
func quantity(s string) bool {
	unit := strings.TrimLeft(strings.TrimLeft(s, "v#~<>=+"), digits+".:/-+,TZ")
	number := s[:len(s)-len(unit)]
	if unit != "" && hasAnySuffix(number, "-T -Z") { // a word's first letter, and no part of a time
		number, unit = number[:len(number)-1], s[len(number)-1:]
	}
	if project, n, ok := strings.Cut(strings.Replace(s, "#", "-", 1), "-"); ok && len(project) <= 4 && only(project, capital) && only(n, digits+"-") {
		return true
	}
	if !strings.ContainsAny(number, digits) {
		return false
	}
	if unit == "" {
		return !only(s, digits)
	}
	return strings.HasSuffix(number, "-") && strings.IndexFunc(unit, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) < 0 ||
		listed(" bit bits byte bytes char chars days hours min mins am pm ms ", strings.ToLower(unit))
}

// compound reports whether s is a technical term joined to a word, such as "base64-encoded".
func compound(s string) bool {
	i := strings.LastIndexByte(s, '-')
	if i < 0 {
		return false
	}
	term, word := s[:i], s[i+1:]
	return len(word) >= 4 && word == strings.ToLower(word) && plain(word) && ordinaryWord(word) &&
		(listed(ordinary, strings.ToLower(term)) || only(term, capital+digits+"-") && switches(term) < 3)
}

// plain reports whether s could be a word of a sentence.
func plain(s string) bool {
	return !random(s) && strings.IndexFunc(strings.TrimRight(s, "!?"), func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-_'/ ", r) }) < 0
}

// ordinaryWord reports whether s is more likely a word about a password than a password.
func ordinaryWord(s string) bool {
	lower := strings.ToLower(strings.TrimRight(s, "!?"))
	if strings.Contains(s, "_") {
		return false
	}
	last := lower[strings.LastIndexAny(lower, "-/")+1:]
	return listed(ordinary, last) && strings.Count(lower, "-") < 2 || hasAnySuffix(last, ordinaryEndings) && strings.Count(lower, "-") < 3 ||
		strings.Contains(lower, "'") || strings.HasPrefix(lower, "ge") && hasAnySuffix(lower, "t en")
}
