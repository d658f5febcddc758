package merge

import (
	"path"
	"slices"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/loop"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// File merges a log, a file of loops or any other prose, as its place in the
// workspace calls for. A missing file is "".
func File(file, base, ours, theirs string) string {
	name := strings.ToUpper(strings.TrimSuffix(path.Base(file), path.Ext(file))) + ".md"
	switch class := layout.Classify(file).Class; {
	case ours == base:
		return theirs
	case theirs == base, theirs == ours:
		return ours
	case class == layout.Log, class == layout.Superseded:
		return log(base, ours, theirs)
	case class == layout.State && (name == loop.File || name == loop.ArchiveFile):
		return loop.Merge(base, ours, theirs)
	case (ours == "" || theirs == "") && class != layout.Curated && class != layout.Tools: // an edit outlives a removal
		return ours + theirs
	case class == layout.Curated, class == layout.State:
		return once(Lines(ancestor(base, ours, theirs), ours, theirs), ours, theirs)
	}
	return Lines(ancestor(base, ours, theirs), ours, theirs)
}

// log puts their entries first: other clones already cite them by line.
func log(base, ours, theirs string) string {
	if closer := markdown.Unclosed(theirs); closer != "" && markdown.Unclosed(base) == "" {
		theirs = text.Join(append(text.Lines(theirs), closer))
	}
	merged := Lines(base, theirs, ours)
	// Entries that were added to a log which has moved stay under its title.
	if title, _, _ := strings.Cut(base, "\n"); (ours == "" || theirs == "") && strings.HasPrefix(title, "# ") && !text.Blank(merged) {
		return title + "\n\n" + strings.TrimLeft(merged, "\n")
	}
	return merged
}

// ancestor returns base or, for a file that both sides created, the lines that they have in common.
func ancestor(base, ours, theirs string) string {
	if base != "" || ours == "" || theirs == "" {
		return base
	}
	lines := text.Lines(ours)
	for _, e := range slices.Backward(text.Diff(lines, text.Lines(theirs))) {
		lines = slices.Delete(lines, e.From, e.To)
	}
	if common := text.Join(lines); !strings.Contains(common, "```") {
		return common
	}
	return "" // two blocks of code that share only their fences are not one block
}

// once drops the second copy of a list item that both sides added.
func once(merged, ours, theirs string) string {
	var counts [2]map[string]int
	for side, source := range [2]string{ours, theirs} {
		counts[side] = map[string]int{}
		entries, _ := markdown.Parse(source)
		for _, e := range entries {
			counts[side][e.Text]++
		}
	}
	entries, _ := markdown.Parse(merged)
	lines, seen := text.Lines(merged), map[string]int{}
	for _, e := range slices.Backward(entries) {
		o, t := counts[0][e.Text], counts[1][e.Text]
		if seen[e.Text]++; e.Block == markdown.Item && min(o, t) > 0 && seen[e.Text] > max(o, t) {
			lines = slices.Delete(lines, e.Line-1, e.EndLine)
		}
	}
	return text.Join(lines)
}

// Contradict reports whether two sides changed one line, or gave out one key,
// in different ways. A merge by line would keep both versions.
func Contradict(base, ours, theirs string) bool {
	counts := Count(base, ours, theirs)
	old, sides := text.Lines(base), [2][]string{text.Lines(ours), text.Lines(theirs)}
	var successors [2]map[int]string
	for side, lines := range sides {
		successors[side] = map[int]string{}
		for _, e := range text.Diff(old, lines) {
			own := slices.DeleteFunc(slices.Clone(lines[e.NewFrom:e.NewTo]), func(line string) bool { return text.Blank(line) || counts[line][2-side] > 0 })
			for n := e.From; n < e.To; n++ {
				successors[side][n] = text.Join(own)
			}
		}
	}
	for n, mine := range successors[0] {
		if other, both := successors[1][n]; both && mine != other && !text.Blank(old[n]) {
			return true
		}
	}
	keys := map[string]int{}
	for line, c := range counts {
		if key := strings.ToLower(proposal.KeyOf(line)); key != "" && c[0] == 0 {
			if keys[key]++; keys[key] > 1 {
				return true
			}
		}
	}
	return false
}
