package index

import (
	"slices"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/when"
	"git-claw/internal/layout"
)

// MaxQuery is the length, in characters, of the longest query that is searched in good time.
const MaxQuery = 4000

// A Query is any text, and what to keep of its hits. Empty fields keep all.
type Query struct {
	Text                string
	Limit               int
	Today               when.Day // what "yesterday" counts from
	Project, Kind, Role string
	Layer               Layer
	Since, Until        when.Day // inclusive; either one leaves out the files that have no date
	Within              *Selection
	Approved            bool // leaves out what is pending
	// Second, if set, is another ranking of the chunks that the filters admit, to be mixed in.
	Second func(admits func(chunk int) bool) []Ranked
}

// A result is a candidate that has been read.
type result struct {
	candidate
	chunk.Chunk
	file     *store.File
	matches  [][2]int
	replaced bool
}

func (ix *Index) load(n int) *result {
	file := ix.store.FileOf(n)
	res := &result{candidate: candidate{n: int32(n), minor: isMinor(file, ix.store.Shape(n))}, Chunk: ix.store.Chunk(n), file: file}
	if file.Class == layout.Curated && len(scope{Index: ix}.having(chunk.Untrusted+res.Fingerprint)) > 0 {
		res.Stamp.Untrusted = true
	}
	return res
}

// Search returns the best hits for a query, best first.
func (ix *Index) Search(q Query) []Hit {
	r := &ranking{plan: parse(q.Text, q.Today), sheet: ix.sheet.prepare(ix.store), store: ix.store, today: q.Today}
	for _, t := range r.terms {
		r.add(t)
	}
	f := newFilter(ix.store, q, r.phrases)
	results := ix.read(r, r.mix(r.candidates(f), f), q.Limit)
	results = ix.settle(r, results, f)
	hits := make([]Hit, min(len(results), q.Limit))
	for i := range hits {
		if hits[i] = results[i].hit(); i > 0 {
			hits[i].Score = min(hits[i].Score, hits[i-1].Score)
		}
	}
	return hits
}

// read takes the best candidates, some more than limit, and scores their text.
func (ix *Index) read(r *ranking, list []candidate, limit int) (results []*result) {
	const spare, maxRepeats = 40, 1000
	candidates := newQueue(list)
	text := newReading(r.plan)
	texts := map[string]bool{}
	for len(candidates) > 0 && len(texts)-spare < limit && len(results)-len(texts)-maxRepeats < limit {
		c := candidates.pop()
		res := ix.load(int(c.n))
		if res.candidate = c; text.score(res) {
			results, texts[res.Fingerprint] = append(results, res), true
		}
	}
	return results
}

func sortResults(results []*result) {
	slices.SortFunc(results, func(a, b *result) int {
		if a.before(b.candidate) {
			return -1
		}
		return 1
	})
}
