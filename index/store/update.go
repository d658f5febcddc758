package store

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"git-claw/index/when"
	"git-claw/internal/layout"
)

const (
	partSize     = 64      // chunks
	segmentBytes = 1 << 20 // of bulk, which bounds the memory of a build
	smallSegment = 2048    // chunks
	maxSmall     = 6       // segments
	largeFolder  = 256     // files, whose listing is worth writing down
)

// An update makes a manifest say what the files say.
type update struct {
	Source
	old        manifest
	folders    Folders
	files      []File
	stale      map[string]sighting // those of files that must be read
	staleBytes int64
	changed    bool // something else differs from old
	writable   bool

	mu    sync.Mutex // guards what follows, and writable during a build
	built []*segment
	err   error
	used  []*segment // now the store's to close
}

// load opens the segments of a manifest or, given none, of the one in the cache.
func (u *update) load(m *manifest) {
	if m == nil {
		m = readManifest(u.Cache)
	}
	if u.old = *m; m.rules != u.Rules {
		u.old = manifest{stamp: m.stamp}
	}
	for path, l := range u.folders {
		u.changed = u.changed || len(l.files) >= largeFolder && l.stamp != 0 && l.stamp != m.folders[path].stamp
	}
	for _, s := range u.old.segments {
		before := s.stamp
		s.open(u.Cache)
		u.changed = u.changed || s.stamp != before && s.docs >= unflushed
	}
}

func (u *update) closeUnused() {
	for _, s := range slices.Concat(u.old.segments, u.built) {
		if !slices.Contains(u.used, s) {
			s.close()
		}
	}
}

// compare lists the files that there are now, and finds the stale ones.
func (u *update) compare(disk []sighting) {
	// Files mostly come in the manifest's own order.
	next := 0
	known := func(path string) (i int, ok bool) {
		if i, ok = next, next < len(u.old.files) && u.old.files[next].Path == path; !ok {
			i, ok = slices.BinarySearchFunc(u.old.files, path, func(f File, path string) int { return cmp.Compare(f.Path, path) })
		}
		next = i + 1
		return i, ok
	}
	u.stale, u.staleBytes = map[string]sighting{}, 0
	seen := make([]bool, len(u.old.files))
	var added []File
	see := func(s sighting) {
		if i, ok := known(s.path); ok {
			f := &u.old.files[i]
			if seen[i] = true; f.intact() && (s.stamp != 0 && s.stamp == f.stamp && s.pin == f.pin || u.Root == "" && s.pin == f.version) {
				return
			}
		} else if file := layout.Classify(s.path); searched(file) {
			added = append(added, File{Path: s.path, Class: file.Class, Day: when.ParseDay(file.Date)})
		} else {
			return
		}
		u.stale[s.path], u.staleBytes = s, u.staleBytes+s.size
	}
	pins := make(map[string]string, len(u.Pins))
	for _, pin := range u.Pins {
		pins[pin.Path] = pin.Version
	}
	for _, s := range disk {
		s.pin = pins[s.path]
		delete(pins, s.path)
		see(s)
	}
	for path, version := range pins {
		see(sighting{path: path, stamp: absent, pin: version})
	}
	if u.files = u.old.files; len(added) > 0 || slices.Contains(seen, false) {
		u.files, u.changed = make([]File, 0, len(seen)+len(added)), true
		for i, f := range u.old.files {
			if seen[i] {
				u.files = append(u.files, f)
			}
		}
		u.files = append(u.files, added...)
		slices.SortFunc(u.files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	}
}

func (u *update) needed() bool { return u.changed || len(u.stale) > 0 }

// intact reports whether the segments of all the file's parts are open.
func (f *File) intact() bool {
	return !slices.ContainsFunc(f.Parts, func(p Part) bool { return p.segment.data == nil })
}

// run indexes the stale files and, if it may, writes the result.
func (u *update) run() error {
	if u.writable {
		u.retire()
	}
	var (
		wg      sync.WaitGroup
		drafts  []draft
		size    int
		done    int
		workers = make(chan struct{}, min(runtime.GOMAXPROCS(0), 2))
	)
	flush := func() {
		if batch := drafts; len(batch) > 0 {
			workers <- struct{}{}
			wg.Go(func() { u.build(batch); <-workers })
		}
		drafts, size = nil, 0
	}
	for i := range u.files {
		s, stale := u.stale[u.files[i].Path]
		if !stale {
			continue
		}
		for _, d := range u.read(&u.files[i], s) {
			drafts = append(drafts, d)
			for _, c := range d.chunks {
				size += bulk(c.Text)
			}
			if size >= segmentBytes {
				flush()
			}
		}
		if done++; u.Progress != nil {
			u.Progress(done, len(u.stale))
		}
	}
	flush()
	wg.Wait()
	if u.err == nil && u.writable && u.changed {
		u.write()
	}
	return u.err
}

// bulk is what a text adds to the memory of a build, in bytes of English.
// A Chinese or Japanese character makes two terms, as a dozen letters do.
func bulk(text string) int {
	n := len(text) + 32
	for i := range len(text) {
		if 0xE3 <= text[i] && text[i] <= 0xED {
			n += 5
		}
	}
	return n
}

// read brings f up to date, and returns the parts of it that no segment holds.
func (u *update) read(f *File, s sighting) (drafts []draft) {
	old := *f
	defer func() {
		u.changed = u.changed || len(drafts) > 0 || f.stamp != old.stamp || f.pin != old.pin || f.version != old.version || f.problem != old.problem
	}()
	file := layout.Classify(f.Path)
	content, err := u.Load(file)
	version := u.Version(content)
	if f.stamp, f.pin = s.stamp, s.pin; err == nil && version == f.version && f.intact() {
		return nil
	}
	f.version, f.problem, f.Parts = version, "", nil
	if err != nil {
		if f.stamp, f.version = 0, ""; !errors.Is(err, fs.ErrNotExist) {
			f.problem = reason(err)
		}
		return nil
	}
	chunks, err := u.Cut(file, content)
	if err != nil {
		f.problem = err.Error()
		return nil
	}
	f.Parts = make([]Part, (len(chunks)+partSize-1)/partSize)
	var stored []byte
	for i := range f.Parts {
		some := chunks[i*partSize : min((i+1)*partSize, len(chunks))]
		stored = stored[:0]
		for j := range some {
			stored = some[j].Append(stored)
		}
		sum := sha256.Sum256(stored)
		if f.Parts[i].Key = string(sum[:12]); i < len(old.Parts) && old.Parts[i].Key == f.Parts[i].Key && old.Parts[i].segment.data != nil {
			f.Parts[i] = old.Parts[i]
		} else {
			drafts = append(drafts, draft{&f.Parts[i], some})
		}
	}
	return drafts
}

func (u *update) build(drafts []draft) {
	s, err := buildSegment(drafts)
	u.mu.Lock()
	defer u.mu.Unlock()
	if err != nil {
		u.err = err
		return
	}
	u.built = append(u.built, s)
	u.writable = u.writable && s.save(u.Cache) == nil
}

// retire closes the segments that are mostly out of date, and the smallest
// when there are too many, so that what they hold is indexed again in one.
// Each time a chunk moves, its segment grows by half, so it seldom moves.
func (u *update) retire() {
	for _, f := range u.files {
		for _, p := range f.Parts {
			p.segment.live += p.Len()
		}
	}
	var small []*segment
	for _, s := range u.old.segments {
		if s.docs >= unflushed && 2*s.live < s.docs {
			s.close()
		} else if s.live < smallSegment {
			small = append(small, s)
		}
	}
	if len(small) > maxSmall {
		slices.SortFunc(small, func(a, b *segment) int { return cmp.Compare(a.live, b.live) })
		for i, merged := 0, 0; i < len(small) && (i < 3 || small[i].live <= 2*merged); i++ {
			small[i].close()
			merged += small[i].live
		}
	}
	for _, f := range u.files {
		if _, stale := u.stale[f.Path]; !stale && !f.intact() {
			u.stale[f.Path] = sighting{path: f.Path, stamp: f.stamp, pin: f.pin}
		}
	}
}

// write replaces the manifest and removes what it no longer names. A failure
// costs the next search some time, and nothing else.
func (u *update) write() {
	next := manifest{rules: u.Rules, folders: u.folders, files: u.files}
	keep := map[string]bool{manifestName: true, lockName: true}
	for _, f := range u.files {
		for _, p := range f.Parts {
			if !keep[p.segment.name] {
				keep[p.segment.name], next.segments = true, append(next.segments, p.segment)
			}
		}
	}
	if next.write(u.Cache) != nil {
		return
	}
	entries, _ := os.ReadDir(u.Cache)
	for _, e := range entries {
		if !keep[e.Name()] {
			_ = os.RemoveAll(filepath.Join(u.Cache, e.Name()))
		}
	}
}
