package memory

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"git-claw/index"
	"git-claw/index/when"
	"git-claw/internal/fault"
	"git-claw/internal/gate"
	"git-claw/internal/git"
	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// indexCache is the folder, among the caches, that holds all of the index.
const indexCache = "index"

// A searcher is what a workspace and its copies keep from one search to the next.
type searcher struct {
	reader index.Reader
	// embedFailed is when a review last did without the model, in Unix seconds.
	embedFailed atomic.Int64

	mu     sync.Mutex
	commit git.Hash
	pins   []index.Pin // of the guarded files at that commit
}

// read leaves the present index open while it searches the past.
func (s *searcher) read(src index.Source, use func(*index.Index) error) error {
	if src.Root == "" {
		return index.Read(src, use)
	}
	return s.reader.Read(src, use)
}

// searched returns what the present and the past have in common.
func (v *View) searched() index.Source {
	return index.Source{
		Cache: v.w.CachePath(indexCache), Rules: fmt.Sprintf("%q %q", v.policy.Guarded, v.policy.Waiting), NoSecrets: v.policy.AllowSecrets,
		Version: func(content []byte) string { return versionOf(git.BlobID(content)) },
	}
}

func versionOf(blob git.Hash) string { return string(blob[:]) }

// searchedNow returns the files as Read shows them.
func (v *View) searchedNow() (src index.Source, err error) {
	s := v.w.searcher
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.commit != v.at.ID {
		// Listing ten years of logs would be much of a search, and only a policy's own patterns can guard them.
		enter := func(dir string) bool { return dir != "memory/daily" || len(v.policy.Guarded) > 0 }
		files, err := v.approvedFiles(enter, v.guarded)
		if err != nil {
			return src, err
		}
		s.commit, s.pins = v.at.ID, pinsOf(files)
	}
	src = v.searched()
	src.Root, src.Pins = v.w.Root, s.pins
	src.Load = func(f layout.File) ([]byte, error) {
		if !v.guarded(f) {
			return text.ReadFile(v.w.abs(f.Path))
		}
		source, err := v.current(f.Path)
		return []byte(source), err
	}
	return src, nil
}

// searchedAsOf returns the files that a revision or a time had, and its day.
func (v *View) searchedAsOf(moment string) (src index.Source, day when.Day, err error) {
	commit, at, err := v.commitAsOf(moment)
	if err != nil {
		return src, 0, err
	}
	then, err := v.w.viewAt(v.gate, commit)
	if err != nil {
		return src, 0, err
	}
	files, err := then.approvedFiles(func(string) bool { return true }, func(f layout.File) bool { return f.Class != layout.Foreign })
	src = v.searched()
	src.Pins = pinsOf(files)
	src.Load = func(f layout.File) ([]byte, error) {
		source, err := v.gate.Text(files[f.Path])
		return []byte(source), err
	}
	if at.IsZero() {
		at = then.at.When
	}
	return src, when.DayOf(at.In(v.zone)), err
}

// commitAsOf returns the commit that a revision names, or the last one up to
// a time, and that time. A day or a longer period counts up to its end.
func (v *View) commitAsOf(moment string) (commit git.Hash, at time.Time, err error) {
	if commit, err := v.w.repo.Resolve(moment); err == nil {
		return commit, at, nil
	}
	if p, ok := when.Parse(moment, when.DayOf(v.Now())); ok {
		year, month, day := p.Last.Time().Date()
		at = time.Date(year, month, day, 23, 59, 59, 0, v.zone)
	} else if at, err = ParseTime(moment, v.Now()); err != nil {
		return commit, at, fault.Failed.New(fmt.Sprintf("%q names no commit and no time", moment), "give one like HEAD~3, 2026-03-02, 2026-03-02T14:30 or Tuesday")
	}
	commits, err := v.w.repo.Log(git.Query{Tip: v.at.ID, Before: at, FirstParent: true, Limit: 1})
	if len(commits) > 0 {
		commit = commits[0]
	} else if err == nil {
		v.w.Notice("history starts after " + moment + "; --until keeps to the logs of the days up to then")
	}
	return commit, at, err
}

// approvedFiles returns the wanted markdown files of the commit, where a
// guarded one that a violation changed has its last lawful version.
func (v *View) approvedFiles(enter func(dir string) bool, want func(layout.File) bool) (map[string]gate.Version, error) {
	stored, err := v.w.repo.Diff(git.Hash{}, v.at.Tree, func(dir string) bool {
		return layout.InRoots(dir) && path.Base(dir) != "node_modules" && enter(dir)
	})
	files := map[string]gate.Version{}
	for _, c := range stored {
		if strings.EqualFold(path.Ext(c.Path), ".md") && want(layout.Classify(c.Path)) {
			files[c.Path] = gate.Version{Entry: c.New}
		}
	}
	for file, approved := range v.at.Approved {
		if v.guarded(layout.Classify(file)) {
			files[file] = approved
		}
	}
	maps.DeleteFunc(files, func(_ string, version gate.Version) bool { return !version.IsFile() })
	return files, err
}

func pinsOf(files map[string]gate.Version) (pins []index.Pin) {
	for _, file := range slices.Sorted(maps.Keys(files)) {
		pins = append(pins, index.Pin{Path: file, Version: versionOf(files[file].ID)})
	}
	return pins
}
