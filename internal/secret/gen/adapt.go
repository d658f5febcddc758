package main

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// The pieces that gitleaks builds most of its patterns from.
const (
	nameStart  = `[\w.-]{0,50}?`
	assignment = `(?:=|>|:{1,3}=|\|\||:|=>|\?=|,)[\x60'"\s=]{0,5}`
	codeEnd    = `(?:[\x60'"\s;]|\\[nr]|$)`
)

// adapted is a rule that can be tried at its keyword instead of over the whole text.
type adapted struct {
	rule
	shape string // a constant of package secret
	size  int    // the least length of the token or value
}

func adapt(r rule) []adapted {
	if r.Path != "" {
		return nil
	}
	switch r.ID {
	case "private-key", "curl-auth-header", "curl-auth-user":
		return nil // Package secret finds these itself, also when cut off or without curl.
	case "sourcegraph-access-token": // Its last alternative is any commit hash.
		r.Regex = strings.Replace(r.Regex, `|[a-fA-F0-9]{40})`, `)`, 1)
	case "microsoft-teams-webhook", "jwt-base64": // Their groups are fragments of the secret.
		r.Regex = "(" + r.Regex + ")"
	}
	if first, second, ok := strings.Cut(r.Regex, codeEnd+`|\b`); ok {
		a, b := r, r
		a.Regex, b.Regex = first+codeEnd, `(?i)\b`+second
		return append(adapt(a), adapt(b)...)
	}
	r.Regex = strings.ReplaceAll(r.Regex, nameStart, "")
	// Prose ends a token with punctuation that code does not, so package secret checks the end itself.
	r.Regex = strings.TrimSuffix(r.Regex, codeEnd)

	tree := parse(r.Regex)
	starts, _ := openings(tree)
	if slices.ContainsFunc(starts, func(s string) bool { return len(s) < 2 || strings.HasPrefix(s, "http") }) {
		return []adapted{{r, "nearby", 0}}
	}
	r.Keywords = shortest(starts)
	if _, value, ok := strings.Cut(r.Regex, assignment); ok {
		return []adapted{{r, "assigned", minLength(parse(value))}}
	}
	if regexp.MustCompile(`^(\(\?i\))?\\b`).MatchString(r.Regex) {
		return []adapted{{r, "wordStart", minLength(tree)}}
	}
	return []adapted{{r, "prefixed", minLength(tree)}}
}

func parse(regex string) *syntax.Regexp { return must(syntax.Parse(regex, syntax.Perl)) }

// openings lists, in lower case, strings of which one starts every match; whole says that they are entire matches.
func openings(re *syntax.Regexp) (starts []string, whole bool) {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpWordBoundary:
		return []string{""}, true
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(re.Rune))}, true
	case syntax.OpCapture:
		return openings(re.Sub[0])
	case syntax.OpQuest:
		starts, whole = openings(re.Sub[0])
		return append(starts, ""), whole
	case syntax.OpCharClass:
		for pair := range slices.Chunk(re.Rune, 2) {
			for c := pair[0]; c <= min(pair[1], 127); c++ {
				starts = append(starts, strings.ToLower(string(c)))
			}
		}
		if starts = shortest(starts); len(starts) <= 4 {
			return starts, true
		}
	case syntax.OpAlternate:
		whole = true
		for _, sub := range re.Sub {
			more, all := openings(sub)
			starts, whole = append(starts, more...), whole && all
		}
		return starts, whole
	case syntax.OpConcat:
		starts = []string{""}
		for _, sub := range re.Sub {
			tails, all := openings(sub)
			if len(starts)*len(tails) > 24 {
				return starts, false
			}
			var longer []string
			for _, head := range starts {
				for _, tail := range tails {
					longer = append(longer, head+tail)
				}
			}
			if starts = longer; !all {
				return starts, false
			}
		}
		return starts, true
	}
	return []string{""}, false
}

// shortest drops the strings that begin with another.
func shortest(list []string) (kept []string) {
	for _, s := range slices.Sorted(slices.Values(list)) {
		if len(kept) == 0 || !strings.HasPrefix(s, kept[len(kept)-1]) {
			kept = append(kept, s)
		}
	}
	return kept
}

func minLength(re *syntax.Regexp) (n int) {
	switch re.Op {
	case syntax.OpLiteral:
		return len(re.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpCapture, syntax.OpPlus:
		return minLength(re.Sub[0])
	case syntax.OpRepeat:
		return re.Min * minLength(re.Sub[0])
	case syntax.OpConcat:
		for _, sub := range re.Sub {
			n += minLength(sub)
		}
	case syntax.OpAlternate:
		n = minLength(re.Sub[0])
		for _, sub := range re.Sub {
			n = min(n, minLength(sub))
		}
	}
	return n
}
