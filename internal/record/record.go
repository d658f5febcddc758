// Package record is the format of a record: markdown below flat YAML front
// matter, of a declared type. It does no I/O.
package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"git-claw/internal/text"
)

// The keys that every type has.
const (
	Title     = "title"
	Status    = "status"
	Links     = "links"
	Updated   = "updated"
	UpdatedBy = "updated_by"
	// Conflicts lists the values that lost a merge, as "key: value".
	Conflicts = "conflicts"
)

// Common reports a key that every type has.
func Common(key string) bool {
	return slices.Contains([]string{Title, Status, Links, Updated, UpdatedBy, Conflicts}, key)
}

// Age writes a span of time in its largest fitting unit.
func Age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%ds", max(0, d/time.Second))
	case d < 2*time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	case d < 48*time.Hour:
		return fmt.Sprintf("%dh", d/time.Hour)
	}
	return fmt.Sprintf("%dd", d/(24*time.Hour))
}

// A Doc is a record's file. An edit leaves the lines of other keys, and
// comments, as they were written.
type Doc struct {
	Body string // all that follows the front matter

	lead   string // blank lines and a title above the front matter
	blocks []block
}

// Parse reads decoded text. A file without front matter is all body.
func Parse(source string) (Doc, error) {
	lines := text.Lines(source)
	open := slices.IndexFunc(lines, func(line string) bool { return !text.Blank(line) && !strings.HasPrefix(line, "# ") })
	if open < 0 || !isRule(lines[open]) {
		return Doc{Body: source}, nil
	}
	size := slices.IndexFunc(lines[open+1:], isRule)
	if size < 0 {
		return notFrontMatter(source, lines[:open], fmt.Errorf("line %d: the front matter has no closing ---", open+1))
	}
	d := Doc{lead: text.Join(lines[:open]), Body: text.Join(lines[open+size+2:])}
	at := open + 2
	for _, part := range split(lines[open+1 : open+1+size]) {
		b, err := readBlock(part)
		if err == nil && b.key != "" && d.find(b.key) >= 0 {
			err = errors.New(b.key + " is there twice")
		}
		if err != nil {
			return notFrontMatter(source, lines[:open], fmt.Errorf("line %d: %w", at, err))
		}
		d.blocks, at = append(d.blocks, b), at+len(part)
	}
	return d, nil
}

// notFrontMatter fails with err, unless a title above makes the rule an ordinary one.
func notFrontMatter(source string, above []string, err error) (Doc, error) {
	if text.Blank(text.Join(above)) {
		return Doc{}, err
	}
	return Doc{Body: source}, nil
}

func isRule(line string) bool { return strings.TrimRight(line, " \t") == "---" }

// String is the inverse of Parse.
func (d Doc) String() string {
	lines := []string{"---"}
	for _, b := range d.blocks {
		lines = append(lines, b.lines...)
	}
	return d.lead + text.Join(append(lines, "---")) + d.Body
}

func (d Doc) find(key string) int {
	return slices.IndexFunc(d.blocks, func(b block) bool { return b.key == key })
}

// Keys returns the keys of the front matter in order, in lower case.
func (d Doc) Keys() []string {
	var keys []string
	for _, b := range d.blocks {
		if b.key != "" {
			keys = append(keys, b.key)
		}
	}
	return keys
}

// List returns a key's values. A single value is a list of one.
func (d Doc) List(key string) []string {
	if i := d.find(key); i >= 0 {
		return slices.Clone(d.blocks[i].values)
	}
	return nil
}

// Get returns a key's value, or "".
func (d Doc) Get(key string) string { return strings.Join(d.List(key), ", ") }

// Set gives a key a value, and so settles a conflict about it. An empty value removes the key.
func (d *Doc) Set(key, value string) {
	switch {
	case value == "":
		d.put(block{key: key})
	case value != d.Get(key):
		d.put(block{key: key, values: []string{value}, lines: []string{key + ": " + quote(value)}})
	}
	d.SetList(Conflicts, slices.DeleteFunc(d.List(Conflicts), func(c string) bool { return strings.HasPrefix(c, key+": ") }))
}

// SetList gives a key a list of values. An empty list removes the key.
func (d *Doc) SetList(key string, values []string) {
	if slices.Equal(values, d.List(key)) {
		return
	}
	b := block{key: key, values: values}
	if len(values) > 0 {
		b.lines = []string{key + ":"}
	}
	for _, v := range values {
		b.lines = append(b.lines, "  - "+quote(v))
	}
	d.put(b)
}

// Overlay takes the keys of another file, as they are written there.
func (d *Doc) Overlay(from Doc) {
	for _, b := range from.blocks {
		if b.key != "" {
			d.put(b)
		}
	}
}

// put replaces, adds or, if it has no lines, removes a block. Copies of d are not affected.
func (d *Doc) put(b block) {
	d.blocks = slices.Clone(d.blocks)
	switch i := d.find(b.key); {
	case i >= 0 && b.lines == nil:
		d.blocks = slices.Delete(d.blocks, i, i+1)
	case i >= 0:
		if b.comment == "" && d.blocks[i].comment != "" && len(b.lines) == 1 {
			b.comment = d.blocks[i].comment
			b.lines = []string{b.lines[0] + " " + b.comment}
		}
		d.blocks[i] = b
	case b.lines != nil:
		d.blocks = append(d.blocks, b)
	}
}

// Text returns the body without the blank lines around it.
func (d Doc) Text() string { return strings.TrimLeft(strings.TrimRight(d.Body, " \t\n"), "\n") }

// SetText replaces the body.
func (d *Doc) SetText(s string) {
	switch {
	case s == "":
		d.Body = ""
	case s != d.Text():
		d.Body = "\n" + s + "\n"
	}
}

// Heading returns the title: the field, or else a heading that starts the file.
func (d Doc) Heading() string {
	first, _, _ := strings.Cut(strings.TrimSpace(d.lead+d.Body), "\n")
	if heading, ok := strings.CutPrefix(first, "# "); ok && d.Get(Title) == "" {
		return strings.TrimSpace(heading)
	}
	return d.Get(Title)
}

// When returns the time of the last change, or the zero time if the file does not say.
func (d Doc) When() time.Time {
	for _, layout := range []string{time.RFC3339, time.DateTime, time.DateOnly} {
		if t, err := time.Parse(layout, d.Get(Updated)); err == nil {
			return t
		}
	}
	return time.Time{}
}

// Stamp notes who changed the record, and when.
func (d *Doc) Stamp(role string, now time.Time) {
	d.put(block{key: Updated})
	d.put(block{key: UpdatedBy})
	d.Set(Updated, now.UTC().Format(time.RFC3339))
	d.Set(UpdatedBy, role)
}
