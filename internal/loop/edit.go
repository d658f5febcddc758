package loop

import (
	"cmp"
	"fmt"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/splice"
	"git-claw/internal/text"
)

// ErrNoTitle reports a loop that says nothing.
var ErrNoTitle = fault.Usage.New("a loop needs a title", `say what is left to do, such as "Renew the certificate"`)

// Add appends the loops whose IDs the text does not have yet. An empty ID or status is filled in as by New.
func Add(source string, loops ...Loop) (string, error) {
	doc, err := parse(source)
	if err != nil {
		return "", err
	}
	known, level := doc.byID(), 2
	if n := len(doc.loops); n > 0 {
		level = doc.loops[n-1].level
	}
	var blocks []string
	for _, l := range loops {
		if oneLine(l.Title) == "" {
			return "", ErrNoTitle
		}
		l.ID, l.Status = cmp.Or(l.ID, ID(l.Title)), cmp.Or(oneLine(l.Status), Open)
		if _, ok := known[l.ID]; ok {
			continue
		}
		known[l.ID] = placed{}
		block := heading(level, l.ID, l.Title)
		for i, value := range l.values() {
			if value != "" {
				block += "\n- " + labels[i] + ": " + value
			}
		}
		blocks = append(blocks, block)
	}
	return doc.append(source, "# Open loops", blocks), nil
}

// Put adds a loop or updates it, and returns it as it then stands in the text.
func Put(source string, l Loop) (string, Loop, error) {
	source, err := Add(source, l)
	if err == nil {
		source, err = Update(source, l)
	}
	if err != nil {
		return "", l, err
	}
	doc, err := parse(source)
	return source, cmp.Or(doc.byID()[l.ID].Loop, l), err
}

// append adds blocks at the end, below title if the file is empty.
func (doc document) append(source, title string, blocks []string) string {
	if len(blocks) == 0 {
		return source
	}
	added := strings.Join(blocks, "\n\n")
	if text.Blank(source) {
		added = title + "\n\n" + added
	}
	return text.Join(splice.Apply(doc.lines, splice.Block(doc.lines, splice.End(doc.lines, doc.entries), added)))
}

// Update makes the loops with these IDs say what the given ones say. Only the lines that differ change.
func Update(source string, loops ...Loop) (string, error) {
	doc, err := parse(source)
	if err != nil {
		return "", err
	}
	known := doc.byID()
	var edits []splice.Edit
	for _, l := range loops {
		old, ok := known[l.ID]
		if !ok {
			return "", fmt.Errorf("there is no loop %s", l.ID)
		}
		if oneLine(l.Title) == "" && old.Title != "" {
			return "", ErrNoTitle
		}
		edits = append(edits, old.edits(l)...)
	}
	if len(edits) == 0 {
		return source, nil
	}
	return text.Join(splice.Apply(doc.lines, edits...)), nil
}

func (p placed) edits(l Loop) []splice.Edit {
	var edits []splice.Edit
	head := p.spans[0]
	if oneLine(l.Title) != p.Title {
		edits = append(edits, splice.Edit{From: head.from, To: head.to, Lines: []string{heading(p.level, l.ID, l.Title)}})
	}
	l.Status = cmp.Or(oneLine(l.Status), Open)
	old, end := p.values(), head.to
	for i, value := range l.values() {
		s, ok := p.field(labels[i])
		if !ok {
			s = span{from: end, to: end, prefix: "- " + labels[i] + ":"}
		}
		end = max(end, s.to+s.trailing)
		if value == old[i] {
			continue
		}
		edit := splice.Edit{From: s.from, To: s.to}
		if value != "" {
			edit.Lines = []string{s.with(value)}
		}
		edits = append(edits, edit)
	}
	return edits
}

// with returns the field's line with another value.
func (s span) with(value string) string { return strings.TrimRight(s.prefix, " \t") + " " + value }

// Remove takes out the loops with these IDs, and their notes. An ID that is not there is passed over.
func Remove(source string, ids ...string) (string, error) {
	rest, _, err := cut(source, ids)
	return rest, err
}

// Move takes loops out of one text and appends them, word for word, to that of an archive.
func Move(source, archive string, ids ...string) (newSource, newArchive string, err error) {
	rest, blocks, err := cut(source, ids)
	if err != nil {
		return "", "", err
	}
	doc, err := parse(archive)
	return rest, doc.append(archive, "# Closed loops", blocks), err
}

func cut(source string, ids []string) (rest string, blocks []string, err error) {
	doc, err := parse(source)
	known := doc.byID()
	var edits []splice.Edit
	for _, id := range ids {
		if p, ok := known[id]; ok {
			blocks = append(blocks, strings.Join(doc.lines[p.Line-1:p.EndLine], "\n"))
			edits = append(edits, splice.Edit{From: p.Line - 1, To: skipBlank(doc.lines, p.EndLine)})
		}
	}
	if len(edits) == 0 {
		return source, nil, err
	}
	lines := splice.Apply(doc.lines, edits...)
	for edits[len(edits)-1].To == len(doc.lines) && len(lines) > 0 && text.Blank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return text.Join(lines), blocks, nil
}

func skipBlank(lines []string, at int) int {
	for at < len(lines) && text.Blank(lines[at]) {
		at++
	}
	return at
}

func (doc document) byID() map[string]placed {
	known := make(map[string]placed, len(doc.loops))
	for _, p := range doc.loops {
		known[p.ID] = p
	}
	return known
}

func heading(level int, id, title string) string {
	line := strings.Repeat("#", level) + " " + oneLine(id) + ": " + oneLine(title)
	if strings.HasSuffix(line, "#") {
		line += " #" // markdown drops the last run of hashes, so give it one to drop
	}
	return line
}
