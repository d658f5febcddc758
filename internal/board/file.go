package board

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/memory"
)

// entriesPerPage keeps a page quick, however long its file is.
const entriesPerPage = 500

// A document is a file, or a part of a long one, ready to show.
type document struct {
	layout.File
	Blocks        []block
	Before, After string // the URLs of the parts around it
}

// A block is an entry of a document.
type block struct {
	markdown.Entry
	HTML   template.HTML
	Fact   string // in curated memory, the fingerprint by which it is picked
	Marked bool
}

// loadDocument returns the part of a file that holds the first entry to be marked.
func loadDocument(v *memory.View, path string, marked func(markdown.Entry) bool) (document, error) {
	d := document{File: layout.Classify(path)}
	entries, err := v.Entries(path)
	from := max(0, slices.IndexFunc(entries, marked)) / entriesPerPage * entriesPerPage
	to := min(from+entriesPerPage, len(entries))
	if from > 0 {
		d.Before = place(path, entries[from-1].Line)
	}
	if to < len(entries) {
		d.After = place(path, entries[to].Line)
	}
	for _, e := range entries[from:to] {
		b := block{Entry: e, HTML: render(e), Marked: marked(e)}
		if d.Class == layout.Curated && proposal.IsFact(e) {
			b.Fact = e.Fingerprint()
		}
		d.Blocks = append(d.Blocks, b)
	}
	return d, err
}

func render(e markdown.Entry) template.HTML {
	body := proposal.Known{Entry: e, Key: proposal.KeyOf(e.Text)}.Says()
	switch e.Block {
	case markdown.Heading:
		return inline(body)
	case markdown.Table:
		return table(e.Text)
	case markdown.FrontMatter:
		return markup("~~~~~~\n" + e.Text)
	case markdown.Item:
		if e.Ordered {
			return markup(strings.TrimSpace(e.Text))
		}
		for box, sign := range map[string]string{"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "} {
			if rest, ok := strings.CutPrefix(body, box); ok {
				body = sign + rest
			}
		}
		return markup(body)
	}
	return markup(e.Text)
}

// atLine returns the test whether an entry holds the line that a request names.
func atLine(r *request) func(markdown.Entry) bool {
	line, _ := strconv.Atoi(r.Get("line"))
	return func(e markdown.Entry) bool { return e.Line <= line && line <= e.EndLine }
}

func loadFile(r *request, v *memory.View) (document, error) {
	return loadDocument(v, r.Get("path"), atLine(r))
}
