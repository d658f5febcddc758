package distill

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"git-claw/distill/internal/corpus"
)

// BenchmarkTenYears is a first run over 3,650 logs of 30 entries. They are drawn from the
// labelled logs, with words added so that few are duplicates.
func BenchmarkTenYears(b *testing.B) {
	workspaces, err := corpus.Read("testdata/train")
	if err != nil {
		b.Fatal(err)
	}
	var items, words []string
	for _, w := range workspaces {
		for _, day := range w.Days {
			words = append(words, strings.Fields(day.Text)...)
			for line := range strings.SplitSeq(day.Text, "\n") {
				if strings.HasPrefix(line, "- ") {
					items = append(items, line)
				}
			}
		}
	}
	d, random, size := newDesk(), rand.New(rand.NewPCG(1, 2)), 0
	draw := func(from []string) string { return from[random.IntN(len(from))] }
	for day := range 3650 {
		var log strings.Builder
		for i := range 30 {
			if i%6 == 0 {
				fmt.Fprintf(&log, "\n## %s %s\n", draw(words), draw(words))
			}
			fmt.Fprintln(&log, draw(items), draw(words), draw(words), draw(words), draw(words), draw(words), draw(words), draw(words))
		}
		d.logs[time.Date(2017, 1, 1+day, 0, 0, 0, 0, time.UTC).Format("memory/2006-01-02.md")] = log.String()
		size += log.Len()
	}
	for b.Loop() {
		d.Memo, d.Proposals, d.Loops, d.Queue = Memo{}, nil, nil, 25
		b.ReportMetric(float64(d.run().Waiting), "waiting")
	}
	b.ReportMetric(float64(size)/1e6, "MB-of-logs")
}
