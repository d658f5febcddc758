package index

import (
	"cmp"
	"container/heap"
	"fmt"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/when"
	"git-claw/internal/layout"
)

// MaxQuery is the length, in characters, of the longest query.
const MaxQuery = 4000

// ErrLongQuery reports a query above MaxQuery.
var ErrLongQuery = fmt.Errorf("the query is longer than the limit of %d characters; search for its key words", MaxQuery)

// A Query is any text, and what to keep of its hits. Empty fields keep all.
type Query struct {
	Text                string
	Limit               int
	Today               when.Day // what "yesterday" counts from
	Project, Kind, Role string
	Layer               Layer
	Since, Until        when.Day // inclusive; either one leaves out the files that have no date
	Allow               func(layout.File) bool
	// Second is another ranking, to be mixed in before filters and repeats are applied.
	Second []Ranked
}

// Ranked is a chunk's place in a second ranking.
type Ranked struct {
	Chunk int
	Share float32 // of the best score by words, which is added to the chunk's own
}

// A Hit is an entry, or a piece of a large one.
type Hit struct {
	Path      string  `json:"path"`
	Line      int     `json:"line"`
	EndLine   int     `json:"end_line"`
	Text      string  `json:"text"`
	Heading   string  `json:"heading"`
	Date      string  `json:"date"`
	Layer     Layer   `json:"layer"`
	Score     float64 `json:"score"`
	Project   string  `json:"project,omitempty"`
	Kind      string  `json:"kind,omitempty"`
	Role      string  `json:"role,omitempty"`
	Untrusted bool    `json:"untrusted,omitempty"`
	Pending   bool    `json:"pending,omitempty"`  // a proposal that nobody has accepted
	Replaced  bool    `json:"replaced,omitempty"` // the source of a fact that was since replaced or removed
	// Matches are the byte ranges of Text that the query matched, in order and apart.
	Matches [][2]int `json:"-"`
}

// A candidate is a chunk that has a score and has not been read.
type candidate struct {
	n     int32
	score float32
	minor bool
}

// compare puts the better first, and of two equal ones the later.
func (a candidate) compare(b candidate) int {
	if a.minor != b.minor {
		if a.minor {
			return 1
		}
		return -1
	}
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(b.n, a.n)
}

// A queue gives candidates best first, without sorting those that nobody asks for.
type queue []candidate

func (q queue) Len() int           { return len(q) }
func (q queue) Less(i, j int) bool { return q[i].compare(q[j]) < 0 }
func (q queue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *queue) Push(any)          {}
func (q *queue) Pop() any          { *q = (*q)[:len(*q)-1]; return nil }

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
	return &result{candidate: candidate{n: int32(n), minor: isMinor(file, ix.store.Shape(n))}, Chunk: ix.store.Chunk(n), file: file}
}

// Search returns the best hits for a query, best first.
func (ix *Index) Search(q Query) ([]Hit, error) {
	if utf8.RuneCountInString(q.Text) > MaxQuery {
		return nil, ErrLongQuery
	}
	r := &ranking{plan: parse(q.Text, q.Today), sheet: ix.sheet.prepare(ix.store), store: ix.store, today: q.Today}
	r.addTerms()
	f := newFilter(ix.store, q, r.phrases)
	results := ix.read(r, mix(r.candidates(f), q.Second, f), q.Limit)
	results = ix.settle(r, results, f)
	hits := make([]Hit, min(len(results), q.Limit))
	for i := range hits {
		if hits[i] = results[i].hit(); i > 0 {
			hits[i].Score = min(hits[i].Score, hits[i-1].Score)
		}
	}
	return hits, nil
}

// mix adds a second ranking's shares to the candidates.
func mix(list []candidate, second []Ranked, f *filter) []candidate {
	if len(second) == 0 {
		return list
	}
	best, known := float32(1), len(list)
	for _, c := range list {
		best = max(best, c.score)
	}
	for _, s := range second {
		file, shape := f.store.FileOf(s.Chunk), f.store.Shape(s.Chunk)
		if i, ok := slices.BinarySearchFunc(list[:known], s.Chunk, func(c candidate, n int) int { return int(c.n) - n }); ok {
			list[i].score += s.Share * best
		} else if !shape.Is(chunk.Hidden) && f.admitsFile(file) && f.admits(s.Chunk) {
			list = append(list, candidate{n: int32(s.Chunk), score: s.Share * best, minor: isMinor(file, shape)})
		}
	}
	return list
}

// read takes the best candidates, some more than limit, and scores their text.
func (ix *Index) read(r *ranking, candidates queue, limit int) (results []*result) {
	const spare, maxRepeats = 40, 1000
	heap.Init(&candidates)
	text := newReading(r.plan)
	texts := map[string]bool{}
	for len(candidates) > 0 && len(texts)-spare < limit && len(results)-len(texts)-maxRepeats < limit {
		c := candidates[0]
		heap.Pop(&candidates)
		res := ix.load(int(c.n))
		if res.candidate = c; text.score(res) {
			results, texts[res.Fingerprint] = append(results, res), true
		}
	}
	return results
}

func sortResults(results []*result) {
	slices.SortFunc(results, func(a, b *result) int { return a.compare(b.candidate) })
}

func (r *result) hit() Hit {
	file := layout.Classify(r.file.Path)
	h := Hit{
		Path: file.Path, Line: r.Line, EndLine: r.EndLine, Text: r.Text, Heading: r.Heading,
		Layer: layerOf(file.Class, r.Flags&chunk.Digest != 0), Score: math.Round(float64(r.score)*1e4) / 1e4,
		Project: cmp.Or(r.Stamp.Project, file.Project), Kind: r.Stamp.Kind, Role: cmp.Or(r.Stamp.Role, file.Role),
		Untrusted: r.Stamp.Untrusted, Pending: file.Class == layout.Proposals, Replaced: r.replaced, Matches: r.matches,
	}
	if r.file.Day != 0 {
		h.Date = r.file.Day.Time().Format(time.DateOnly)
	}
	return h
}
