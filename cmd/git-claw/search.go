package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"git-claw/internal/text"
	"git-claw/memory"
)

func init() {
	register(&cli.Command{
		Name: "search", Category: everyday, Usage: "find the entries that answer a question", ArgsUsage: "QUERY",
		Description: `Searches all layers, as the files are now. Ask in plain words or give key words;
"quoted phrases" are exact, and a date in the query prefers the logs of that time.

  git claw search "why did the backup fail last week?"
  git claw search '"connection reset"' --since 2026-03 --layer daily
  git claw search --as-of Tuesday "staging port"
  git claw search --json -n 3 -- --force`,
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Usage: "print at most `N` hits", Value: memory.DefaultHits},
			&cli.StringFlag{Name: "project", Usage: "only the files and entries of this `PROJECT`"},
			&cli.StringFlag{Name: "layer", Usage: "only this `LAYER`: " + memory.LayerNames()},
			&cli.StringFlag{Name: "kind", Usage: "only entries of this `KIND`, such as decision"},
			&cli.StringFlag{Name: "role", Usage: "only what this `ROLE` wrote"},
			&cli.StringFlag{Name: "since", Usage: "only logs from this `DATE` on: 2026-03-02, 2026-03, yesterday, 7d"},
			&cli.StringFlag{Name: "until", Usage: "only logs up to and including this `DATE`"},
			&cli.StringFlag{Name: "as-of", Usage: "search what was committed at this `REV|DATE`"},
		},
		Action: inWorkspace(func(c *cli.Context, w *memory.Workspace) error {
			// This is never touched, so it takes no memory. It puts off garbage
			// collection, which would be an eighth of a search, until after the end.
			defer runtime.KeepAlive(make([]byte, 12<<20))
			query, err := words(c)
			if err != nil {
				return err
			}
			hits, err := w.Search(memory.SearchRequest{
				Query: query, Limit: c.Int("limit"), Project: c.String("project"), Layer: c.String("layer"), Kind: c.String("kind"), Role: c.String("role"),
				Since: c.String("since"), Until: c.String("until"), AsOf: c.String("as-of"), Progress: progress("Indexing: %d of %d files"),
			})
			return show(c, hits, err, func(out *printer) {
				if len(hits) == 0 {
					notice("nothing found")
				}
				for _, h := range hits {
					out.hit(h)
				}
			})
		}),
	})
}

// progress counts on a terminal, once the work has taken a moment.
func progress(format string) func(done, total int) {
	if !isTerminal(os.Stderr) {
		return nil
	}
	next, shown := time.Now().Add(300*time.Millisecond), ""
	return func(done, total int) {
		if done == total && shown != "" {
			fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", len(shown))+"\r")
		} else if done < total && time.Now().After(next) {
			next, shown = time.Now().Add(100*time.Millisecond), fmt.Sprintf(format, done, total)
			fmt.Fprint(os.Stderr, "\r"+shown)
		}
	}
}

// hit writes an entry with its matches marked, below a line about it.
func (p *printer) hit(h memory.Hit) {
	p.put(bold, strings.ReplaceAll(h.Place(), "\n", " "))
	for i, about := range []string{h.Date, string(h.Layer), text.Excerpt(h.Heading, 80)} {
		if about != "" && (i == 0 || about != h.Date) {
			p.put(dim, "  "+about)
		}
	}
	for _, warning := range h.Warnings() {
		p.put(red, "  "+warning)
	}
	indented := strings.NewReplacer("\n", "\n    ").Replace
	p.put(plain, "\n    ")
	end := 0
	for _, m := range h.Matches {
		p.put(plain, indented(h.Text[end:m[0]])).put(bold+";"+yellow, indented(h.Text[m[0]:m[1]]))
		end = m[1]
	}
	p.line(indented(h.Text[end:]))
}
