package store

import (
	"maps"
	"slices"
	"sort"

	api "github.com/blevesearch/scorch_segment_api/v2"

	"git-claw/index/chunk"
)

// The methods here read files whose checksums were right. They panic if one
// is damaged all the same, and the caller opens the store again with distrust.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Len returns the number of chunks.
func (s *Store) Len() int { return s.starts[len(s.Files)] }

// Range returns the number of a file's first chunk and of the one after its last.
func (s *Store) Range(file int) (first, end int) { return s.starts[file], s.starts[file+1] }

// FileNumber returns the place in Files of the file that chunk n is in.
func (s *Store) FileNumber(n int) int { return sort.SearchInts(s.starts, n+1) - 1 }

// FileOf returns the file that chunk n is in.
func (s *Store) FileOf(n int) *File { return &s.Files[s.FileNumber(n)] }

// Shape returns the shape of chunk n.
func (s *Store) Shape(n int) chunk.Shape {
	return chunk.Shape(s.shapes[n*chunk.ShapeSize : (n+1)*chunk.ShapeSize])
}

// Chunk returns chunk n.
func (s *Store) Chunk(n int) (c chunk.Chunk) {
	parts := s.FileOf(n).Parts
	p := parts[(n-parts[0].First)/partSize]
	err := p.segment.data.VisitStoredFields(uint64(p.doc+n-p.First), func(name string, _ byte, value []byte, _ []uint64) bool {
		if name == textField {
			c = chunk.Decode(value)
		}
		return true
	})
	return must(c, err)
}

// Postings calls visit for each chunk that has a term, with how often it has it.
func (s *Store) Postings(term string, visit func(n, count int)) {
	key := []byte(term)
	for _, seg := range s.segments {
		s.list = must(seg.terms.PostingsList(key, nil, s.list))
		if s.list.Count() == 0 {
			continue
		}
		s.postings = s.list.Iterator(true, false, false, s.postings)
		parts := seg.parts
		for len(parts) > 0 {
			posting := must(s.postings.Next())
			if posting == nil {
				break
			}
			doc := int(posting.Number())
			for len(parts) > 0 && doc >= parts[0].doc+parts[0].Len() {
				parts = parts[1:]
			}
			if len(parts) > 0 && doc >= parts[0].doc {
				visit(parts[0].First+doc-parts[0].doc, int(posting.Frequency()))
			}
		}
	}
}

// WithPrefix returns the terms that start with prefix. Some may be in no chunk any more.
func (s *Store) WithPrefix(prefix string) []string {
	terms, ok := s.prefixes[prefix]
	if !ok {
		terms = s.terms(nil, []byte(prefix), []byte(prefix+"\xff"))
		s.prefixes[prefix] = terms
	}
	return terms
}

// Accepted returns the terms that an automaton accepts. Some may be in no chunk any more.
func (s *Store) Accepted(a api.Automaton) []string { return s.terms(a, nil, nil) }

// A termLister lists terms without reading their postings.
type termLister interface {
	AutomatonIteratorOmitCount(a api.Automaton, from, to []byte) api.DictionaryIterator
}

func (s *Store) terms(a api.Automaton, from, to []byte) []string {
	terms := map[string]bool{}
	for _, seg := range s.segments {
		list := seg.terms.(termLister).AutomatonIteratorOmitCount(a, from, to)
		for e := must(list.Next()); e != nil; e = must(list.Next()) {
			terms[e.Term] = true
		}
	}
	return slices.Sorted(maps.Keys(terms))
}
