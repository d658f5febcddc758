package gate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/merge"
	"git-claw/internal/text"
)

// IsLog reports the files among which no line may be lost.
func IsLog(f layout.File) bool { return f.Class == layout.Log || f.Class == layout.Superseded }

// A Pool counts the lines of logs, whatever their indentation and ticks.
type Pool map[string]int

func essence(line string) string {
	if strings.HasPrefix(line, oversize) {
		return ""
	}
	return markdown.Untick(strings.TrimSpace(line))
}

// Add counts the lines of a text.
func (p Pool) Add(source string) {
	for line := range strings.SplitSeq(source, "\n") {
		p[essence(line)]++
	}
}

// Take uses up the lines of a text, and returns the numbers, from 0, of those that the pool lacks.
func (p Pool) Take(source string) (lost []int) {
	for n, line := range text.Lines(source) {
		if line = essence(line); p[line] > 0 {
			p[line]--
		} else if line != "" {
			lost = append(lost, n)
		}
	}
	return lost
}

// appends reports the usual change to a log, without decoding it.
func (t *trial) appends(c change) bool {
	if !c.old.Exists() {
		return true
	}
	if !c.old.IsFile() || !c.new.IsFile() || c.old.Text+c.new.Text != "" {
		return false
	}
	old, oldErr := t.repo.Read(c.old.ID)
	new, newErr := t.repo.Read(c.new.ID)
	return oldErr == nil && newErr == nil && bytes.HasSuffix(old, []byte("\n")) && bytes.HasPrefix(new, old)
}

func (t *trial) checkLogs(changes []change) {
	if !slices.ContainsFunc(changes, func(c change) bool { return IsLog(c.File) && !t.appends(c) }) {
		return
	}
	// The files that only grew go first, so that they are not blamed for a line that another lost.
	var grown, edited []change
	pool := Pool{}
	for _, c := range changes {
		if !IsLog(c.File) {
			continue
		}
		if pool.Add(t.text(c.new)); t.appends(c) {
			grown = append(grown, c)
		} else {
			edited = append(edited, c)
		}
	}
	t.takeAll(pool, append(grown, edited...))
}

func (t *trial) takeAll(pool Pool, changes []change) {
	for _, c := range changes {
		if lost := pool.Take(t.text(c.old)); lost != nil {
			t.violate(c, LogRule, fmt.Sprintf("%s of the log lost, from line %d", text.Count(len(lost), "committed line"), lost[0]+1))
		}
	}
}

// checkMergedLogs lets a merge lack only those lines of logs that one side
// had already lost. The sides are the base, ours and theirs.
func (t *trial) checkMergedLogs(sides [3]Point, files []layout.File) {
	pools, merged := [3]Pool{{}, {}, {}}, Pool{}
	var changes [3][]change
	for _, f := range files {
		var versions [3]Version
		for i, side := range sides {
			versions[i] = t.stored(side.Tree, f.Path)
		}
		now := t.current(f.Path)
		merged.Add(t.text(now))
		for i, v := range versions {
			pools[i].Add(t.text(v))
			changes[i] = append(changes[i], change{f, v, now})
		}
	}
	for side := 1; side <= 2; side++ {
		allowed := Pool{}
		for line, n := range pools[side] {
			least, _ := merge.Counts{line: {pools[0][line], pools[1][line], pools[2][line]}}.Range(line)
			allowed[line] = n - max(0, least-merged[line])
		}
		t.takeAll(allowed, changes[side])
	}
}

// restores reports whether the lines that a violation lost are back, in their file or its companion.
func (t *trial) restores(v Violation) bool {
	pool := Pool{}
	pool.Add(t.text(t.current(v.Path)))
	pool.Add(t.text(t.current(layout.SupersededOf(v.Path))))
	for _, line := range text.Lines(t.text(v.Was)) {
		if line = essence(line); line != "" && pool[line] == 0 {
			return false
		}
	}
	return true
}
