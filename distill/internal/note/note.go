// Package note cuts a log's entries into notes, the statements that can be
// kept or dropped one by one, and describes each by its features.
package note

import (
	"strings"
	"unicode/utf8"

	"git-claw/distill/internal/cue"
	"git-claw/internal/markdown"
)

// A Speaker is who says a note, in a chat transcript.
type Speaker uint8

// The speakers.
const (
	Nobody Speaker = iota
	User
	Assistant
	Program // a scheduler or the harness, in the user's place
)

// A Box is the state of a task's check box.
type Box uint8

// The states of a box. A struck-out line counts as ticked.
const (
	NoBox Box = iota
	Unticked
	Ticked
)

// A Note is a bullet, a paragraph, a chat turn, or a list that only makes sense whole.
type Note struct {
	Line, EndLine  int
	Entry          *markdown.Entry // where it starts
	Text           string          // on one line, without its marker, box, speaker or time of day
	Label          string          // what it opens with, as in "Lesson: ..."
	Rest           string          // the text after the label
	Headings       []*Heading      // outermost first
	Parent         *Note           // the item it is nested in, or the line that leads into its list
	Children       []*Note
	Previous, Next *Note // its siblings
	Speaker        Speaker
	Box            Box
	Steps          bool // it is a list of steps
	Whole          bool // it is a list, joined into one note

	Cues, LabelCues cue.Set
	Size            int      // in words, or their worth in characters
	Words           []string // for the model

	item, ordered, quoted, turn bool
	indent, sentences           int
	opening, timeless, end      cue.Set
}

// A Heading is one that notes stand under.
type Heading struct {
	Text    string
	Level   int
	Cues    cue.Set
	repeats *int // how often the file has it, numbers aside
	notes   int
	having  [cue.Count]uint16 // how many of its notes have each class
}

// Leads reports whether the note says nothing but introduces its children.
func (n *Note) Leads() bool {
	return !n.Whole && (n.Rest == "" || len(n.Children) > 0 && endsInColon(n.Text) && n.sentences == 1)
}

// Heading returns the cues of the nearest heading.
func (n *Note) Heading() cue.Set { return n.heading().Cues }

var noHeading = Heading{repeats: new(int)}

func (n *Note) heading() *Heading {
	if len(n.Headings) == 0 {
		return &noHeading
	}
	return n.Headings[len(n.Headings)-1]
}

// Lead returns the cues of what introduces the note: its parent, or else its heading.
func (n *Note) Lead() cue.Set {
	if n.Parent != nil {
		return n.Parent.Cues
	}
	return n.Heading()
}

// Recited reports whether the note is a program's turn in a chat, or the body of an assistant's answer: advice, not a record.
func (n *Note) Recited() bool { return n.Speaker == Program || n.Speaker == Assistant && !n.turn }

// Refers reports whether the note opens with a word such as "it", which points back.
func (n *Note) Refers() bool { return n.Label == "" && n.opening.Has(cue.Pronoun) }

func endsInColon(s string) bool {
	s = strings.TrimRight(s, "*_ ")
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}

// CutLabel splits "Label: text", "**Label** text" and "【Label】text".
func CutLabel(s string) (label, rest string) {
	const longest = 48
	body := strings.TrimLeftFunc(s, Ornament)
	for _, pair := range [][2]string{{"**", "**"}, {"【", "】"}, {"[", "] "}} {
		if inner, ok := strings.CutPrefix(body, pair[0]); ok {
			label, rest, ok = strings.Cut(inner, pair[1])
			bare := strings.TrimLeft(rest, " :：—–-")
			set := pair[0] != "**" || endsInColon(label) || bare != strings.TrimLeft(rest, " ") || rest == ""
			if ok && set && utf8.RuneCountInString(label) <= longest && !strings.Contains(label, "](") {
				return strings.TrimRight(label, ":： "), bare
			}
		}
	}
	for i, r := range body {
		if r == '：' || r == ':' && (i+1 == len(body) || body[i+1] == ' ' || body[i+1] == '*') {
			label = strings.Trim(body[:i], "*_ ")
			if strings.Count(label, " ") > 4 || width(label) > longest || width(label) > 24 && !strings.Contains(label, " ") {
				break
			}
			return label, strings.TrimLeft(body[i+utf8.RuneLen(r):], "* ")
		}
		if i > 3*longest || strings.ContainsRune(",，。、;\"“「", r) {
			break
		}
	}
	return "", s
}

// Ornament reports whether r is an emoji, part of one, or a space.
func Ornament(r rune) bool {
	return r == ' ' || r == 0xFE0F || r == 0x200D || r == 0x20E3 || r >= 0x2300 && r <= 0x2BFF || r >= 0x1F000 && r <= 0x1FAFF
}

// width is the number of columns that s takes up, roughly.
func width(s string) (columns int) {
	for _, r := range s {
		if columns++; r >= 0x3000 {
			columns++
		}
	}
	return columns
}
