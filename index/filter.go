package index

import (
	"path"
	"slices"
	"strings"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/index/words"
	"git-claw/internal/layout"
	"git-claw/internal/record"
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

// Layers returns all layers.
func Layers() []Layer { return []Layer{Daily, State, Proposals, Curated, Record, Note, Digest} }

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

// A Selection is the chunks that meet any of its conditions.
type Selection struct {
	Files                  func(layout.File) bool // may be nil
	Roles, Projects, Kinds []string               // of an entry's stamp; a label counts as a kind
}

func (sel Selection) in(s *store.Store) []bool {
	meets := make([]bool, s.Len())
	for prefix, values := range map[string][]string{chunk.Role: sel.Roles, chunk.Project: sel.Projects, chunk.Kind: sel.Kinds, chunk.Label: sel.Kinds} {
		for _, value := range values {
			s.Postings(prefix+words.Fold(value), func(n, _ int) { meets[n] = true })
		}
	}
	for i := 0; sel.Files != nil && i < len(s.Files); i++ {
		if sel.Files(layout.Classify(s.Files[i].Path)) {
			for n, end := s.Range(i); n < end; n++ {
				meets[n] = true
			}
		}
	}
	return meets
}

// A filter says which chunks a query allows.
type filter struct {
	Query
	store    *store.Store
	required [][]bool // for each condition, the chunks that meet it
}

func newFilter(s *store.Store, q Query, phrases [][]string) *filter {
	f := &filter{Query: q, store: s}
	require := func(sel Selection) { f.required = append(f.required, sel.in(s)) }
	// An entry has a project or a role by its stamp, or by the folder that it is in.
	if q.Project != "" {
		require(Selection{Projects: []string{q.Project}, Files: func(f layout.File) bool { return strings.EqualFold(f.Project, q.Project) }})
	}
	if q.Role != "" {
		require(Selection{Roles: []string{q.Role}, Files: func(f layout.File) bool { return strings.EqualFold(f.Role, q.Role) }})
	}
	if q.Kind != "" {
		require(Selection{Kinds: []string{q.Kind}})
	}
	if q.Within != nil {
		require(*q.Within)
	}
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
	return file.Day >= f.Since && (f.Until == 0 || file.Day != 0 && file.Day <= f.Until) && (!f.Approved || !pending(file))
}

// pending reports a file whose hits wait for a verdict: proposals, and the drafts of skills.
func pending(file *store.File) bool {
	return file.Class == layout.Proposals || file.Class == layout.Record && strings.EqualFold(path.Base(path.Dir(file.Path)), record.Skill)
}

// admits is for a chunk whose file is admitted.
func (f *filter) admits(n int) bool {
	for _, meets := range f.required {
		if !meets[n] {
			return false
		}
	}
	return f.Layer == "" || f.Layer == layerOf(f.store.FileOf(n).Class, f.store.Shape(n).Is(chunk.Digest))
}
