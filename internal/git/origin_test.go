package git

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// Two clones commit and merge at random. Commit n adds the file n, so its origin is known.
func TestOriginAcrossMergesAndRewrites(t *testing.T) {
	dir := t.TempDir()
	if err := Init(dir); err != nil {
		t.Fatal(err)
	}
	r, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	const commits = 300
	for seed := range uint64(2) { // the second history meets the first one's cache
		random := rand.New(rand.NewPCG(seed, 1))
		var stream strings.Builder
		tips, has := [2]int{1, 1}, [2]map[int]bool{{1: true}, {1: true}}
		for n := 1; n <= commits; n++ {
			side := random.IntN(2)
			fmt.Fprintf(&stream, "commit refs/heads/h%d\nmark :%d\ncommitter a <a@example.com> %d +0000\ndata <<.\n%d\n.\n", seed, n, n+int(seed), n)
			if n > 1 {
				fmt.Fprintf(&stream, "from :%d\n", tips[side])
			}
			if n == commits || n > 9 && random.IntN(9) == 0 {
				fmt.Fprintf(&stream, "merge :%d\n", tips[1-side])
				for file := range has[1-side] {
					has[side][file] = true
				}
			}
			tips[side], has[side][n] = n, true
			for file := range has[side] {
				fmt.Fprintf(&stream, "M 644 inline %d\ndata 0\n", file)
			}
		}
		if _, err := r.feed(stream.String(), "fast-import", "--quiet"); err != nil {
			t.Fatal(err)
		}
		tip, _ := r.Resolve(fmt.Sprint("h", seed))
		for n := 1; n <= commits; n += 13 {
			c, err := r.Origin(tip, func(c Commit) (bool, error) {
				e, err := r.Lookup(c.Tree, fmt.Sprint(n))
				return e.Exists(), err
			})
			if err != nil || c.Message != fmt.Sprintln(n) {
				t.Errorf("file %d came with commit %q: %v", n, c.Message, err)
			}
		}
	}
}
