package index

import (
	"slices"

	"git-claw/index/when"
	"git-claw/index/words"
)

// A reading scores what postings do not show: the order of a chunk's words.
type reading struct {
	*plan
	termOf map[string]int // by each of its forms
	total  float32        // the weight of all terms
}

func newReading(p *plan) *reading {
	r := &reading{plan: p, termOf: map[string]int{}}
	for i, t := range slices.Backward(p.terms) {
		if t.speaker && p.question {
			continue
		}
		r.total += t.weight * t.rarity
		for form := range t.forms {
			r.termOf[form] = i
		}
		for _, word := range append([]string{t.bare}, t.parts...) {
			if _, taken := r.termOf[word]; !taken {
				r.termOf[word] = i
			}
		}
	}
	return r
}

// score raises a result whose words stand together as they do in the query,
// and finds its matches. It reports whether the result has the quoted phrases.
func (r *reading) score(res *result) bool {
	const reach = 3 // words
	var text []string
	var near float32
	paired := map[[2]int]bool{}
	last, lastAt := -1, 0
	for t := range words.Split(res.Body()) {
		if t.InSequence() {
			text = append(text, t.Term)
		}
		i, ok := r.termOf[t.Term]
		if !ok {
			continue
		}
		if !r.terms[i].faint || t.Kind != words.Char {
			res.match(res.Skip+t.Start, res.Skip+t.End)
		}
		if pair := [2]int{min(last, i), max(last, i)}; last >= 0 && last != i && len(text)-lastAt <= reach && !paired[pair] {
			paired[pair] = true
			a, b := r.terms[last], r.terms[i]
			near += (a.weight*a.rarity + b.weight*b.rarity) / 2 / float32(max(len(text)-lastAt, 1))
		}
		last, lastAt = i, len(text)
	}
	if r.total > 0 {
		res.score *= 1 + (nearFactor-1)*min(near/r.total, 1)
	}
	for _, quote := range r.quotes {
		if contains(text, quote) {
			res.score *= quotedFactor
		}
	}
	if r.tellsOfPeriod(res) {
		res.score *= toldFactor
	}
	if len(r.sequence) > 1 && contains(text, r.sequence) {
		res.score *= literalFactor
	}
	return !slices.ContainsFunc(r.phrases, func(phrase []string) bool { return !contains(text, phrase) })
}

// tellsOfPeriod reports whether a result's "yesterday" or "on 3 May" is a day that the query names.
func (r *reading) tellsOfPeriod(res *result) bool {
	if len(r.periods) == 0 || res.file.Day == 0 {
		return false
	}
	const month = 31
	return slices.ContainsFunc(when.Find(res.Body(), res.file.Day), func(told when.Period) bool {
		overlaps := func(p when.Period) bool { return p.Since(told.First) <= 0 && p.Since(told.Last) >= 0 }
		return told.Last-told.First <= month && slices.ContainsFunc(r.periods, overlaps)
	})
}

func contains(text, phrase []string) bool {
	for i := 0; i+len(phrase) <= len(text); i++ {
		if slices.Equal(text[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

// match records a range, joined with the earlier ones that it touches.
func (r *result) match(start, end int) {
	for n := len(r.matches); n > 0 && r.matches[n-1][1] >= start; n-- {
		start, end = min(start, r.matches[n-1][0]), max(end, r.matches[n-1][1])
		r.matches = r.matches[:n-1]
	}
	r.matches = append(r.matches, [2]int{start, end})
}
