package index

import (
	"iter"
	"slices"

	"git-claw/index/chunk"
	"git-claw/index/when"
	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// This file is what a second ranking, such as one by vectors, needs.
//
// Within Read, it walks Runs, looks each Key up in a cache of its own, and
// calls Says only for the runs that it does not know. It then ranks chunks as
// Query.Second, and Search applies curated memory and repeats to the mixed ranking.

// A Run is a few dozen consecutive chunks of one file. Whatever is computed
// from them can be kept under Key, which changes when any of them does.
type Run struct {
	Key        string   // binary
	First, End int      // the number of the first chunk, and of the one after the last
	Day        when.Day // of the file
}

// Runs lists all chunks without reading them. Numbers hold for this Index only.
func (ix *Index) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for _, f := range ix.store.Files {
			for _, p := range f.Parts {
				if !yield(Run{p.Key, p.First, p.First + p.Len(), f.Day}) {
					return
				}
			}
		}
	}
}

// Says returns what a chunk says under its heading, masked and approved as in
// any hit. It is "" for headings, comments and others that say nothing.
func (ix *Index) Says(n int) string {
	if ix.store.Shape(n).Is(chunk.Hidden | chunk.Filler) {
		return ""
	}
	c := ix.store.Chunk(n)
	if c.Level > 0 || c.Heading == "" || layout.DateOf(c.Heading) != "" {
		return text.Clean(c.Body())
	}
	return text.Clean(text.Excerpt(c.Heading, 80) + ": " + c.Body())
}

// Ranked is a chunk's place in a second ranking.
type Ranked struct {
	Chunk int
	Share float32 // 1 for the best, down to 0
}

const (
	agreedGain           = 0.7 // what a full share adds to a score by words, as a part of it
	fromBefore, fromNext = 0.6, 0.4
	// A share also counts by itself, as a part of the best score by words: little
	// where some chunk has much of the query's words, and much where none has.
	leastOwn, doubtOwn     = 0.1, 3
	unmatched, wellMatched = 0.2, 0.4
)

// coverage is the best chunk's score by words, as a part of what one with each word once would have.
func (r *ranking) coverage() float32 {
	var whole float32
	for _, t := range r.terms {
		if !t.speaker {
			whole += t.weight * t.rarity
		}
	}
	if whole == 0 || len(r.score) == 0 {
		return wellMatched
	}
	return slices.Max(r.score) / whole
}

// mix adds a second ranking's shares to the candidates, which are in the order of their chunks.
func (r *ranking) mix(list []candidate, f *filter) []candidate {
	if f.Second == nil {
		return list
	}
	first, end, admitted := 0, 0, false
	ranked := f.Second(func(n int) bool {
		if n < first || n >= end {
			file := r.store.FileNumber(n)
			first, end = r.store.Range(file)
			admitted = f.admitsFile(&r.store.Files[file])
		}
		return admitted && f.admits(n)
	})
	best, known := float32(1), len(list)
	for _, c := range list {
		best = max(best, c.score)
	}
	find := func(n int) (int, bool) {
		return slices.BinarySearchFunc(list[:known], n, func(c candidate, n int) int { return int(c.n) - n })
	}
	gains := map[int]float32{}
	for _, s := range ranked {
		// A file starts with a chunk that is no hit, so neighbours are always of one file.
		gains[s.Chunk] += s.Share
		gains[s.Chunk+1] += fromBefore * s.Share
		gains[s.Chunk-1] += fromNext * s.Share
	}
	for n, gain := range gains {
		if i, ok := find(n); ok {
			list[i].score *= 1 + agreedGain*gain
		}
	}
	doubt := max(0, min((wellMatched-r.coverage())/(wellMatched-unmatched), 1))
	for _, s := range ranked {
		promise := r.promise(r.store.Shape(s.Chunk), r.marks[s.Chunk]) / speakerFactor
		own := best * promise * s.Share * (leastOwn + doubtOwn*doubt*s.Share)
		if i, ok := find(s.Chunk); ok {
			list[i].score += own
		} else {
			list = append(list, candidate{n: int32(s.Chunk), score: own, minor: isMinor(r.store.FileOf(s.Chunk), r.store.Shape(s.Chunk))})
		}
	}
	return list
}
