// Package index finds the entries of a workspace that answer a query.
package index

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"git-claw/index/store"
	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// A Pin stands for a file whose text is not simply what is on disk.
type Pin = store.Pin

// A Source is a workspace to search.
type Source struct {
	Root  string // its folder; empty when only the pins count
	Cache string // the folder of the index, which is written only when Root is set
	Pins  []Pin
	// Survey, if set, is what Look returned for this Read.
	Survey Survey
	// Load, if set, returns the content of a file, on disk or pinned, in place of reading it.
	Load func(file layout.File) ([]byte, error)
	// Rules changes when Load would answer otherwise for the same file and pin.
	Rules string
	// NoSecrets are texts that look like secrets and are not to be masked.
	NoSecrets []string
	// Version, if set, names content as the pins do. Without a Root, a pin of
	// content that was indexed from disk then costs nothing.
	Version func(content []byte) string
	// Progress, if set, is told how many of the files that changed have been read.
	Progress func(done, total int)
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

// A Survey is a look at the times of a workspace's files, which may still be under way.
type Survey func() *store.Survey

// Look begins the longest part of a Read, for a caller that has yet to make its Source.
func (r *Reader) Look(root, cache string) Survey {
	survey := sync.OnceValue(func() *store.Survey {
		r.mu.Lock()
		before := r.store.Folders()
		r.mu.Unlock()
		return store.Look(root, cache, before)
	})
	go survey()
	return survey
}

// Read brings the index up to date and calls use with it. If the index proves
// to be damaged, it is built anew and use is called once more.
func (r *Reader) Read(src Source, use func(*Index) error) error {
	if src.Survey == nil {
		src.Survey = r.Look(src.Root, src.Cache)
	}
	survey := src.Survey()
	r.mu.Lock()
	defer r.mu.Unlock()
	if src.Version == nil {
		src.Version = func(content []byte) string {
			sum := sha256.Sum256(content)
			return string(sum[:16])
		}
	}
	if src.Load == nil {
		src.Load = func(f layout.File) ([]byte, error) { return text.ReadFile(filepath.Join(src.Root, f.Path)) }
	}
	// Segments are mapped into memory, where a file that was cut short is a fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	damaged, err := r.attempt(src, survey, false, use)
	if damaged {
		r.release()
		damaged, err = r.attempt(src, store.Look(src.Root, src.Cache, store.Folders{}), true, use)
	}
	// Windows lets nobody delete a file that is mapped.
	if damaged || runtime.GOOS == "windows" {
		r.release()
	}
	return err
}

func (r *Reader) attempt(src Source, survey *store.Survey, distrust bool, use func(*Index) error) (damaged bool, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			damaged, err = true, fmt.Errorf("cannot read the search index, even when built anew: %v", cause)
		}
	}()
	r.store, err = store.Open(store.Source{
		Root: src.Root, Cache: src.Cache, Rules: fmt.Sprintf("%q %q", src.Rules, src.NoSecrets), Pins: src.Pins,
		Load:    src.Load,
		Version: src.Version, Cut: src.cut, Progress: src.Progress,
	}, survey, r.store, distrust)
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

// Notices names the files that are not searched, and says why.
func (ix *Index) Notices() []string { return ix.store.Notices }
