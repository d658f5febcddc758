// Package index finds the entries of a workspace that answer a query.
package index

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"git-claw/index/chunk"
	"git-claw/index/store"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/secret"
	"git-claw/internal/text"
)

// A Pin gives a path other content than it has on disk.
type Pin = store.Pin

// A Source is a workspace to search.
type Source struct {
	Root  string // its folder; empty when only the pins count
	Cache string // the folder of the index, which is written only when Root is set
	Pins  []Pin
	// Guarded, if set, reports the files that are searched only as pinned.
	Guarded func(layout.File) bool
	// Version, if set, names content as the pins do, so that a pin of content
	// that was indexed from disk costs nothing.
	Version func(content []byte) string
	// Proposals, if set, reads the text of a file of proposals.
	Proposals func(file layout.File, text string) ([]Proposal, error)
	// Progress, if set, is told how many of the files that changed have been read.
	Progress func(done, total int)
}

// A Proposal is a pending or an accepted proposal. Others have no part in a search.
type Proposal struct {
	Line, EndLine int
	Content       string
	Stamp         markdown.Stamp // its role, kind, project and trust
	Accepted      bool
	// The rest are fingerprints of entries, and count once it is accepted.
	Sources  []string // the entries that it came from
	Adds     string   // the fact that it put into curated memory
	Replaces []string // the facts that it took out
}

// An Index is a workspace as it was when Read was called.
type Index struct {
	store *store.Store
	sheet *sheet
}

// A Reader keeps an index open from one Read to the next, for as long as no
// file changes. It holds no lock between them. The zero Reader is ready, and
// is safe for concurrent use.
type Reader struct {
	mu    sync.Mutex
	store *store.Store
	sheet sheet
}

// Read is Reader.Read for a single use.
func Read(src Source, use func(*Index) error) error {
	var r Reader
	defer r.Close()
	return r.Read(src, use)
}

// Read brings the index up to date and calls use with it. If the index proves
// to be damaged, it is built anew and use is called once more.
func (r *Reader) Read(src Source, use func(*Index) error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if src.Version == nil {
		src.Version = func(content []byte) string {
			sum := sha256.Sum256(content)
			return string(sum[:16])
		}
	}
	// Segments are mapped into memory, where a file that was cut short is a fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	damaged, err := r.attempt(src, false, use)
	if damaged {
		r.release()
		damaged, err = r.attempt(src, true, use)
	}
	// Windows lets nobody delete a file that is mapped.
	if damaged || runtime.GOOS == "windows" {
		r.release()
	}
	return err
}

func (r *Reader) attempt(src Source, distrust bool, use func(*Index) error) (damaged bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			damaged, err = true, fmt.Errorf("cannot read the search index, even when built anew: %v", cause)
		}
	}()
	r.store, err = store.Open(store.Source{
		Root: src.Root, Cache: src.Cache, Pins: src.Pins, Guarded: src.Guarded,
		Version: src.Version, Cut: src.cut, Progress: src.Progress,
	}, r.store, distrust)
	if err != nil {
		return true, fmt.Errorf("cannot build the search index: %w", err)
	}
	return false, use(&Index{r.store, &r.sheet})
}

// Close releases the index. A later Read opens it again.
func (r *Reader) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.release()
}

func (r *Reader) release() {
	r.store.Close()
	r.store, r.sheet = nil, sheet{}
}

// cut masks before it parses, since a secret can span entries.
func (src Source) cut(file layout.File, content []byte) ([]chunk.Chunk, error) {
	if file.Class == layout.Proposals {
		return src.cutProposals(file, content)
	}
	masked, _ := secret.Mask(text.Decode(content))
	entries, err := markdown.Parse(masked)
	return chunk.Cut(file, entries), err
}

func (src Source) cutProposals(file layout.File, content []byte) ([]chunk.Chunk, error) {
	if src.Proposals == nil {
		return nil, nil
	}
	proposals, err := src.Proposals(file, text.Decode(content))
	if err != nil {
		cause, _ := secret.Mask(err.Error())
		return nil, errors.New(cause)
	}
	var chunks []chunk.Chunk
	for _, p := range proposals {
		// As a heading, this keeps each proposal from being the context of the next.
		link := chunk.Chunk{Level: 1, Flags: chunk.Hidden}
		if p.Accepted {
			link.Keys = []string{chunk.Adds + p.Adds}
			for _, fact := range p.Replaces {
				link.Keys = append(link.Keys, chunk.Replaces+fact)
			}
			for _, source := range p.Sources {
				link.Keys = append(link.Keys, chunk.Source+source)
			}
		}
		if chunks = append(chunks, link); !p.Accepted {
			masked, _ := secret.Mask(p.Content)
			chunks = append(chunks, chunk.Chunk{
				Line: p.Line, EndLine: p.EndLine, Text: masked, Stamp: p.Stamp, Fingerprint: markdown.Entry{Body: masked}.Fingerprint(),
			})
		}
	}
	return chunks, nil
}

// Notices names the files that are not searched, and says why.
func (ix *Index) Notices() []string { return ix.store.Notices }
