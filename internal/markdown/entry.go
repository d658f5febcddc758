// Package markdown reads a file as entries: blocks, each with its headings.
package markdown

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A Block is the shape of an entry.
type Block uint8

// The shapes of entries.
const (
	Paragraph   Block = iota
	Item              // a list item, with its children
	Table             // a paragraph whose rows start with a bar
	Code              // fenced or indented
	Quote             // a block quote
	HTML              // raw HTML, comments included
	Heading           // the heading itself; it also governs the entries that follow
	FrontMatter       // YAML between two rules at the top of the file
)

// An Entry is one top-level block of a file, or one item of a top-level list.
type Entry struct {
	Block         Block
	Line, EndLine int      // 1-based and inclusive
	Text          string   // those lines as they are, without the final line end
	Body          string   // the text without its list or heading marker, stamp and indentation
	Headings      []string // the headings above it, outermost first; shared, so do not modify
	Level         int      // of a Heading
	List          int      // of an Item: the line on which its list starts
	Ordered       bool     // of an Item: its list is numbered
	Digest        bool     // machine-made from other entries
	Stamp         Stamp    // set when `git claw log` wrote it
}

// Heading returns the nearest heading above the entry, or "".
func (e Entry) Heading() string {
	if len(e.Headings) == 0 {
		return ""
	}
	return e.Headings[len(e.Headings)-1]
}

// Fingerprint identifies an entry by what it says, so that it is still known
// after its lines moved, its spacing changed or its box was ticked.
func (e Entry) Fingerprint() string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(Untick(e.Body)), " ")))
	return hex.EncodeToString(sum[:6])
}

// Untick clears the ticked boxes in s.
func Untick(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "[x]", "[ ]"), "[X]", "[ ]")
}

// hang indents the later lines of a bullet by four more columns than its text.
// At that depth markdown starts no heading, list or fence, so text stays text
// without being escaped.
const hang = "      "

// Bullet returns one list item that holds s, whatever s contains, without a
// final line end.
func Bullet(s string) string {
	lines := strings.Split(s, "\n")
	lines[0] = escapeStart(lines[0])
	for i := 1; i < len(lines); i++ {
		if strings.TrimSpace(lines[i]) == "" {
			lines[i] = ""
		} else {
			lines[i] = hang + lines[i]
		}
	}
	return "- " + strings.Join(lines, "\n")
}

// escapeStart keeps the first line of a bullet from opening a block of its own.
func escapeStart(line string) string {
	marks := strings.TrimLeft(line, "#")
	heading := marks != line && (marks == "" || marks[0] == ' ' || marks[0] == '\t')
	rule := line != "" && strings.Trim(line, "-*_ \t") == ""
	if heading || rule || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "<") {
		return `\` + line
	}
	return line
}

// dedent removes the indentation that the lines after the first have in common.
func dedent(s string) string {
	if !strings.Contains(s, "\n") {
		return s
	}
	lines := strings.Split(s, "\n")
	common := len(hang)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " "); rest != "" {
			common = min(common, len(line)-len(rest))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(common, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}
