package similar

import (
	"cmp"
	"math/bits"
	"slices"
)

// An Index finds the texts that are like a given one, in a time that does not
// grow with their number. The zero value is empty. It is not safe for concurrent use.
type Index struct {
	texts    []Text
	postings map[uint32][]int32
	exact    map[uint64]int32
	hits     []uint8 // for each text, during Find
}

// Find looks at the texts that share one of the query's rarest terms, the
// latest of them if there are many, and compares those that share the most.
const (
	probes   = 8
	perProbe = 48
	compared = 8
	rareHit  = 8 // what a term of one text alone counts; a common term counts 1
)

// Add stores a text and returns its ID: the number of texts added before it.
func (x *Index) Add(t Text) int {
	if x.postings == nil {
		x.postings, x.exact = map[uint32][]int32{}, map[uint64]int32{}
	}
	id := int32(len(x.texts))
	x.texts, x.hits, x.exact[t.sum()] = append(x.texts, t), append(x.hits, 0), id
	for _, term := range t.terms {
		x.postings[term.key] = append(x.postings[term.key], id)
	}
	return int(id)
}

func (t Text) sum() (sum uint64) {
	for _, term := range t.terms {
		sum = sum*1099511628211 + uint64(term.key)
	}
	return sum
}

// Find returns the stored texts that t is at least Related to, the closest first.
func (x *Index) Find(t Text) []Match {
	lists := make([][]int32, 0, t.Len())
	for _, term := range t.terms {
		if list := x.postings[term.key]; list != nil {
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	lists = lists[:min(len(lists), probes)]
	seen := make([]int32, 0, probes*perProbe+1)
	count := func(id int32, n uint8) {
		if x.hits[id] == 0 {
			seen = append(seen, id)
		}
		x.hits[id] += n
	}
	if id, ok := x.exact[t.sum()]; ok {
		count(id, probes*rareHit)
	}
	for _, list := range lists {
		weight := uint8(max(1, rareHit+1-bits.Len(uint(len(list)))))
		for _, id := range list[max(0, len(list)-perProbe):] {
			count(id, weight)
		}
	}
	var withHits [2*probes*rareHit + 1]int
	for _, id := range seen {
		withHits[x.hits[id]]++
	}
	enough, spare := len(withHits)-1, compared
	for ; enough > 1 && withHits[enough] < spare; enough-- {
		spare -= withHits[enough]
	}
	var matches []Match
	for _, id := range seen {
		hits := int(x.hits[id])
		if x.hits[id] = 0; hits == enough {
			spare--
		}
		if hits > enough || hits == enough && spare >= 0 {
			if m := Compare(t, x.texts[id]); m.Relation != Unrelated {
				m.ID = int(id)
				matches = append(matches, m)
			}
		}
	}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(cmp.Compare(b.Relation, a.Relation), cmp.Compare(b.Score, a.Score), a.ID-b.ID)
	})
	return matches
}
