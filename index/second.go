package index

import (
	"iter"
	"slices"

	"git-claw/index/chunk"
)

// This file is what a second ranking, such as one by vectors, needs.
//
// Within Read, it walks Runs, looks each Key up in a cache of its own, and
// calls Chunk only for the runs that it does not know. The text is masked and
// approved, as in any hit. It then passes its best chunks as Query.Second, and
// Search applies filters, curated memory and repeats to the mixed ranking.

// A Run is a few dozen consecutive chunks of one file. Whatever is computed
// from them can be kept under Key, which changes when any of them does.
type Run struct {
	Key        string // binary
	First, End int    // the number of the first chunk, and of the one after the last
}

// Runs lists all chunks without reading them. Numbers hold for this Index only.
func (ix *Index) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		for _, f := range ix.store.Files {
			for _, p := range f.Parts {
				if !yield(Run{p.Key, p.First, p.First + p.Len()}) {
					return
				}
			}
		}
	}
}

// Chunk returns a chunk as a hit without a score. Headings and other chunks
// that are never hits are not ok.
func (ix *Index) Chunk(n int) (hit Hit, ok bool) {
	if ix.store.Shape(n).Is(chunk.Hidden) {
		return Hit{}, false
	}
	return ix.load(n).hit(), true
}

// Ranked is a chunk's place in a second ranking.
type Ranked struct {
	Chunk int
	Share float32 // of the best score by words, which is added to the chunk's own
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
