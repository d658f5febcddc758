// Package source names the place that a proposal or a loop came from.
package source

import (
	"strconv"
	"strings"
)

// Ref points at lines of a workspace file. Lines are 1-based and inclusive, and 0 when unknown.
type Ref struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	// Entry is the fingerprint of the entry on those lines. It finds the entry again after the lines have moved.
	Entry string `json:"entry,omitempty"`
}

// String gives "path:12-14#fingerprint", without the parts that are unknown or say nothing new.
func (r Ref) String() string {
	if r.Line == 0 {
		return r.Path
	}
	s := r.Path + ":" + strconv.Itoa(r.Line)
	if r.EndLine > r.Line {
		s += "-" + strconv.Itoa(r.EndLine)
	}
	if r.Entry != "" {
		s += "#" + r.Entry
	}
	return s
}

// Parse reads what String writes. Any other text, such as a URL, is a Path with no lines.
func Parse(s string) Ref {
	colon := strings.LastIndexByte(s, ':')
	if colon < 1 || strings.Contains(s, ":/") { // the port of a URL is no line
		return Ref{Path: s}
	}
	lines, entry, hasEntry := strings.Cut(s[colon+1:], "#")
	first, last, isRange := strings.Cut(lines, "-")
	line, end := lineNumber(first), lineNumber(last)
	if line == 0 || isRange && end == 0 || hasEntry && entry == "" || strings.ContainsAny(entry, " #/") {
		return Ref{Path: s}
	}
	return Ref{Path: s[:colon], Line: line, EndLine: max(line, end), Entry: entry}
}

// lineNumber returns 0 for what is no line number.
func lineNumber(s string) int {
	if s == "" || s[0] < '1' || len(s) > 9 {
		return 0
	}
	n, _ := strconv.Atoi(s)
	return n
}
