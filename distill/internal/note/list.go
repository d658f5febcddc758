package note

import (
	"slices"
	"strconv"
	"strings"

	"git-claw/distill/internal/cue"
)

const longestList = 12

// joinLists makes one note of each list whose items mean nothing apart: the
// steps of a procedure, or the cases that a rule names.
func (s *splitter) joinLists() []*Note {
	next := make(map[*Note]*Note, len(s.notes))
	for _, n := range s.notes {
		if p := n.Previous; p != nil && p.item && n.item && p.ordered == n.ordered {
			next[p] = n
		}
	}
	notes, end := s.notes[:0], 0
	for _, n := range s.notes {
		if n.Line <= end {
			continue
		}
		if n.item && next[n.Previous] != n {
			list := []*Note{n}
			for m := next[n]; m != nil; m = next[m] {
				list = append(list, m)
			}
			if steps := areSteps(list); steps || areCases(list) {
				s.join(list, steps)
				end = n.EndLine
			}
		}
		notes = append(notes, n)
	}
	return notes
}

// joinable reports whether a list is short and holds no tasks.
func joinable(list []*Note) bool {
	return len(list) > 1 && len(list) <= longestList && !list[0].Lead().Has(cue.Todo) && list[0].Entry.Stamp.Time == "" &&
		!slices.ContainsFunc(list, func(n *Note) bool { return n.Box != NoBox })
}

func count(list []*Note, is func(*Note) bool) (total int) {
	for _, n := range list {
		if is(n) {
			total++
		}
	}
	return total
}

func areSteps(list []*Note) bool {
	lead := list[0].Lead()
	if !joinable(list) || 2*count(list, func(n *Note) bool { return n.Cues.Any(cue.Done, cue.Tick) }) > len(list) {
		return false
	}
	if lead.Has(cue.Procedure) {
		return list[0].ordered || list[0].Parent != nil
	}
	orders := count(list, func(n *Note) bool {
		return n.Cues.Any(cue.Imperative, cue.Errand, cue.Code, cue.Sequence) && n.Label == ""
	})
	return list[0].ordered && 2*orders > len(list) && !lead.Any(cue.Lesson, cue.Decision, cue.Rule, cue.Preference, cue.Tomorrow)
}

func areCases(list []*Note) bool {
	const fragment = 8
	lead := list[0].Lead()
	ruling := lead.Any(cue.Always, cue.Forbid, cue.Only, cue.Negation, cue.Must) || list[0].Parent != nil && lead.Any(cue.Preference, cue.Rule)
	return ruling && joinable(list) && count(list, func(n *Note) bool { return n.Size > fragment }) == 0
}

// join turns the first note of a list into all of it.
func (s *splitter) join(list []*Note, steps bool) {
	n := list[0]
	n.Text, n.EndLine = Join(list), list[len(list)-1].LastLine()
	n.Whole, n.Steps, n.Children = true, steps, nil
	if n.Next = list[len(list)-1].Next; n.Next != nil {
		n.Next.Previous = n
	}
	if p := n.Parent; p != nil {
		at := slices.Index(p.Children, n)
		p.Children = slices.Delete(p.Children, at+1, at+len(list))
	}
	s.describe(n)
}

// LastLine returns the last line of the note and its children.
func (n *Note) LastLine() int {
	if len(n.Children) == 0 {
		return n.EndLine
	}
	return n.Children[len(n.Children)-1].LastLine()
}

// Join puts notes and their children on one line.
func Join(notes []*Note) string {
	var text strings.Builder
	for i, n := range notes {
		item := Append(n.Text, Join(n.Children))
		if n.ordered && len(notes) > 1 && len(notes) <= longestList {
			item = "(" + strconv.Itoa(i+1) + ") " + item
		}
		text.WriteString(separator(text.String(), item) + item)
	}
	return text.String()
}

// Append joins two statements with what punctuation they lack.
func Append(a, b string) string { return a + separator(a, b) + b }

func separator(a, b string) string {
	bare := strings.TrimRight(a, "*_ ")
	switch {
	case a == "" || b == "":
		return ""
	case strings.HasSuffix(bare, "。"), strings.HasSuffix(bare, "："), strings.HasSuffix(bare, "；"):
		return ""
	case strings.TrimRight(bare, ".:;!?,") != bare:
		return " "
	}
	return "; "
}
