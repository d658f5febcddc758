// Package source names the place that a proposal or a loop came from.
package source

import (
	"regexp"
	"strconv"
	"sync"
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

// The path has no "://", so the port of a URL is not read as a line.
var pattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((?:[^:]|:[^/])+):([1-9]\d{0,8})(?:-([1-9]\d{0,8}))?(?:#(\w+))?$`)
})

// Parse reads what String writes. Any other text, such as a URL, is a Path with no lines.
func Parse(s string) Ref {
	m := pattern().FindStringSubmatch(s)
	if m == nil {
		return Ref{Path: s}
	}
	line, _ := strconv.Atoi(m[2])
	end, _ := strconv.Atoi(m[3])
	return Ref{Path: m[1], Line: line, EndLine: max(line, end), Entry: m[4]}
}
