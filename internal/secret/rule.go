package secret

import (
	"math"
	"regexp"
	"strings"
	"sync"
)

// genericRule is gitleaks' rule for anything that is assigned to a name such as "key" or "token".
const genericRule = "generic-api-key"

// shape says where a rule's match lies in relation to its keyword.
type shape uint8

const (
	prefixed  shape = iota // the keyword opens the token
	wordStart              // the same, and not in the middle of a word
	assigned               // the keyword opens a name, which an operator and a value follow
	nearby                 // the match is within reach of the keyword
)

const reach = 256

type rule struct {
	id         string
	shape      shape
	size       int    // the least length of the token or value: a shorter one never costs a compilation
	keywords   string // separated by spaces
	pattern    pattern
	group      int     // that holds the secret; 0 for the first that matched, or else the whole match
	entropy    float64 // that a secret exceeds
	allowlists []allowlist
}

type allowlist struct {
	target    string // of the pattern: "match", "line" or else the secret
	pattern   pattern
	stopwords string // separated by spaces
}

// pattern is a regular expression that is compiled on first use.
type pattern struct {
	source   string
	once     sync.Once
	compiled *regexp.Regexp
}

func (p *pattern) regexp(anchor string) *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(anchor + "(?:" + p.source + ")") })
	return p.compiled
}

// try applies a rule at its keyword, text[start:end].
func (s *scan) try(r *rule, start, end int) {
	token := start
	switch r.shape {
	case nearby:
		s.tryNearby(r, start)
		return
	case wordStart:
		if !s.startsWord(start) {
			return
		}
	case assigned:
		if token = s.assignedValue(end); token < 0 {
			return
		}
	}
	stop := s.runEnd(token)
	if stop-token < r.size || start < s.tried[r] {
		return
	}
	if r.shape == assigned {
		value := strings.TrimRight(s.text[token:min(stop, token+reach)], ".:")
		if value == "" || s.public(start, end) || misnamed(s.text[s.nameStart(start):token], value) {
			return
		}
	}
	if m := r.pattern.regexp("^").FindStringSubmatchIndex(s.text[start:min(stop+1, len(s.text))]); m != nil {
		s.tried[r] = start + m[1]
		s.judge(r, start, m)
	}
}

func (s *scan) tryNearby(r *rule, at int) {
	if at < s.tried[r] {
		return
	}
	s.tried[r] = at + reach
	from, to := max(0, at-reach), min(len(s.text), at+2*reach)
	for _, m := range r.pattern.regexp("").FindAllStringSubmatchIndex(s.text[from:to], -1) {
		s.judge(r, from, m)
	}
}

// assignedValue returns where the value starts if the name that goes on at i is assigned one, or else -1.
func (s *scan) assignedValue(i int) int {
	for limit := i + 20; i < limit && (isName(s.at(i)) || s.at(i) == ' ' || s.at(i) == '\t'); {
		i++
	}
	operator := s.skip(i, 3, " \t\r\n'\"")
	if i = s.skip(operator, 4, "=>:|?,"); i == operator {
		return -1
	}
	return s.skip(i, 5, " \t\r\n'\"`=")
}

// judge reports a match, whose offsets m count from base, unless it is a false alarm.
func (s *scan) judge(r *rule, base int, m []int) {
	group := r.group
	for g := 1; group == 0 && 2*g < len(m); g++ {
		if m[2*g] < m[2*g+1] {
			group = g
		}
	}
	start, end := base+m[2*group], base+m[2*group+1]
	if isAlnum(s.at(end)) && isAlnum(s.at(end-1)) && r.shape != prefixed && r.id != genericRule || s.at(end) == '(' && r.shape == assigned {
		return
	}
	// A token that is longer than its rule knows is masked to its end, but a sentence keeps its full stop.
	tail := "_-"
	if r.shape == assigned {
		tail = "_-+/=%."
	}
	for isAlnum(s.at(end)) || strings.IndexByte(tail, s.at(end)) >= 0 {
		end++
	}
	s.tried[r] = max(s.tried[r], end)
	secret := strings.TrimRight(s.text[start:end], ".")
	end = start + len(secret)
	// A rule with no entropy of its own would take a name such as sk-learn-pipeline-for-the-model.
	wordy := r.entropy == 0 && r.shape == wordStart && !random(secret) && len(secret)-strings.LastIndexAny(secret, "-_") <= 24
	if wordy || entropy(secret) <= r.entropy || sample(secret) || gitleaksAllowlist.allows(secret, "", "") {
		return
	}
	for i := range r.allowlists {
		if r.allowlists[i].allows(secret, s.text[s.nameStart(base+m[0]):end], s.lineAround(start)) {
			return
		}
	}
	s.report(r.id, start, end)
}

// nameStart returns where the name that goes on at i starts.
func (s *scan) nameStart(i int) int {
	for limit := i - 50; i > limit && isName(s.at(i-1)) && !s.escapeAt(i-2); {
		i--
	}
	return i
}

// lineAround returns the line that holds i, as far as it is within reach.
func (s *scan) lineAround(i int) string {
	after, _, _ := strings.Cut(s.text[i:min(i+reach, len(s.text))], "\n")
	return s.text[s.lineStart(i) : i+len(after)]
}

func (s *scan) lineStart(i int) int {
	from := max(0, i-reach)
	from += strings.LastIndexByte(s.text[from:i], '\n') + 1
	if n := strings.LastIndex(s.text[from:i], `\n`); n >= 0 {
		from += n + len(`\n`)
	}
	return from
}

func (a *allowlist) allows(secret, match, line string) bool {
	lower := strings.ToLower(secret)
	for word := range strings.FieldsSeq(a.stopwords) {
		if strings.Contains(lower, word) {
			return true
		}
	}
	target := secret
	switch a.target {
	case "match":
		target = match
	case "line":
		target = line
	}
	return a.pattern.source != "" && a.pattern.regexp("").MatchString(target)
}

// entropy is Shannon's, in bits per byte.
func entropy(s string) (bits float64) {
	var counts [256]int
	for _, c := range []byte(s) {
		counts[c]++
	}
	for _, n := range counts {
		if n > 0 {
			p := float64(n) / float64(len(s))
			bits -= p * math.Log2(p)
		}
	}
	return bits
}
