package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"git-claw/internal/disk"
)

func init() {
	register("log", func(b *bench) {
		for _, s := range []shape{oneYear, tenYears} {
			ours, theirs := b.workspace(s), b.workspace(s)
			output(theirs, "git-claw", "init", "--remove-hooks")
			b.measure(row{
				what: "`log`", workspace: s.name, ours: func(n int) cost { return timed(ours, "git-claw", "log", fmt.Sprint("Entry number ", n)) },
				peer: "`git add`, `git commit`", theirs: plainCommit(theirs, todaysLog()),
			})
		}
	})
	register("hooks", func(b *bench) {
		ours, theirs := b.workspace(tenYears), b.workspace(tenYears)
		output(theirs, "git-claw", "init", "--remove-hooks")
		for _, file := range [][2]string{{"an unrelated file", "notes.txt"}, {"a log", todaysLog()}} {
			b.measure(row{
				what: "plain commit of " + file[0] + ", with the hooks", workspace: tenYears.name, ours: plainCommit(ours, file[1]),
				peer: "without", theirs: plainCommit(theirs, file[1]),
			})
		}
	})
	register("verify", func(b *bench) {
		for _, s := range []shape{{name: "10,950 commits", days: 365, entries: 30, commits: 30}, manyCommits, longHistory} {
			dir := b.workspace(s)
			b.measure(row{what: "`verify`", workspace: s.name, runs: 3, ours: func(int) cost { return timed(dir, "git-claw", "verify") }})
		}
	})
	register("growth", growth)
}

var manyCommits = shape{name: "50,010 commits", days: 1667, entries: 30, commits: 30}

func plainCommit(dir, file string) func(int) cost {
	return func(n int) cost {
		check(disk.Append(filepath.Join(dir, file), fmt.Appendf(nil, "- Entry number %d\n", n), 0o666))
		return timed(dir, "git", "add", file).plus(timed(dir, "git", "commit", "-qm", "Log"))
	}
}

// growth logs 10,000 entries one by one, and compares the size of .git with that of their text.
func growth(b *bench) {
	dir, w := b.workspace(brandNew), newWriter(false)
	for n := range 10_000 {
		output(dir, "git-claw", "log", "--at", time.Now().AddDate(0, 0, n/30-340).Format(time.RFC3339), w.sentence())
	}
	time.Sleep(3 * time.Second) // for the last packing
	history, text := sizeOf(filepath.Join(dir, ".git")), sizeOf(filepath.Join(dir, "memory"))
	cells := []string{"size of `.git`", "10,000 `log`s", "", fmt.Sprintf("%.1f MB", history/1e6), "their text", fmt.Sprintf("%.1f MB", text/1e6), fmt.Sprintf("%.2f", history/text)}
	fmt.Println("| " + strings.Join(cells, " | ") + " |")
}

func sizeOf(dir string) (bytes float64) {
	check(fs.WalkDir(os.DirFS(dir), ".", func(_ string, d fs.DirEntry, err error) error {
		if info, infoErr := d.Info(); infoErr == nil && info.Mode().IsRegular() {
			bytes += float64(info.Size())
		}
		return err
	}))
	return bytes
}
