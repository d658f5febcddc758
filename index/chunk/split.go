package chunk

import (
	"strings"
	"unicode/utf8"
)

// An entry of more than maxWhole characters is cut into pieces of about maxPiece.
const (
	maxWhole = 1000
	maxPiece = 500
)

// isDialogue reports whether a paragraph is a run of turns such as "user: ...".
func isDialogue(s string) bool {
	turns := 0
	for line := range strings.Lines(s) {
		if labelEnd(line) > 0 {
			turns++
		}
	}
	return turns >= 3
}

// split adds c to chunks, in pieces if it is large or a dialogue.
func split(chunks []Chunk, c Chunk, dialogue bool) []Chunk {
	if !dialogue && (len(c.Text) <= maxWhole || utf8.RuneCountInString(c.Text) <= maxWhole) {
		return append(chunks, c)
	}
	for rest, line := c.Text, c.Line; rest != ""; c.Skip = 0 {
		piece := rest[:pieceEnd(rest, dialogue)]
		c.Text = strings.TrimRight(piece, " \t\n")
		c.Line, c.EndLine, c.Skip = line, line+strings.Count(c.Text, "\n"), min(c.Skip, len(c.Text))
		if c.Text != "" {
			chunks = append(chunks, c)
		}
		rest, line = rest[len(piece):], line+strings.Count(piece, "\n")
		for strings.HasPrefix(rest, "\n") {
			rest, line = rest[1:], line+1
		}
	}
	return chunks
}

// pieceEnd returns where the first piece of s ends: before the next turn, else
// at the end of a line, a sentence or a word.
func pieceEnd(s string, dialogue bool) int {
	limit, count := len(s), 0
	for i, r := range s {
		if dialogue && r == '\n' && labelEnd(s[i+1:]) > 0 {
			return i + 1
		}
		if count++; count > maxPiece {
			limit = i
			break
		}
	}
	if limit == len(s) {
		return limit
	}
	if i := strings.LastIndexByte(s[:limit], '\n'); i > limit/4 {
		return i + 1
	}
	if i := strings.IndexByte(s[limit:min(len(s), limit+maxPiece)], '\n'); i >= 0 {
		return limit + i + 1
	}
	for _, end := range [...]string{". ", "。", "? ", "! ", "，", "、", " "} {
		if i := strings.LastIndex(s[:limit], end); i > limit/2 {
			return i + len(end)
		}
	}
	if i := strings.IndexAny(s[limit:min(len(s), limit+maxPiece)], " \n"); i >= 0 {
		return limit + i + 1
	}
	return limit
}
