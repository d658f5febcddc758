// Package chunk turns a file's entries into the units that a search ranks.
package chunk

import (
	"encoding/binary"
	"path"
	"strings"
	"unicode"

	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
)

// A Chunk is an entry, a piece of a large one, or a heading.
type Chunk struct {
	Line, EndLine int
	Text          string // as it stands in the file
	Heading       string // the nearest one above it
	Fingerprint   string // of the whole entry
	Skip          int    // bytes of list marker and stamp at the start of Text
	Stamp         markdown.Stamp
	Level         int   // of a heading: 1 for the file's name, 2 for "#", and so on
	Flags         Flags // those that the file's structure gives
	Keys          []string

	unfinished string // the entry's body, until Finish
}

// Finish completes a chunk that is to be stored. Most of a log that has grown
// is stored already, so Cut leaves out the fingerprints that follow from Text.
func (c *Chunk) Finish() {
	if c.unfinished != "" {
		c.Fingerprint, c.unfinished = markdown.Entry{Body: c.unfinished}.Fingerprint(), ""
	}
}

// Body returns what the chunk says.
func (c *Chunk) Body() string { return c.Text[c.Skip:] }

// Cut returns the chunks of a file, in order. The first stands for the file's
// name, which governs the rest as a heading does.
func Cut(file layout.File, entries []markdown.Entry) []Chunk {
	chunks := make([]Chunk, 1, len(entries)+1)
	chunks[0] = Chunk{Text: title(file), Level: 1, Flags: Hidden}
	for i, e := range entries {
		c := Chunk{Line: e.Line, EndLine: e.EndLine, Text: e.Text, Heading: e.Heading(), Stamp: e.Stamp}
		if e.Digest {
			c.Flags |= Digest
		}
		firstLine, _, _ := strings.Cut(e.Body, "\n")
		if end := strings.IndexByte(e.Text+"\n", '\n'); e.Block == markdown.Item {
			c.Skip = max(strings.LastIndex(e.Text[:end], firstLine), 0)
		}
		switch {
		case e.Block == markdown.Heading:
			c.Level = e.Level + 1
			// A heading is found through its entries, unless it has none.
			if i+1 < len(entries) && (entries[i+1].Block != markdown.Heading || entries[i+1].Level > e.Level) {
				c.Flags |= Hidden
			} else if file.Class != layout.Log || e.Level == 1 {
				c.Flags |= Filler
			}
		case e.Block == markdown.HTML && strings.HasPrefix(e.Body, "<!--") && strings.HasSuffix(e.Body, "-->"):
			c.Flags |= Filler
		}
		// A log's entry is known as a proposal cites it, comments and all.
		switch {
		case file.Class != layout.Log:
			c.Fingerprint = Fingerprint(e)
		case e.Line != e.EndLine || len(e.Text) > maxWhole:
			c.Fingerprint = e.Fingerprint()
		default:
			c.unfinished = e.Body
		}
		if file.Class == layout.Curated {
			c.Keys = []string{Fact + c.Fingerprint}
			for _, kind := range proposal.Kinds() {
				if kind.Heads(c.Heading) && c.Stamp.Kind == "" {
					c.Stamp.Kind = string(kind)
				}
			}
		}
		chunks = split(chunks, c, e.Block == markdown.Paragraph && isDialogue(e.Text))
	}
	return chunks
}

// Fingerprint identifies an entry apart from the comments that end it, such as a fact's key.
func Fingerprint(e markdown.Entry) string {
	for strings.HasSuffix(e.Body, "-->") && strings.Contains(e.Body, " <!--") {
		e.Body = e.Body[:strings.LastIndex(e.Body, " <!--")]
	}
	return e.Fingerprint()
}

// title returns the words of a file's path that its writer chose.
func title(file layout.File) string {
	name := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	switch file.Class {
	case layout.Log, layout.Digest:
		name = strings.TrimFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	case layout.Skill:
		name = path.Base(path.Dir(file.Path))
	case layout.Note, layout.Record:
	default:
		name = ""
	}
	return name + " " + file.Project
}

// Append adds the chunk's stored form to b.
func (c *Chunk) Append(b []byte) []byte {
	untrusted := 0
	if c.Stamp.Untrusted {
		untrusted = 1
	}
	for _, n := range [...]int{c.Line, c.EndLine, c.Skip, c.Level, int(c.Flags), untrusted, len(c.Keys)} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	for _, s := range append([]string{c.Text, c.Heading, c.Fingerprint, c.Stamp.Role, c.Stamp.Kind, c.Stamp.Project}, c.Keys...) {
		b = append(binary.AppendUvarint(b, uint64(len(s))), s...)
	}
	return b
}

// Decode reads what Append wrote, and panics on anything else.
func Decode(b []byte) Chunk {
	all, at := string(b), 0
	number := func() int {
		n, size := binary.Uvarint(b[at:])
		at += size
		return int(n)
	}
	text := func() string {
		n := number()
		at += n
		return all[at-n : at]
	}
	c := Chunk{Line: number(), EndLine: number(), Skip: number(), Level: number(), Flags: Flags(number())}
	c.Stamp.Untrusted = number() == 1
	keys := number()
	c.Text, c.Heading, c.Fingerprint = text(), text(), text()
	c.Stamp.Role, c.Stamp.Kind, c.Stamp.Project = text(), text(), text()
	for range min(keys, len(b)) {
		c.Keys = append(c.Keys, text())
	}
	return c
}
