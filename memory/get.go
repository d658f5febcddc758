package memory

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// A GetRequest names lines of one of the workspace's markdown files.
type GetRequest struct {
	Path  string
	From  int // from 1; 0 for the top
	Lines int // 0 for as many as fit
}

// A Passage is some lines of a file, of at most ReaderLimit characters.
type Passage struct {
	Path       string `json:"path"`
	Line       int    `json:"line"`
	EndLine    int    `json:"end_line"`
	TotalLines int    `json:"total_lines"`
	Text       string `json:"text"`
}

// Get returns lines of a file as Read shows it. It reads nothing but the workspace's own markdown.
func (w *Workspace) Get(r GetRequest) (Passage, error) {
	if r.From < 0 || r.Lines < 0 {
		return Passage{}, fault.Usage.New("a line number or a count is negative", "lines are counted from 1")
	}
	v, err := w.View()
	if err != nil {
		return Passage{}, err
	}
	path, err := v.ownMarkdown(r.Path)
	if err != nil {
		return Passage{}, err
	}
	source, err := v.Read(path)
	if err != nil {
		return Passage{}, err
	}
	lines := text.Lines(source)
	p := Passage{Path: path, Line: cmp.Or(r.From, 1), TotalLines: len(lines)}
	if len(lines) == 0 {
		return p, fault.Failed.New(path+" does not exist, or holds no approved text", "search gives the paths that do")
	}
	if p.Line > len(lines) {
		return p, fault.Failed.New(fmt.Sprintf("%s ends at line %d", path, len(lines)), "start at an earlier line")
	}
	lines = lines[p.Line-1:]
	if r.Lines > 0 {
		lines = lines[:min(r.Lines, len(lines))]
	}
	fit, size := 1, Length(lines[0])
	for ; fit < len(lines); fit++ {
		if size += 1 + Length(lines[fit]); size > ReaderLimit {
			w.Notice(fmt.Sprintf("cut at %d characters; go on from line %d", ReaderLimit, p.Line+fit))
			break
		}
	}
	if Length(lines[0]) > ReaderLimit {
		lines[0] = text.Excerpt(lines[0], ReaderLimit)
		w.Notice(fmt.Sprintf("line %d is cut short; search finds what is in the rest", p.Line))
	}
	p.EndLine, p.Text = p.Line+fit-1, strings.Join(lines[:fit], "\n")
	return p, nil
}

// Entries returns a whole file as Get may show it, in entries. A missing file has none.
func (v *View) Entries(path string) ([]markdown.Entry, error) {
	path, err := v.ownMarkdown(path)
	if err != nil {
		return nil, err
	}
	return v.entries(path)
}

// ownMarkdown returns a path as the workspace spells it, if it is one of its markdown files.
func (v *View) ownMarkdown(given string) (string, error) {
	path := strings.TrimPrefix(filepath.ToSlash(given), filepath.ToSlash(v.w.Root)+"/")
	path = strings.TrimPrefix(path, "./")
	f := layout.Classify(path)
	if !fs.ValidPath(path) || !strings.EqualFold(filepath.Ext(path), ".md") || f.Class == layout.Foreign || f.Class == layout.Policy {
		return "", fault.Usage.New(fmt.Sprintf("%q is not one of the workspace's markdown files", given), "give a path as search does, such as memory/SUMMARY.md")
	}
	return v.spelled(path), nil
}
