package git

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-claw/internal/testgit"
)

// TestTreesAgreeWithGit edits trees at random, and compares each result and each diff with git's own.
func TestTreesAgreeWithGit(t *testing.T) {
	testgit.Isolate(t)
	testgit.Seeded(t, 20)
	dir := t.TempDir()
	if err := Init(dir); err != nil {
		t.Fatal(err)
	}
	r, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	// A folder sorts as if its name ended in a slash, which falls between these.
	paths := strings.Fields("a/x a/y a.md a0 a-b/x b/c/x b/c.md b/c0/x z")
	rapid.Check(t, func(t *rapid.T) {
		files := map[string]Entry{}
		old, _ := r.EditTree(Hash{}, nil)
		for range 5 {
			edits := map[string]Entry{}
			for _, path := range rapid.SliceOfN(rapid.SampledFrom(paths), 1, 4).Draw(t, "paths") {
				edits[path] = Entry{}
				if n := rapid.IntRange(0, 2).Draw(t, "content"); n > 0 {
					id, _ := r.WriteBlob(fmt.Append(nil, n))
					edits[path] = Entry{Regular, id}
				}
			}
			maps.Copy(files, edits)
			new, err := r.EditTree(old, edits)
			index := ""
			for _, path := range paths {
				index += fmt.Sprintf("%o %s\t%s\n", uint32(files[path].Mode), files[path].ID, path)
			}
			_, _ = r.feed(index, "update-index", "--index-info")
			if want, _ := r.StagedTree(); err != nil || new != want {
				t.Fatalf("our tree is %s (%v), and git's %s", new, err, want)
			}
			changes, err := r.Diff(old, new, func(string) bool { return true })
			var changed []string
			for _, c := range changes {
				changed = append(changed, c.Path)
			}
			if want, _ := r.run("diff-tree", "-r", "--name-only", "-z", old.String(), new.String()); err != nil || !slices.Equal(changed, fields(want)) {
				t.Fatalf("we found %v (%v), and git %q", changed, err, want)
			}
			old = new
		}
	})
}
