package index

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"git-claw/internal/layout"
)

// settle waits until the files' times are old enough to be trusted, and has the index note them.
func (w *workspace) settle() {
	for range 2 {
		w.search("anything")
		time.Sleep(60 * time.Millisecond)
	}
	w.search("anything")
}

func (w *workspace) cached() []string {
	files, err := filepath.Glob(filepath.Join(w.Cache, "*"))
	w.check(err)
	return files
}

func TestEveryChangeShowsInTheNextSearch(t *testing.T) {
	w := newWorkspace(t, monday, "- apple\n")
	w.settle()
	before, err := os.Stat(w.path(monday))
	w.check(err)
	for _, word := range []string{"lemon", "mango", "peach"} {
		w.write(monday, "- "+word+"\n")
		w.check(os.Chtimes(w.path(monday), before.ModTime(), before.ModTime()))
		w.want(word, "2026-05-11:1")
	}
	w.want("apple", "")
	w.settle()
	w.check(os.Rename(w.path(monday), w.path(tuesday)))
	w.want("peach", "2026-05-12:1")
	w.settle()
	w.write("memory/daily/2026/05/13.md", "- quince\n")
	w.want("quince", "13:1")
	w.settle()
	w.check(os.Remove(w.path(tuesday)))
	w.want("peach", "")
}

func TestManySmallWritesLeaveFewFiles(t *testing.T) {
	w := newWorkspace(t)
	var log string
	for i := range 150 {
		log += fmt.Sprintf("- round r%dx\n", i)
		w.write(monday, log)
		w.write(fmt.Sprintf("memory/note%d.md", i), "text\n")
		w.want(fmt.Sprintf("r%dx", i), fmt.Sprint("2026-05-11:", i+1))
	}
	if files := w.cached(); len(files) > 12 {
		t.Errorf("the index has %d files", len(files))
	}
}

func TestADamagedIndexIsBuiltAnew(t *testing.T) {
	for name, damage := range map[string]func(content []byte) []byte{
		"empty":   func([]byte) []byte { return nil },
		"short":   func(b []byte) []byte { return b[:len(b)/2] },
		"garbage": func(b []byte) []byte { return bytes.Repeat([]byte{0xA5}, len(b)) },
		"one bit": func(b []byte) []byte { b[len(b)/3] ^= 4; return b },
	} {
		for _, pattern := range []string{"manifest", "*.zap"} {
			t.Run(name+" "+pattern, func(t *testing.T) {
				t.Parallel()
				w := newWorkspace(t, monday, strings.Repeat("- filler\n", 600)+"- walnut\n")
				w.settle()
				files, _ := filepath.Glob(filepath.Join(w.Cache, pattern))
				content, err := os.ReadFile(files[0])
				w.check(err)
				w.check(os.WriteFile(files[0], damage(content), 0o600))
				w.want("walnut", "2026-05-11:601")
				w.check(os.RemoveAll(w.Cache))
				w.want("walnut", "2026-05-11:601")
			})
		}
	}
}

func TestSearchWorksWhereTheIndexCannotBeWritten(t *testing.T) {
	w := newWorkspace(t, monday, "- walnut\n")
	w.settle()
	lock := flock.New(filepath.Join(w.Cache, "lock"))
	if held, err := lock.TryLock(); !held {
		t.Fatal("an idle Reader holds the lock", err)
	}
	defer lock.Close()
	w.write(tuesday, "- almond\n")
	w.want("almond", "2026-05-12:1")

	w.Cache = filepath.Join(w.path(monday), "below a file")
	w.write(tuesday, "- cashew\n")
	w.want("cashew", "2026-05-12:1")
}

func TestSearchesRunBesideWriters(t *testing.T) {
	w := newWorkspace(t)
	w.write(monday, "- start\n")
	var wg sync.WaitGroup
	for writer := range 6 {
		wg.Go(func() {
			reader := &w.warm
			if writer%2 == 0 {
				reader = &Reader{}
				defer reader.Close()
			}
			for round := range 20 {
				word := fmt.Sprintf("w%dr%d", writer, round)
				if err := os.WriteFile(w.path(fmt.Sprintf("memory/%d.md", writer)), []byte(word), 0o600); err != nil {
					t.Error(err)
				}
				if hits, err := search(reader, w.Source, Query{Text: word}); len(hits) != 1 {
					t.Errorf("%s finds %v, %v", word, hits, err)
				}
			}
		})
	}
	wg.Wait()
}

func TestAFileIsLoadedAgainWhenItsPinOrTheRulesChange(t *testing.T) {
	w := newWorkspace(t, "MEMORY.md", "- forged\n")
	var approved string
	w.Load = func(f layout.File) ([]byte, error) { return []byte(approved + " " + f.Path), nil }
	for _, approved = range []string{"first", "second"} {
		w.Pins = []Pin{{Path: "MEMORY.md", Version: approved}, {Path: "SOUL.md", Version: approved}}
		w.want(approved, "MEMORY:1 SOUL:1")
		w.want("forged", "")
		w.settle()
	}
	approved, w.Rules = "third", "new"
	w.want(approved, "MEMORY:1 SOUL:1")
}

func TestNoSecretIsIndexed(t *testing.T) {
	token := "ghp_" + "x7Kq2mVb9RtLw4ZnC8dYe3HsJ6uPa1GfT5oB"
	w := newWorkspace(t, monday, "- the deploy token is "+token+"\n")
	if hits := w.search("deploy token"); len(hits) != 1 || strings.Contains(hits[0].Text, token[4:]) {
		t.Errorf("found %+v", hits)
	}
	w.want(token[4:], "")
	for _, file := range w.cached() {
		if content, _ := os.ReadFile(file); bytes.Contains(bytes.ToLower(content), []byte(strings.ToLower(token[4:20]))) {
			t.Errorf("%s has the token", file)
		}
	}
}

func TestALinkIsNamedAndNotFollowed(t *testing.T) {
	w := newWorkspace(t, "outside.txt", "private\n", monday, "- x\n")
	if err := os.Symlink(w.path("outside.txt"), w.path(tuesday)); err != nil {
		t.Skip(err)
	}
	w.want("private", "")
	w.check(Read(w.Source, func(ix *Index) error {
		if notices := ix.Notices(); len(notices) != 1 || !strings.HasPrefix(notices[0], tuesday) {
			t.Errorf("notices: %q", notices)
		}
		return nil
	}))
}
