// Package store keeps bleve segments equal to a workspace's files.
//
// It uses bleve's segments without bleve's own list of them, whose database
// locks readers out while one process writes and cannot be brought up to date
// where it is read-only.
package store

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	api "github.com/blevesearch/scorch_segment_api/v2"
	"github.com/gofrs/flock"

	"git-claw/index/chunk"
	"git-claw/internal/layout"
)

// A Pin stands for a file whose text is not simply what is on disk.
type Pin struct {
	Path    string
	Version string // the text changes only with this, or with the file on disk
}

// A Source says what to index and where.
type Source struct {
	Root  string // the workspace; empty when only the pins count
	Cache string // the folder of the index, which is written only when Root is set
	Rules string // changes when Load or Cut would answer otherwise for the same file
	Pins  []Pin
	// Load returns the content of a file that is on disk or pinned.
	Load func(file layout.File) ([]byte, error)
	// Version names content. Without a Root, a pin of a version that is indexed needs no Load.
	Version func(content []byte) string
	// Cut returns the chunks of a file.
	Cut func(file layout.File, content []byte) ([]chunk.Chunk, error)
	// Progress, if set, is told how many of the files that changed have been read.
	Progress func(done, total int)
}

// A Store is the index at one moment. Its chunks are numbered from 0 in the
// order of files and lines. It is not safe for concurrent use.
type Store struct {
	Files   []File   // by path
	Notices []string // what could not be indexed, and why

	disk     *Survey // what it was made from, with the next two
	rules    string
	pins     []Pin
	segments []*segment
	shapes   string
	starts   []int // the first chunk of each file, and the number of chunks
	prefixes map[string][]string
	list     api.PostingsList // reused, like postings
	postings api.PostingsIterator
}

// Open brings the index up to date with a survey of it, and returns it. What cannot be
// written is indexed in memory. With distrust set, nothing that is in the cache is used.
// The last store, if there is one, is returned if it is current, and else closed.
func Open(src Source, disk *Survey, last *Store, distrust bool) (*Store, error) {
	if last != nil && last.current(src, disk) {
		last.disk, disk.manifest = disk, nil
		clear(last.prefixes)
		return last, nil
	}
	last.Close()
	u := &update{Source: src, folders: disk.folders}
	defer u.closeUnused()
	if !distrust {
		u.load(disk.manifest)
	}
	disk.manifest = nil
	if u.compare(disk.found); u.needed() {
		if lock := u.lock(); lock != nil {
			defer lock.Close()
			if u.writable = true; !distrust && u.old.outrun(u.Cache) {
				u.closeUnused()
				u.load(nil)
				u.compare(disk.found)
			}
		}
		if err := u.run(); err != nil {
			return nil, err
		}
	}
	s := &Store{Files: u.files, Notices: slices.Clip(disk.notices), disk: disk, pins: src.Pins, rules: src.Rules, prefixes: map[string][]string{}}
	s.number()
	for _, seg := range s.segments {
		var err error
		if seg.terms, err = seg.data.Dictionary(textField); err != nil {
			return nil, err
		}
	}
	u.used = s.segments
	return s, nil
}

// current reports whether the store is what Open would make of src.
func (s *Store) current(src Source, disk *Survey) bool {
	return slices.EqualFunc(s.disk.found, disk.found, func(a, b sighting) bool { return a == b && a.stamp != 0 }) &&
		slices.Equal(s.disk.notices, disk.notices) &&
		slices.Equal(s.pins, src.Pins) && s.rules == src.Rules &&
		!slices.ContainsFunc(s.segments, func(seg *segment) bool {
			now, _ := stampOf(filepath.Join(src.Cache, seg.name), disk.now)
			return seg.name != "" && (now == 0 || now != seg.stamp)
		})
}

// lock returns nil when the cache is read-only or another process keeps it.
// That one is worth waiting for only while it spares us much work.
func (u *update) lock() *flock.Flock {
	if u.Root == "" || os.MkdirAll(u.Cache, 0o700) != nil {
		return nil
	}
	const perMegabyte, longest = time.Second / 2, 20 * time.Second
	wait, cancel := context.WithTimeout(context.Background(), min(time.Duration(u.staleBytes>>20)*perMegabyte, longest))
	defer cancel()
	lock := flock.New(filepath.Join(u.Cache, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	held, err := lock.TryLock()
	if !held && err == nil {
		held, _ = lock.TryLockContext(wait, 20*time.Millisecond)
	}
	if !held {
		return nil
	}
	return lock
}

const lockName = "lock"

// number gives each chunk its number and each segment its current parts.
func (s *Store) number() {
	count := 0
	s.starts = make([]int, 1, len(s.Files)+1)
	for i := range s.Files {
		f := &s.Files[i]
		if f.problem != "" {
			s.Notices = append(s.Notices, notice(f.Path, f.problem))
		}
		for j := range f.Parts {
			p := &f.Parts[j]
			if len(p.segment.parts) == 0 {
				s.segments = append(s.segments, p.segment)
			}
			p.First, p.segment.parts = count, append(p.segment.parts, p)
			count += p.Len()
		}
		s.starts = append(s.starts, count)
	}
	var shapes strings.Builder
	shapes.Grow(count * chunk.ShapeSize)
	for i := range s.Files {
		for _, p := range s.Files[i].Parts {
			shapes.WriteString(p.shapes)
		}
	}
	s.shapes = shapes.String()
	for _, seg := range s.segments {
		slices.SortFunc(seg.parts, func(a, b *Part) int { return cmp.Compare(a.doc, b.doc) })
	}
}

// Close releases the files of the store, which may be nil.
func (s *Store) Close() {
	if s == nil {
		return
	}
	for _, seg := range s.segments {
		seg.close()
	}
}
