package note

import (
	"strings"

	"git-claw/distill/internal/cue"
)

// A Feature is something that a note has or lacks: a class of cue in one of its zones, or a trait.
type Feature uint16

const zoneNames = "text label opening end timeless lead outer children previous section chat field"

const zones = 12

// Lasting and Passing are the classes that speak for and against keeping a statement.
func Lasting() cue.Set {
	return cue.Of(cue.Lesson, cue.Decision, cue.Preference, cue.Rule, cue.Remember, cue.Always, cue.Must, cue.Forbid, cue.Henceforth,
		cue.Habit, cue.Only, cue.Instead, cue.Condition, cue.Consequence, cue.Quirk, cue.Limit, cue.Place, cue.Personal, cue.Duty,
		cue.Wish, cue.Chosen, cue.Imperative, cue.Cause, cue.Fix)
}

// Passing holds the classes that tie a statement to its day.
func Passing() cue.Set {
	return cue.Of(cue.Past, cue.Done, cue.Now, cue.Future, cue.Hedge, cue.Question, cue.Banter, cue.None, cue.Status, cue.Today,
		cue.Yesterday, cue.Tomorrow, cue.Offer, cue.Waiting, cue.Unfinished)
}

// describe finds the note's label and cues.
func (s *splitter) describe(n *Note) {
	if n.Label, n.Rest = CutLabel(n.Text); n.Whole {
		n.Label, n.Rest = "", n.Text
	}
	n.Cues = s.scan(n.Text)
	n.LabelCues, n.timeless, n.opening, n.end, n.sentences = cue.Set{}, cue.Set{}, cue.Set{}, cue.Set{}, 0
	n.Words = make([]string, 0, len(s.tokens))
	restAt, passing := len(n.Text)-len(n.Rest), Passing()
	var sentence cue.Set
	size, said, opened := 0, 0, false
	for i, t := range s.tokens {
		if t.Start < restAt {
			n.LabelCues = n.LabelCues.Or(t.Cues)
			continue
		}
		sentence = sentence.Or(t.Cues)
		if !opened {
			n.opening, opened = n.opening.Or(t.Cues), t.Kind < cue.Symbol
		}
		if t.Kind < cue.Symbol {
			n.end = cue.Set{}
			if said++; t.Kind != cue.Character {
				size++
			}
			size++
		}
		if n.end = n.end.Or(t.Cues); t.Kind != cue.Value {
			n.Words = append(n.Words, t.Text)
		}
		if said > 0 && (t.Kind == cue.Stop || t.Text == ";" || t.Text == "；" || t.Text == "—" || i+1 == len(s.tokens)) {
			if said > 2 && sentence.And(passing).Len() == 0 {
				n.timeless = n.timeless.Or(sentence)
			}
			sentence, said = cue.Set{}, 0
			n.sentences++
		}
	}
	n.Size = size / 2
	if len(n.Headings) > 0 && !n.Whole {
		h := n.Headings[len(n.Headings)-1]
		h.notes++
		for class := range n.Cues.All() {
			h.having[class]++
		}
	}
}

// Features appends the note's features to buf.
func (n *Note) Features(buf []Feature) []Feature {
	var outer, children, previous, section, chat, field cue.Set
	label, lead := n.LabelCues, n.Lead()
	for i, h := range n.Headings {
		if n.Parent != nil || i+1 < len(n.Headings) {
			outer = outer.Or(h.Cues)
		}
	}
	for _, child := range n.Children {
		children = children.Or(child.Cues)
	}
	if n.Previous != nil {
		previous = n.Previous.Cues
	}
	if h := n.heading(); h.notes > 2 {
		for class, count := range h.having {
			if count > 1 && 2*int(count) >= h.notes {
				section.Add(cue.Class(class))
			}
		}
	}
	if n.isField() {
		field = n.Cues
	}
	switch n.Speaker {
	case User:
		chat, lead, outer, section = n.Cues, cue.Set{}, cue.Set{}, cue.Set{}
	case Assistant: // it heads any advice with "Important" or "Rules"
		label, lead, outer, section, field = cue.Set{}, cue.Set{}, cue.Set{}, cue.Set{}, cue.Set{}
	}
	for zone, cues := range [zones]cue.Set{n.Cues, label, n.opening, n.end, n.timeless, lead, outer, children, previous, section, chat, field} {
		for class := range cues.All() {
			if class < cue.Article {
				buf = append(buf, Feature(zone)*Feature(cue.Count)+Feature(class))
			}
		}
	}
	for i, t := range n.traits(label, lead) {
		if t.has {
			buf = append(buf, zones*Feature(cue.Count)+Feature(i))
		}
	}
	return buf
}

// FeatureNames returns the name of each feature, such as "label:lesson" or "is:unticked".
func FeatureNames() []string {
	var names []string
	for zone := range strings.FieldsSeq(zoneNames) {
		for _, class := range cue.Names() {
			names = append(names, zone+":"+class)
		}
	}
	for _, t := range new(Note).traits(cue.Set{}, cue.Set{}) {
		names = append(names, "is:"+t.name)
	}
	return names
}
