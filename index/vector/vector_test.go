package vector

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-claw/index"
)

// vectorOf gives each text a random direction of its own.
func vectorOf(text string) []float32 {
	random, v := rand.New(rand.NewPCG(hashOf(text), 0)), make([]float32, 384)
	for i := range v {
		v[i] = float32(random.NormFloat64() / math.Sqrt(384))
	}
	return v
}

func check(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// logs indexes days of thirty entries, "entry 0" and so on.
func logs(t testing.TB, days int, use func(ix *index.Index, dir string)) {
	root := t.TempDir()
	check(t, os.MkdirAll(root+"/memory/daily", 0o777))
	for day := range days {
		var log strings.Builder
		for i := range 30 {
			fmt.Fprintf(&log, "- entry %d\n", 30*day+i)
		}
		check(t, os.WriteFile(fmt.Sprintf("%s/memory/daily/%d-%02d-%02d.md", root, 2000+day/336, 1+day/28%12, 1+day%28), []byte(log.String()), 0o666))
	}
	check(t, index.Read(index.Source{Root: root, Cache: t.TempDir()}, func(ix *index.Index) error {
		use(ix, filepath.Join(t.TempDir(), "vectors"))
		return nil
	}))
}

// fill returns how many vectors were missing.
func fill(t testing.TB, ix *index.Index, dir string) int {
	c := Open(dir)
	defer c.Close()
	missing, _, _ := c.Match(ix, math.MaxInt)
	check(t, c.Lock(true))
	for texts := range slices.Chunk(missing, 100) {
		var vectors [][]float32
		for _, s := range texts {
			vectors = append(vectors, vectorOf(s))
		}
		check(t, c.Add(texts, vectors))
	}
	check(t, c.Save())
	return len(missing)
}

func nearestTo(ix *index.Index, dir, text string, admits func(int) bool) string {
	c := Open(dir)
	defer c.Close()
	c.Match(ix, 0)
	for _, r := range c.Rank(vectorOf(text), admits) {
		if r.Share == 1 {
			return ix.Says(r.Chunk)
		}
	}
	return ""
}

func all(int) bool { return true }

func TestDamageCostsOnlyWhatWasLost(t *testing.T) {
	logs(t, 50, func(ix *index.Index, dir string) {
		if n := fill(t, ix, dir); n != 1500 {
			t.Fatalf("embedded %d", n)
		}
		for _, c := range []struct {
			file string
			size int64
			lost int
		}{{"runs", 101, 0}, {"signs", 8 + 1400*56 + 5, 100}, {"values", 1450*388 + 7, 50}, {"signs", 3, 1500}} {
			check(t, os.Truncate(filepath.Join(dir, c.file), c.size))
			if n := fill(t, ix, dir); n != c.lost {
				t.Errorf("with %s cut, embedded %d, want %d", c.file, n, c.lost)
			}
			for _, text := range []string{"entry 0", "entry 77", "entry 1499"} {
				if got := nearestTo(ix, dir, text, all); got != text {
					t.Errorf("with %s cut, nearest to %q is %q", c.file, text, got)
				}
			}
		}
	})
}

func TestAFilterComesBeforeTheShortlist(t *testing.T) {
	logs(t, 100, func(ix *index.Index, dir string) {
		fill(t, ix, dir)
		c := Open(dir)
		defer c.Close()
		c.Match(ix, 0)
		ranked := c.Rank(vectorOf("entry 2000"), func(n int) bool { return n <= 30 })
		if len(ranked) != 15 || slices.ContainsFunc(ranked, func(r index.Ranked) bool { return r.Chunk > 30 }) {
			t.Errorf("ranked %v", ranked)
		}
	})
}

func TestAWriterDoesNotBringBackADeletedCache(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "vectors")
	c, other := Open(dir), Open(dir)
	defer c.Close()
	check(t, c.Lock(false))
	if err := other.Lock(false); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer: %v", err)
	}
	check(t, os.RemoveAll(dir))
	added, saved := c.Add([]string{"a"}, [][]float32{vectorOf("a")}), c.Save()
	if _, err := os.Stat(dir); !errors.Is(added, ErrDeleted) || !errors.Is(saved, ErrDeleted) || err == nil {
		t.Errorf("added: %v, saved: %v, folder: %v", added, saved, err)
	}
}

// BenchmarkScan is all that vectors add to a search of 110,000 entries, but for the request.
func BenchmarkScan(b *testing.B) {
	logs(b, 3667, func(ix *index.Index, dir string) {
		fill(b, ix, dir)
		b.ReportAllocs()
		for b.Loop() {
			if got := nearestTo(ix, dir, "entry 4711", all); got != "entry 4711" {
				b.Fatal(got)
			}
		}
	})
}
