package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"git-claw/internal/layout"
)

// A stamp changes whenever a file does. The zero stamp promises nothing.
type stamp uint64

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
	pin   *Pin
}

// A scanner lists the markdown files of a workspace. It follows no symbolic link.
type scanner struct {
	root    string
	now     time.Time
	found   []sighting
	notices []string
}

func scan(root string) *scanner {
	s := &scanner{root: root, now: time.Now()}
	s.folder("")
	return s
}

// folder scans the folder whose path, with a final slash, is prefix.
func (s *scanner) folder(prefix string) {
	dir, err := os.Open(filepath.Join(s.root, prefix))
	var entries []os.DirEntry
	if err == nil {
		defer dir.Close()
		entries, err = dir.ReadDir(-1)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.notices = append(s.notices, notice(prefix, reason(err)))
	}
	files := make([]sighting, 0, len(entries))
	for _, e := range entries {
		name := e.Name()
		isMarkdown := len(name) > 3 && strings.EqualFold(name[len(name)-3:], ".md")
		switch {
		case e.Type().IsRegular():
			if isMarkdown {
				files = append(files, sighting{path: prefix + name})
			}
		case e.IsDir():
			if holdsMemory(prefix + name) {
				s.folder(prefix + name + "/")
			}
		case isMarkdown && searched(layout.Classify(prefix+name)), strings.HasPrefix(prefix+name+"/", "memory/") && filepath.Ext(name) == "":
			s.notices = append(s.notices, notice(prefix+name, "it is a link or a special file; put a copy in its place"))
		}
	}
	// Asking for the times of every file is most of a search.
	var wg sync.WaitGroup
	share := max(256, len(files)/min(runtime.GOMAXPROCS(0), 8)+1)
	look := func(files []sighting) {
		for i := range files {
			// A file that cannot be looked at keeps the zero stamp, and reading it will say why.
			f := &files[i]
			f.stamp, f.size, _ = stampIn(dir, f.path[len(prefix):], s.now)
		}
	}
	rest := files
	for ; len(rest) > share; rest = rest[share:] {
		some := rest[:share]
		wg.Go(func() { look(some) })
	}
	look(rest)
	wg.Wait()
	s.found = append(s.found, files...)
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
