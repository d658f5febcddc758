package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"git-claw/internal/layout"
)

// A stamp changes whenever a file does. The zero stamp promises nothing.
type stamp uint64

// absent is the stamp of a pinned file that is not on disk. Those of files are odd.
const absent stamp = 2

// newStamp returns the zero stamp for a file that changed so lately that one
// more write could leave its times as they are. Times are in nanoseconds.
func newStamp(size, modified, changed int64, inode uint64, now time.Time) stamp {
	tick := 50 * time.Millisecond
	if modified%int64(time.Second) == 0 && changed%int64(10*time.Millisecond) == 0 {
		tick = 3 * time.Second // a file system that counts seconds, or pairs of them
	}
	if now.UnixNano()-changed < int64(tick) {
		return 0
	}
	var sum uint64
	for _, n := range [...]uint64{uint64(size), uint64(modified), uint64(changed), inode} {
		sum = (sum ^ n) * 0x9E3779B97F4A7C15
		sum ^= sum >> 32
	}
	return stamp(sum | 1)
}

// A sighting is a markdown file as it is on disk or pinned.
type sighting struct {
	path  string
	stamp stamp
	size  int64
	pin   string
}

// A Survey lists the markdown files of a workspace, following no symbolic link.
// It needs nothing but two folders, so it can be made while a Source is.
type Survey struct {
	root     string
	now      time.Time
	found    []sighting
	notices  []string
	folders  Folders
	manifest *manifest // if the survey had to read it; serves one Open
}

// A listing is what a folder held when it had a stamp.
type listing struct {
	stamp                   stamp
	files, folders, notices []string
}

// Folders are listings by path, with a final slash.
type Folders map[string]listing

// Folders returns those that the store was made from. A nil store has none.
func (s *Store) Folders() Folders {
	if s == nil {
		return nil
	}
	return s.disk.folders
}

// Look surveys a workspace. It lists only the folders that changed since they
// were listed before or, if before is nil, since the index in cache was written.
func Look(root, cache string, before Folders) *Survey {
	s := &Survey{root: root, now: time.Now(), folders: Folders{}}
	if before == nil {
		s.manifest = readManifest(cache)
		before = s.manifest.folders
	}
	if root != "" {
		s.folder("", before)
	}
	return s
}

func (s *Survey) folder(prefix string, before Folders) {
	dir, err := os.Open(filepath.Join(s.root, prefix))
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			s.notices = append(s.notices, notice(prefix, reason(err)))
		}
		return
	}
	defer dir.Close()
	l := before[prefix]
	if now, _, _ := stampIn(dir, ".", s.now); now == 0 || now != l.stamp {
		if l = list(dir, prefix); foldersHaveStamps && l.notices == nil {
			l.stamp = now
		}
	}
	s.folders[prefix], s.notices = l, append(s.notices, l.notices...)
	for _, sub := range l.folders {
		s.folder(sub, before)
	}
	s.found = slices.Grow(s.found, len(l.files)+spareSightings)[:len(s.found)+len(l.files)]
	found := s.found[len(s.found)-len(l.files):]
	// Asking for the times of every file is most of a search.
	var wg sync.WaitGroup
	var next atomic.Int64
	const batch = 128
	look := func() {
		for end := int(next.Add(batch)); end-batch < len(found); end = int(next.Add(batch)) {
			for i := end - batch; i < min(end, len(found)); i++ {
				// A file that cannot be looked at keeps the zero stamp, and reading it will say why.
				found[i].path = l.files[i]
				found[i].stamp, found[i].size, _ = stampIn(dir, l.files[i][len(prefix):], s.now)
			}
		}
	}
	for range min(runtime.GOMAXPROCS(0)-1, len(found)/(2*batch), 7) {
		wg.Go(look)
	}
	look()
	wg.Wait()
}

// spareSightings keeps the few files of a parent folder from moving all those of its child.
const spareSightings = 64

func list(dir *os.File, prefix string) (l listing) {
	entries, err := dir.ReadDir(-1)
	if err != nil {
		l.notices = append(l.notices, notice(prefix, reason(err)))
	}
	l.files = make([]string, 0, len(entries))
	for _, e := range entries {
		path := prefix + e.Name()
		isMarkdown := strings.EqualFold(filepath.Ext(path), ".md")
		switch {
		case e.Type().IsRegular():
			if isMarkdown {
				l.files = append(l.files, path)
			}
		case e.IsDir():
			if holdsMemory(path) {
				l.folders = append(l.folders, path+"/")
			}
		case isMarkdown && searched(layout.Classify(path)), strings.HasPrefix(path+"/", "memory/") && filepath.Ext(path) == "":
			l.notices = append(l.notices, notice(path, "it is a link or a special file; put a copy in its place"))
		}
	}
	slices.Sort(l.files)
	return l
}

// holdsMemory reports whether a folder can hold a file that is searched.
func holdsMemory(path string) bool {
	name := filepath.Base(path)
	return name != ".git" && name != "node_modules" && searched(layout.Classify(path+"/note.md"))
}

func searched(f layout.File) bool {
	switch f.Class {
	case layout.Foreign, layout.Superseded, layout.Policy, layout.Skeleton:
		return false
	}
	return strings.EqualFold(filepath.Ext(f.Path), ".md")
}

func notice(path, why string) string { return path + " is not searched: " + why }

// reason returns an error's text without the path that the system put in it.
func reason(err error) string {
	if inner := errors.Unwrap(err); inner != nil {
		return inner.Error()
	}
	return err.Error()
}
