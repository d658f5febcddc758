package index

import (
	"slices"
	"strings"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/when"
	"git-claw/index/words"
	"git-claw/internal/layout"
)

// A Layer is the part of memory that a hit is in.
type Layer string

// The layers.
const (
	Daily     Layer = "daily"
	State     Layer = "state"
	Proposals Layer = "proposal"
	Curated   Layer = "curated"
	Record    Layer = "record"
	Note      Layer = "note"
	Digest    Layer = "digest"
)

func layerOf(class layout.Class, digest bool) Layer {
	switch {
	case class == layout.Curated:
		return Curated
	case class == layout.Digest || digest:
		return Digest
	case class == layout.Log:
		return Daily
	case class == layout.State:
		return State
	case class == layout.Proposals:
		return Proposals
	case class == layout.Record:
		return Record
	}
	return Note
}

// A filter says which chunks a query allows.
type filter struct {
	store        *store.Store
	layer        Layer
	since, until when.Day
	allow        func(layout.File) bool
	required     [][]bool // for each condition, the chunks that meet it
}

func newFilter(s *store.Store, q Query, phrases [][]string) *filter {
	f := &filter{store: s, layer: q.Layer, since: q.Since, until: q.Until, allow: q.Allow}
	// An entry has a project or a role by its stamp, or by the folder that it is in.
	require := func(value string, inPath func(layout.File) string, prefixes ...string) {
		if value == "" {
			return
		}
		meets := make([]bool, s.Len())
		for _, prefix := range prefixes {
			s.Postings(prefix+words.Fold(value), func(n, _ int) { meets[n] = true })
		}
		for i := 0; inPath != nil && i < len(s.Files); i++ {
			if strings.EqualFold(inPath(layout.Classify(s.Files[i].Path)), value) {
				for n, end := s.Range(i); n < end; n++ {
					meets[n] = true
				}
			}
		}
		f.required = append(f.required, meets)
	}
	require(q.Project, func(f layout.File) string { return f.Project }, chunk.Project)
	require(q.Role, func(f layout.File) string { return f.Role }, chunk.Role)
	require(q.Kind, nil, chunk.Kind, chunk.Label)
	if len(phrases) > 0 {
		meets := make([]bool, s.Len())
		for _, n := range withAll(s, slices.Concat(phrases...)) {
			meets[n] = true
		}
		f.required = append(f.required, meets)
	}
	return f
}

func (f *filter) admitsFile(file *store.File) bool {
	return file.Day >= f.since && (f.until == 0 || file.Day != 0 && file.Day <= f.until) && (f.allow == nil || f.allow(layout.Classify(file.Path)))
}

// admits is for a chunk whose file is admitted.
func (f *filter) admits(n int) bool {
	for _, meets := range f.required {
		if !meets[n] {
			return false
		}
	}
	return f.layer == "" || f.layer == layerOf(f.store.FileOf(n).Class, f.store.Shape(n).Is(chunk.Digest))
}
