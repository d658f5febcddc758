package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"git-claw/memory"
)

const ripgrep, question = "`rg -i -c`", "Why did the backup fail after the postgres migration?"

func init() {
	register("search", searching)
	register("index", firstBuild)
	register("search-growth", searchGrowth)
}

// searchGrowth leaves its logs uncommitted, since a search reads no history and a century of it is slow to make.
func searchGrowth(b *bench) {
	dir, words, days := b.workspace(brandNew), newWriter(false), 0
	check(os.MkdirAll(filepath.Join(dir, filepath.Dir(todaysLog())), 0o777))
	for _, s := range []shape{oneYear, {name: "100 years", days: 36500, entries: 30}} {
		for ; days < s.days; days++ {
			var log []byte
			for range s.entries {
				log = fmt.Appendf(log, "- 12:00 [agent] %s\n", words.sentence())
			}
			check(os.WriteFile(filepath.Join(dir, logOf(time.Now().AddDate(0, 0, -days))), log, 0o666))
		}
		b.measure(row{what: "first `search`", workspace: s.name, runs: 1, ours: withoutIndex(dir)})
		b.measure(row{what: "`search`, one word", workspace: s.name, ours: search(dir, "invoice"), peer: ripgrep, theirs: grep(dir)})
	}
}

func search(dir, query string) func(int) cost {
	return func(int) cost { return timed(dir, "git-claw", "search", query) }
}

func grep(dir string) func(int) cost {
	return func(int) cost { return timed(dir, "rg", "-i", "-c", "invoice", "memory/") }
}

func withoutIndex(dir string) func(int) cost {
	return func(n int) cost {
		check(os.RemoveAll(filepath.Join(dir, ".git", "claw", "index")))
		return search(dir, "invoice")(n)
	}
}

func searching(b *bench) {
	dir := b.workspace(tenYears)
	output(dir, "git-claw", "search", "invoice")
	w, err := memory.Open(memory.Options{Dir: dir})
	check(err)
	defer w.Close()
	for _, q := range [][2]string{{"one word", "invoice"}, {"a question", question}, {"a typo", "invioce"}} {
		b.measure(row{what: "`search`, " + q[0], workspace: tenYears.name, ours: search(dir, q[1]), peer: ripgrep, theirs: grep(dir)})
		b.measure(row{what: "the same in an open workspace", workspace: tenYears.name, peer: ripgrep, theirs: grep(dir), ours: func(int) cost {
			start := time.Now()
			_, err := w.Search(memory.SearchRequest{Query: q[1]})
			check(err)
			return cost{time: time.Since(start)}
		}})
	}

	words := newWriter(false)
	round := func(n int) cost {
		return timed(dir, "git-claw", "log", words.sentence()).plus(search(dir, "invoice")(n))
	}
	alone := b.workspace(tenYears)
	b.measure(row{what: "`log`, then `search`", workspace: tenYears.name, ours: round, peer: "`search`", theirs: search(alone, "invoice")})
	for n := range 2000 {
		round(n)
	}
	b.measure(row{what: "the same after 2,000 rounds", workspace: tenYears.name, ours: round, peer: "`search`", theirs: search(alone, "invoice")})
}

// firstBuild compares with qmd (npm's @tobilu/qmd) if that is on PATH.
func firstBuild(b *bench) {
	dir := b.workspace(tenYears)
	r := row{what: "first `search`", workspace: tenYears.name, runs: 3, ours: withoutIndex(dir)}
	if _, err := exec.LookPath("qmd"); err == nil {
		r.peer, r.theirs = "`qmd collection add`", func(n int) cost {
			home := filepath.Join(dir, ".git", fmt.Sprint("qmd", n))
			return timed(dir, "env", "XDG_CACHE_HOME="+home, "XDG_CONFIG_HOME="+home, "qmd", "collection", "add", "memory", "--name", "memory")
		}
	}
	b.measure(r)
	chinese := shape{name: "10 years in Chinese", days: 3650, entries: 30, chinese: true}
	b.measure(row{what: r.what, workspace: chinese.name, runs: 1, ours: withoutIndex(b.workspace(chinese))})
}
