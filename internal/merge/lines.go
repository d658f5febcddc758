// Package merge joins two versions of a file without conflicts. It does no I/O.
package merge

import (
	"strings"

	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// Counts holds how often each line occurs in the base, ours and theirs.
type Counts map[string][3]int

// Count counts the lines, other than blank ones, of a base and two sides.
func Count(base, ours, theirs string) Counts {
	counts := Counts{}
	for side, source := range [3]string{base, ours, theirs} {
		for line := range strings.SplitSeq(source, "\n") {
			if !text.Blank(line) {
				c := counts[line]
				c[side]++
				counts[line] = c
			}
		}
	}
	return counts
}

// Range returns how often a line may occur in a merge. What one side did
// stands; what both did may count once or twice.
func (c Counts) Range(line string) (least, most int) {
	base, ours, theirs := c[line][0], c[line][1], c[line][2]
	both := max(0, ours+theirs-base)
	switch {
	case ours > base && theirs > base:
		return max(ours, theirs), both
	case ours < base && theirs < base:
		return both, min(ours, theirs)
	}
	return both, both
}

// Lines merges by line: what either side added is there, ours first, and what
// either dropped is gone. Lines with which both start the same addition, such
// as a new file's title, appear once.
func Lines(base, ours, theirs string) string {
	switch {
	case ours == base:
		return theirs
	case theirs == base, theirs == ours:
		return ours
	}
	old := text.Lines(base)
	dropped := make([]bool, len(old))
	var added [2]map[int][]string
	for side, source := range [2]string{ours, theirs} {
		lines := text.Lines(source)
		added[side] = map[int][]string{}
		for _, e := range text.Diff(old, lines) {
			added[side][e.From] = lines[e.NewFrom:e.NewTo]
			for n := e.From; n < e.To; n++ {
				dropped[n] = true
			}
		}
	}
	// A moved line looks dropped and added, so additions only get the room
	// that the lines which stay have left.
	counts, used, moved := Count(base, ours, theirs), map[string]int{}, map[string]bool{}
	for n, line := range old {
		if dropped[n] {
			moved[line] = !text.Blank(line)
		} else {
			used[line]++
		}
	}
	var out []string
	for n := 0; n <= len(old); n++ {
		first, second := added[0][n], added[1][n]
		for _, line := range append(first[:len(first):len(first)], second[shared(first, second, moved):]...) {
			if _, most := counts.Range(line); text.Blank(line) || used[line] < most {
				out = append(out, line)
				used[line]++
			}
		}
		if n < len(old) && !dropped[n] {
			out = append(out, old[n])
		}
	}
	return text.Join(out)
}

// shared counts the lines that start both additions, up to a whole entry.
// A line that a side may have moved there is not the other's line.
func shared(a, b []string, moved map[string]bool) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] && !moved[a[n]] {
		n++
	}
	for n > 0 && n < len(b) && (!parts(a, n) || !parts(b, n)) {
		n--
	}
	return n
}

// parts reports whether lines[n] can follow another entry than the one above it.
func parts(lines []string, n int) bool {
	if n == len(lines) {
		return true
	}
	starts := text.Blank(lines[n]) || strings.HasPrefix(lines[n], "- ") || strings.HasPrefix(lines[n], "* ")
	rest := strings.TrimLeft(text.Join(lines[n:]), "\n")
	return starts && !strings.HasPrefix(rest, " ") && !strings.HasPrefix(rest, "\t") && markdown.Unclosed(text.Join(lines[:n])) == ""
}
