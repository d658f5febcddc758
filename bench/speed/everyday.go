package main

import (
	"fmt"
	"strings"
)

// The shapes that stretch one dimension each.
var stretched = []shape{
	{name: "a 5 MB day", days: 1, entries: 45_000},
	{name: "5,000 proposals", days: 365, entries: 30, pending: 5000},
	{name: "200 projects", days: 365, entries: 30, projects: 200},
	manyCommits,
	{name: "10 years, Chinese", days: 3650, entries: 30, chinese: true},
	{name: "50,000 code files", days: 365, entries: 30, code: 50_000},
}

func init() {
	register("commands", func(b *bench) {
		b.measure(row{what: "`--version`", ours: func(int) cost { return timed(b.dir, "git-claw", "--version") },
			peer: "`git --version`", theirs: func(int) cost { return timed(b.dir, "git", "--version") }})
		b.everyday(tenYears, b.runs)
	})
	register("distill", func(b *bench) {
		b.measure(row{what: "first `distill`", workspace: tenYears.name, runs: 3, ours: func(int) cost { return timed(b.workspace(tenYears), "git-claw", "distill") }})
	})
	register("shapes", func(b *bench) {
		for _, s := range append([]shape{brandNew}, stretched...) {
			b.everyday(s, 5)
		}
	})
	register("century", func(b *bench) { b.everyday(shape{name: "100 years", days: 36_500, entries: 30, squashed: true}, 5) })
}

// everyday times the commands that are run all day. # stands for the number of the run.
func (b *bench) everyday(s shape, runs int) {
	dir, query := b.workspace(s), "backup"
	if s.chinese {
		query = "备份"
	}
	output(dir, "git-claw", "search", query) // the first of each reads every log
	output(dir, "git-claw", "distill")
	var ids []string
	for _, command := range []string{
		"log Entry-#", "search " + query, "context", "context " + query, "status", "save", "distill", "propose Fact-#", "proposals",
		"accept --as owner", "why Fact-0", "loop open Task-#", "loop list", "summary set state State-#",
	} {
		name, _, _ := strings.Cut(strings.Replace(command, query, "QUERY", 1), " --")
		name = strings.NewReplacer(" Entry-#", "", " Fact-#", "", " Fact-0", "", " Task-#", "", " state State-#", "").Replace(name)
		b.measure(row{what: "`" + name + "`", workspace: s.name, runs: runs, ours: func(n int) cost {
			args := strings.Fields("git-claw " + strings.ReplaceAll(command, "#", fmt.Sprint(n)))
			if name == "accept" {
				args = append(args, ids[n])
			}
			c := timed(dir, args...)
			if name == "propose" { // the same words again give the same ID
				ids = append(ids, strings.Fields(output(dir, args...))[0])
			}
			return c
		}})
	}
}
