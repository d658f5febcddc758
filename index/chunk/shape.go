package chunk

// Flags are what ranking knows of a chunk without reading it.
type Flags uint16

// The flags of chunks.
const (
	Hidden  Flags = 1 << iota // never a hit
	Filler                    // a comment, an empty section, or the text of a template
	Digest                    // machine-made from other entries
	Asks                      // has a question
	English                   // and not German
	Timed                     // places something in time
	Leads                     // ends in a colon
	Names                     // has a proper name other than a speaker's
	Turn                      // is a turn of a conversation
)

// A Shape is a chunk's flags, level and length in words, in ShapeSize bytes.
type Shape string

// ShapeSize is the length of a Shape.
const ShapeSize = 3

const levelShift = 13

func appendShape(b []byte, flags Flags, level, length int) []byte {
	flags |= Flags(level) << levelShift
	return append(b, byte(flags), byte(flags>>8), byte(min(length, 255)))
}

// Is reports whether the chunk has any of the flags.
func (s Shape) Is(f Flags) bool { return (Flags(s[0])|Flags(s[1])<<8)&f != 0 }

// Level returns the chunk's Level.
func (s Shape) Level() int { return int(s[1] >> (levelShift - 8)) }

// Length returns the number of words, up to 255.
func (s Shape) Length() int { return int(s[2]) }
