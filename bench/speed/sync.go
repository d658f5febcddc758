package main

import (
	"os"
	"path/filepath"
	"strings"
)

// shared returns a workspace and a clone of it, with a bare remote between them.
func (b *bench) shared(s shape) (first, second string) {
	first = b.workspace(s)
	dir, err := os.MkdirTemp(b.dir, "shared")
	check(err)
	b.copies, second = append(b.copies, dir), filepath.Join(dir, "clone")
	output(dir, "git", "clone", "--quiet", "--bare", first, "remote.git")
	output(dir, "git", "clone", "--quiet", "remote.git", second)
	output(first, "git", "remote", "add", "origin", filepath.Join(dir, "remote.git"))
	output(second, "git-claw", "init")
	output(first, "git-claw", "sync")
	return first, second
}

func init() {
	register("sync", func(b *bench) {
		first, second := b.shared(tenYears)
		diverge := func() {
			output(second, "git-claw", "log", "From the second machine")
			output(second, "git-claw", "sync")
			output(first, "git-claw", "log", "From the first machine")
		}
		b.measure(row{
			what: "`sync`, merging one entry each way", workspace: tenYears.name, runs: 7,
			ours: func(int) cost { diverge(); return timed(first, "git-claw", "sync") },
			peer: "`git pull` and `git push`", theirs: func(int) cost {
				diverge()
				return timed(first, "git", "pull", "--quiet", "--no-edit").plus(timed(first, "git", "push", "--quiet"))
			},
		})
	})
	register("forget", func(b *bench) {
		s := shape{name: "53,000 commits", days: 1700, entries: 30, commits: 30, decided: 5}
		first, second := b.shared(s)
		_, text, _ := strings.Cut(strings.Split(output(first, "git", "show", "HEAD:MEMORY.md"), " <!-- key: fact-0 ")[0], "\n- ")
		forget := []string{"git-claw", "forget", "--as", "owner", text}
		weighing = true
		report("`forget`, finding a text of the first day", s.name, timed(first, forget...), "", 0)
		erased := timed(first, append(forget, "--yes")...)
		pushed, repeated := timed(first, "git-claw", "sync"), timed(second, "git-claw", "sync")
		weighing = false
		report("`forget --yes`, rewriting every commit", s.name, erased, "`git gc`", timed(first, "git", "gc", "--quiet").time)
		report("`sync`, carrying it to the remote", s.name, pushed, "", 0)
		report("`sync`, repeating it in a clone", s.name, repeated, "", 0)
	})
}
