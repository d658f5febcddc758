package note

import (
	"strings"

	"git-claw/distill/internal/cue"
)

// A Feature is something that a note has or lacks: a class of cue in one of its zones, or a trait.
type Feature uint16

const zoneNames = "text label opening end timeless lead outer children previous chat"

const zones = 10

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
		if h.notes++; n.Cues.Any(cue.Status, cue.Metric, cue.None, cue.Done, cue.Tick) {
			h.passing++
		}
	}
}

// A trait is a feature of a note's shape or place.
type trait struct {
	name string
	has  bool
}

func (n *Note) traits() [46]trait {
	lasting, passing := n.Cues.And(Lasting()).Len(), n.Cues.And(Passing()).Len()
	timeless := n.timeless.And(Lasting()).Len()
	h := &Heading{repeats: new(int)}
	if len(n.Headings) > 0 {
		h = n.Headings[len(n.Headings)-1]
	}
	markers := cue.Of(cue.Lesson, cue.Decision, cue.Preference, cue.Rule, cue.Procedure, cue.Henceforth, cue.Forbid, cue.Always)
	marked := n.LabelCues.Or(n.Lead()).And(markers).Len() > 0
	locates := n.Cues.Any(cue.Path, cue.Address, cue.Identifier, cue.Code)
	todo := n.LabelCues.Or(n.Lead()).Has(cue.Todo)
	return [...]trait{
		{"any", true},
		{"item", n.item}, {"ordered", n.ordered}, {"quoted", n.quoted}, {"nested", n.Parent != nil && n.Parent.item},
		{"parent", len(n.Children) > 0}, {"steps", n.Steps}, {"cases", n.Whole && !n.Steps},
		{"labelled", n.Label != ""}, {"bold", strings.Contains(n.Rest, "**")},
		{"unticked", n.Box == Unticked}, {"ticked", n.Box == Ticked},
		{"user", n.Speaker == User}, {"assistant", n.Speaker == Assistant}, {"assistant-list", n.Speaker == Assistant && n.item},
		{"size>2", n.Size > 2}, {"size>4", n.Size > 4}, {"size>7", n.Size > 7}, {"size>11", n.Size > 11},
		{"size>17", n.Size > 17}, {"size>45", n.Size > 45}, {"sentences>1", n.sentences > 1},
		{"lasting>0", lasting > 0}, {"lasting>1", lasting > 1}, {"lasting>2", lasting > 2}, {"lasting>3", lasting > 3},
		{"timeless>0", timeless > 0}, {"timeless>1", timeless > 1}, {"timeless>2", timeless > 2},
		{"passing>0", passing > 0}, {"passing>1", passing > 1}, {"passing>2", passing > 2},
		{"sparse", n.Size > 12*(lasting+1)},
		{"marked", marked}, {"marked-statement", marked && n.Size > 5}, {"marked-timeless", marked && passing == 0},
		{"locates", locates && passing == 0}, {"setup-locates", locates && n.LabelCues.Or(n.Lead()).Or(n.Cues).Any(cue.Setup, cue.Place)},
		{"story", n.Cues.Any(cue.Cause, cue.Quirk) && n.Cues.Any(cue.Fix, cue.Must, cue.Imperative, cue.Consequence)},
		{"todo", todo}, {"todo-open", todo && n.Box != Ticked && !n.Cues.Any(cue.Tick, cue.None, cue.Done)},
		{"heading-repeats", *h.repeats > 2}, {"section-passing", h.notes > 2 && 2*h.passing >= h.notes}, {"section-long", h.notes > 8},
		{"section-short", h.notes < 3},
		{"lead-statement", n.Parent != nil && !n.Parent.Leads()},
	}
}

// Features appends the note's features to buf.
func (n *Note) Features(buf []Feature) []Feature {
	var outer, children, previous, chat cue.Set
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
	if n.Speaker == User {
		chat = n.Cues
	}
	for zone, cues := range [zones]cue.Set{n.Cues, n.LabelCues, n.opening, n.end, n.timeless, n.Lead(), outer, children, previous, chat} {
		for class := range cues.All() {
			buf = append(buf, Feature(zone)*Feature(cue.Count)+Feature(class))
		}
	}
	for i, t := range n.traits() {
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
	for _, t := range new(Note).traits() {
		names = append(names, "is:"+t.name)
	}
	return names
}
