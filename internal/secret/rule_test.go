package secret

import (
	"math/rand/v2"
	"regexp/syntax"
	"strings"
	"testing"
)

// instance makes up a match of re, of letters and digits where it can.
func instance(re *syntax.Regexp, rng *rand.Rand) (s string) {
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyCharNotNL:
		return "."
	case syntax.OpCharClass:
		var pool []byte
		for i := 0; i < len(re.Rune); i += 2 {
			for c := re.Rune[i]; c <= min(re.Rune[i+1], 126); c++ {
				if isAlnum(byte(c)) {
					pool = append(pool, byte(c))
				}
			}
		}
		if pool == nil {
			return string(re.Rune[0])
		}
		return string(pool[rng.IntN(len(pool))])
	case syntax.OpAlternate:
		return instance(re.Sub[rng.IntN(len(re.Sub))], rng)
	case syntax.OpRepeat, syntax.OpPlus:
		n := re.Min
		if re.Op == syntax.OpPlus || re.Max > re.Min+100 {
			n += 12
		}
		for range n {
			s += instance(re.Sub[0], rng)
		}
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			s += instance(sub, rng)
		}
	}
	return s
}

// The keywords, sizes and shapes that spare a rule its run must not hide its matches.
func TestEveryRuleFindsItsMatches(t *testing.T) {
	const name = `(?:[ \t\w.-]{0,20})`
	const operator = `(?:=|>|:{1,3}=|\|\||:|=>|\?=|,)`
	for _, rules := range [][]rule{gitleaksRules, tokenRules} {
		for i := range rules {
			r := &rules[i]
			tree, err := syntax.Parse(strings.NewReplacer(name, "_token", operator, "=").Replace(r.pattern.source), syntax.Perl)
			if err != nil {
				t.Fatal(err)
			}
			rng, hits, missed := seeded(uint64(i)), 0, ""
			for range 20 {
				text := strings.Fields(r.keywords)[0] + " x " + instance(tree, rng) + " y"
				if Find(text) != nil {
					hits++
				} else {
					missed = text
				}
			}
			// A made-up match may by chance fall below the rule's entropy. The generic rule's allowlists take far more.
			if hits < 17 && (r.id != genericRule || hits < 8) {
				t.Errorf("%s finds %d of 20 matches, and not %q", r.id, hits, missed)
			}
		}
	}
}
