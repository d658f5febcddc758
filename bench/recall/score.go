package main

import (
	"slices"
	"time"
	"unicode/utf8"

	"git-claw/index"
	"git-claw/index/when"
)

const logs = "memory/daily/"

// A set is one workspace and the questions about it.
type set struct {
	files     map[string][]string // lines, by path
	questions []question
}

type question struct {
	text     string
	evidence []place
}

type place struct {
	path string
	line int
}

// Scores are sums, over questions, of the share of the evidence that came back.
type scores struct {
	questions                          int
	in2000, in500, lines10, reciprocal float64
}

func (s *scores) add(other scores) {
	s.questions += other.questions
	s.in2000 += other.in2000
	s.in500 += other.in500
	s.lines10 += other.lines10
	s.reciprocal += other.reciprocal
}

// ask charges a hit for every line that it spans, so that large hits gain nothing.
func (s set) ask(ix *index.Index, q question, second func(func(int) bool) []index.Ranked) scores {
	hits := ix.Search(index.Query{Text: q.text, Limit: 50, Second: second, Today: when.DayOf(time.Now())})
	got := scores{questions: 1}
	share := 1 / float64(len(q.evidence))
	seen, spent := map[place]bool{}, 0
	for rank, hit := range hits {
		for line := hit.Line; line <= hit.EndLine; line++ {
			at, length := place{hit.Path, line}, utf8.RuneCountInString(s.files[hit.Path][line-1])
			if seen[at] || length == 0 {
				continue
			}
			if seen[at], spent = true, spent+length; !slices.Contains(q.evidence, at) {
				continue
			}
			got.reciprocal = max(got.reciprocal, 1/float64(rank+1))
			if spent <= 2000 {
				got.in2000 += share
			}
			if spent <= 500 {
				got.in500 += share
			}
			if len(seen) <= 10 {
				got.lines10 += share
			}
		}
	}
	return got
}
