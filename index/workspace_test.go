package index

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-claw/index/when"
)

// A workspace is a folder that is searched both by a Reader that stays open and by new ones.
type workspace struct {
	Source
	t    *testing.T
	warm Reader
}

const (
	monday  = "memory/daily/2026-05-11.md"
	tuesday = "memory/daily/2026-05-12.md"
)

// newWorkspace takes pairs of a path and its text.
func newWorkspace(t *testing.T, files ...string) *workspace {
	t.Helper()
	w := &workspace{t: t, Source: Source{Root: t.TempDir(), Cache: filepath.Join(t.TempDir(), "index")}}
	t.Cleanup(w.warm.Close)
	for i := 0; i < len(files); i += 2 {
		w.write(files[i], files[i+1])
	}
	return w
}

func (w *workspace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) path(name string) string { return filepath.Join(w.Root, name) }

func (w *workspace) write(name, content string) {
	w.t.Helper()
	w.check(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	w.check(os.WriteFile(w.path(name), []byte(content), 0o600))
}

func search(r *Reader, src Source, q Query) (hits []Hit, err error) {
	if q.Today = when.ParseDay("2026-05-14"); q.Limit == 0 {
		q.Limit = 10
	}
	err = r.Read(src, func(ix *Index) error {
		hits = ix.Search(q)
		return nil
	})
	return hits, err
}

func (w *workspace) query(q Query) []Hit {
	w.t.Helper()
	hits, err := search(&w.warm, w.Source, q)
	w.check(err)
	var cold Reader
	defer cold.Close()
	again, err := search(&cold, w.Source, q)
	if w.check(err); fmt.Sprint(hits) != fmt.Sprint(again) {
		w.t.Fatalf("%q: an open index gives\n%v\nand a new one\n%v", q.Text, hits, again)
	}
	return hits
}

func (w *workspace) search(text string) []Hit {
	w.t.Helper()
	return w.query(Query{Text: text})
}

// places gives the hits as "name:line", without folders and ".md".
func places(hits []Hit) string {
	var all []string
	for _, h := range hits {
		all = append(all, fmt.Sprint(strings.TrimSuffix(filepath.Base(h.Path), ".md"), ":", h.Line))
	}
	return strings.Join(all, " ")
}

func (w *workspace) want(text, want string) {
	w.t.Helper()
	if got := places(w.search(text)); got != want {
		w.t.Errorf("%q finds %q, want %q", text, got, want)
	}
}

func (w *workspace) wantFirst(text, want string) {
	w.t.Helper()
	if got := places(w.search(text)); !strings.HasPrefix(got+" ", want+" ") {
		w.t.Errorf("%q finds %q, want %q first", text, got, want)
	}
}
