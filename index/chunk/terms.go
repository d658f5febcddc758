package chunk

import (
	"strings"

	"git-claw/index/words"
)

// The prefixes of the terms that are not words of the text. No word has a control character.
const (
	Label    = "\x01l" // a word of the label that the text starts with
	Role     = "\x01r"
	Kind     = "\x01k"
	Project  = "\x01p"
	Fact     = "\x01f" // the fingerprint of an entry of curated memory
	Source   = "\x01s" // on an accepted proposal: the fingerprint of an entry that it came from
	Adds     = "\x01a" // on an accepted proposal: the fingerprint of the fact that it added
	Replaces = "\x01x" // on an accepted proposal: the fingerprint of the fact that it took out
)

// Flags are what ranking knows of a chunk without reading it.
type Flags uint8

// The flags of chunks.
const (
	Hidden  Flags = 1 << iota // never a hit
	Filler                    // a comment or an empty section
	Digest                    // machine-made from other entries
	Asks                      // ends in a question
	English                   // and not German
	Timed                     // places something in time
	Self                      // its writer speaks of themselves
	Leads                     // ends in a colon
)

// A Shape is a chunk's flags, level and length in words, in ShapeSize bytes.
type Shape string

// ShapeSize is the length of a Shape.
const ShapeSize = 3

// Is reports whether the chunk has any of the flags.
func (s Shape) Is(f Flags) bool { return Flags(s[0])&f != 0 }

// Level returns the chunk's Level.
func (s Shape) Level() int { return int(s[1]) }

// Length returns the number of words, up to 255.
func (s Shape) Length() int { return int(s[2]) }

// Analyze calls add for each occurrence of a term in c, and appends c's Shape to shapes.
func (c *Chunk) Analyze(shapes []byte, add func(term string)) []byte {
	for _, key := range c.Keys {
		add(key)
	}
	for _, tag := range [...][2]string{{Role, c.Stamp.Role}, {Kind, c.Stamp.Kind}, {Project, c.Stamp.Project}, {Label, c.Stamp.Kind}, {Label, c.Stamp.Project}} {
		if tag[1] != "" {
			add(tag[0] + words.Fold(tag[1]))
		}
	}
	body, flags, length := c.Body(), c.Flags, 0
	label := 0
	if c.Level == 0 {
		label = labelEnd(body)
	}
	var language words.Language
	for t := range words.Split(body) {
		add(t.Term)
		if t.End <= label {
			add(Label + t.Term)
		}
		if t.InSequence() {
			length++
		}
		language |= words.LanguageOf(t.Term)
		if words.TellsTime(t.Term) {
			flags |= Timed
		} else if words.IsSelf(t.Term) {
			flags |= Self
		}
	}
	if language == words.English && !strings.ContainsAny(body, "äöüßÄÖÜ") {
		flags |= English
	}
	if strings.Contains(body, "?") || strings.Contains(body, "？") {
		flags |= Asks
	}
	if end := strings.TrimRight(body, "* "); strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：") || strings.HasSuffix(body, "**") && length < 6 {
		flags |= Leads
	}
	return append(shapes, byte(flags), byte(c.Level), byte(min(length, 255)))
}

// labelEnd returns where the label of "Ana: ..." or "**Next step:** ..." ends, or 0.
func labelEnd(s string) int {
	spaces := 0
	for i, r := range s {
		switch {
		case r == '：', r == ':' && i+1 < len(s) && (s[i+1] == ' ' || s[i+1] == '*'):
			return i
		case r == ' ':
			spaces++
		}
		if i > 40 || spaces > 2 || strings.ContainsRune("\n,?!|`\"，。", r) {
			break
		}
	}
	return 0
}
