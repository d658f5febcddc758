// Package splice replaces lines of a markdown text and leaves the others as they are.
package splice

import (
	"cmp"
	"slices"
	"strings"

	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// An Edit replaces lines[From:To], counted from 0, with Lines.
type Edit struct {
	From, To int
	Lines    []string
}

// Apply makes edits that do not overlap. Insertions at one place keep their order.
func Apply(lines []string, edits ...Edit) []string {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	out, at := make([]string, 0, len(lines)), 0
	for _, e := range edits {
		out = append(append(out, lines[at:max(at, e.From)]...), e.Lines...)
		at = max(at, e.To)
	}
	return append(out, lines[at:]...)
}

// Block returns the edit that inserts block before lines[at], with a blank line on each side.
func Block(lines []string, at int, block string) Edit {
	e := Edit{From: at, To: at, Lines: text.Lines(block)}
	if at > 0 && !text.Blank(lines[at-1]) {
		e.Lines = slices.Insert(e.Lines, 0, "")
	}
	if at < len(lines) && !text.Blank(lines[at]) {
		e.Lines = append(e.Lines, "")
	}
	return e
}

// Unclosed reports whether s ends inside a fence or a comment, which would swallow whatever follows.
func Unclosed(s string) bool {
	if !strings.ContainsAny(s, "`~<") {
		return false
	}
	entries, err := markdown.Parse(s + "\n\n# end\n")
	return err == nil && entries[len(entries)-1].Block != markdown.Heading
}

// End returns the place for a new last block: the end, or before a fence or comment that was left open.
func End(lines []string, entries []markdown.Entry) int {
	if n := len(entries) - 1; n >= 0 && Unclosed(entries[n].Text) {
		return entries[n].Line - 1
	}
	return len(lines)
}
