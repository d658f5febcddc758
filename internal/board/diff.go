package board

import (
	"strings"

	"git-claw/internal/text"
)

// maxCompared is the size past which two lines are not compared by word.
const maxCompared = 2000

// A piece is a run of text that stands out, or does not.
type piece struct {
	Text   string
	Marked bool
}

// A diffRow is a line of a unified diff.
type diffRow struct {
	Class, Sign string
	Pieces      []piece
}

func diffRows(lines []string) (rows []diffRow) {
	for i, line := range lines {
		sign := line[:min(1, len(line))]
		switch rest := []piece{{Text: line[len(sign):]}}; {
		case sign == "+":
			if i > 0 && strings.HasPrefix(lines[i-1], "-") && len(lines[i-1])+len(line) < maxCompared {
				rows[len(rows)-1].Pieces, rest = changedWords(lines[i-1][1:], line[1:])
			}
			rows = append(rows, diffRow{"added", "+", rest})
		case sign == "-":
			rows = append(rows, diffRow{"removed", "−", rest})
		case sign == "@" && i > 0:
			rows = append(rows, diffRow{"context", "", []piece{{Text: "…"}}})
		case sign != "@" && !text.Blank(line):
			rows = append(rows, diffRow{"context", "", rest})
		}
	}
	return rows
}

// changedWords marks where a line and its replacement differ, unless that is most of them.
func changedWords(before, after string) (old, fresh []piece) {
	a, b := strings.SplitAfter(before, " "), strings.SplitAfter(after, " ")
	join := func(words []string, marked bool) piece { return piece{strings.Join(words, ""), marked} }
	at, changed := 0, 0
	for _, e := range text.Diff(a, b) {
		same := join(a[at:e.From], false)
		old, fresh = append(old, same, join(a[e.From:e.To], true)), append(fresh, same, join(b[e.NewFrom:e.NewTo], true))
		at, changed = e.To, changed+e.To-e.From+e.NewTo-e.NewFrom
	}
	if 2*changed > len(a)+len(b) {
		return []piece{{Text: before}}, []piece{{Text: after}}
	}
	return append(old, join(a[at:], false)), append(fresh, join(a[at:], false))
}
