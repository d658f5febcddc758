package note

import (
	"slices"
	"strings"

	"git-claw/distill/internal/cue"
)

// A trait is a feature of a note's shape or place, or of several cues together.
type trait struct {
	name string
	has  bool
}

// isField reports whether the note is a name and a short value, as in "Port: 5433".
func (n *Note) isField() bool { return n.Label != "" && n.Size <= 10 }

// traits takes the cues of the note's label and lead, as far as they count.
func (n *Note) traits(label, lead cue.Set) [79]trait {
	lasting, passing := n.Cues.And(Lasting()).Len(), n.Cues.And(Passing()).Len()
	timeless, h, over := n.timeless.And(Lasting()).Len(), n.heading(), label.Or(lead)
	marked := over.Any(cue.Lesson, cue.Decision, cue.Preference, cue.Rule, cue.Henceforth) || label.Any(cue.Forbid, cue.Always)
	stressed := over.Has(cue.Remember) && !over.Any(cue.Report, cue.Reading, cue.Metric, cue.Musing)
	locates := n.Cues.Any(cue.Rooted, cue.Address, cue.Serial)
	names := locates || n.Cues.Any(cue.Path, cue.Identifier, cue.Code) && !n.Cues.Has(cue.Source)
	setup := over.Or(n.Cues).Any(cue.Setup, cue.Place)
	alien := cue.Of(cue.Built, cue.Draft, cue.Musing, cue.Option, cue.Reading, cue.Market)
	foreign := n.Speaker == Nobody && lead.Or(n.Heading()).And(alien).Len() > 0
	within := slices.ContainsFunc(n.Headings, func(h *Heading) bool { return h.Level > 1 && h.Cues.And(alien).Len() > 0 })
	todo := over.Has(cue.Todo) || n.Parent != nil && n.Parent.Leads() && n.Speaker == Nobody && n.Heading().Has(cue.Todo)
	open := n.Box != Ticked && !n.opening.Any(cue.Tick, cue.None, cue.Done) && !n.end.Has(cue.Tick) && !n.Cues.Has(cue.None)
	sure := n.Speaker != Assistant && !foreign && !n.Cues.Any(cue.Hedge, cue.Question, cue.None, cue.Today, cue.Tomorrow, cue.Now)
	declares := sure && !marked && n.Size <= 16 && (n.Cues.Any(cue.Lesson, cue.Decision, cue.Preference, cue.Henceforth, cue.Chosen) ||
		n.Cues.Has(cue.Wish) && n.Cues.Has(cue.Negation) && n.Speaker == Nobody || n.opening.Has(cue.Procedure) && n.Cues.Has(cue.Imperative))
	orders := sure && n.opening.Any(cue.Always, cue.Forbid, cue.Only) && passing == 0
	alone := n.Speaker == Nobody && n.Parent == nil && h.Level < 2 // nothing above it tells what it is
	// What is said of a person holds under any heading.
	describes := sure && !marked && n.Speaker == Nobody && n.Label == "" && n.Cues.Any(cue.Personal, cue.Preference, cue.Duty) && !n.Cues.Any(cue.Number, cue.Clock)
	states := (alone || describes) && n.Size <= 12 && !n.Cues.Any(cue.Reading, cue.Metric) && passing == 0 && (lasting > 0 || n.Cues.Any(cue.Present, cue.Means) || n.Cues.Has(cue.Copula) && (setup || names))
	brief := sure && !alone && !marked && n.Speaker == Nobody && passing == 0 && n.Size <= 12 && !n.Cues.Any(cue.Metric, cue.Built) && !h.Cues.Has(cue.Routine)
	taught := !foreign && n.Speaker != Assistant && n.Cues.Has(cue.Cause) && n.Cues.Has(cue.Fix) && n.timeless.Any(cue.Always, cue.Must, cue.Forbid, cue.Imperative)
	prose := !marked && !declares && !orders && !states && !n.isField() // only there does length tell anything
	return [...]trait{
		{"any", true},
		{"item", n.item}, {"ordered", n.ordered}, {"quoted", n.quoted}, {"nested", n.Parent != nil && n.Parent.item},
		{"parent", len(n.Children) > 0}, {"steps", n.Steps}, {"cases", n.Whole && !n.Steps},
		{"labelled", n.Label != ""}, {"bold", strings.Contains(n.Rest, "**")}, {"refers", n.Refers()},
		{"unticked", n.Box == Unticked}, {"ticked", n.Box == Ticked},
		{"user", n.Speaker == User}, {"pasted", n.Speaker == User && (n.item || n.quoted || n.Size > 60)},
		{"assistant", n.Speaker == Assistant},
		{"size>2", n.Size > 2}, {"size>4", prose && n.Size > 4}, {"size>7", prose && n.Size > 7}, {"size>11", prose && n.Size > 11},
		{"size>17", prose && n.Size > 17}, {"size>45", n.Size > 45}, {"sentences>1", n.sentences > 1},
		{"lasting>0", lasting > 0}, {"lasting>1", lasting > 1}, {"lasting>2", lasting > 2}, {"lasting>3", lasting > 3},
		{"timeless>0", timeless > 0}, {"timeless>1", timeless > 1}, {"timeless>2", timeless > 2},
		{"passing>0", passing > 0}, {"passing>1", passing > 1}, {"passing>2", passing > 2},
		{"sparse", n.Size > 12*(lasting+1)},
		{"marked", marked}, {"marked-statement", marked && n.Size > 5}, {"marked-timeless", marked && passing == 0},
		{"marked-short", marked && n.Size < 3}, {"stressed", stressed && passing == 0},
		{"field", n.isField() && !marked}, {"field-locates", n.isField() && names}, {"field-setup", n.isField() && label.Any(cue.Setup, cue.Attribute) && passing == 0},
		{"locates", locates}, {"names", names && passing == 0}, {"setup-locates", locates && setup}, {"setup-names", names && setup},
		{"setup-timeless", lead.Has(cue.Setup) && passing == 0 && !n.Cues.Has(cue.Metric)},
		{"profile-timeless", lead.Any(cue.Profile, cue.Attribute) && passing == 0},
		{"personal-timeless", n.timeless.Any(cue.Personal, cue.Preference) || n.Cues.Has(cue.Personal) && passing == 0},
		{"schedule", n.Cues.Any(cue.Habit, cue.Calendar) && n.Cues.Has(cue.Clock) && passing == 0},
		{"order", orders}, {"declares", declares},
		{"brief-place", brief && n.Cues.Has(cue.Place) && (setup && n.Cues.Has(cue.Setup) || names || n.Cues.Has(cue.Number))},
		{"brief-rule", brief && n.Cues.Any(cue.Always, cue.Limit, cue.Quirk, cue.Habit, cue.Must, cue.Only)},
		{"brief-always", brief && n.Cues.Any(cue.Always, cue.Forbid, cue.Quirk, cue.Limit)},
		{"decided", declares && n.Cues.Any(cue.Decision, cue.Preference) && n.Size > 2},
		{"decided-before", declares && n.Cues.Has(cue.Decision) && n.Cues.Any(cue.Done, cue.Past, cue.Yesterday)},
		{"alone", alone}, {"cause-fix-rule", taught},
		{"story-rule", !foreign && n.Speaker != Assistant && n.Cues.Any(cue.Cause, cue.Fix) && n.Cues.Any(cue.Past, cue.Done) && n.timeless.Any(cue.Always, cue.Must, cue.Forbid, cue.Imperative)}, {"alone-states", states}, {"alone-sure", alone && (marked || declares || orders)},
		{"story", n.Cues.Any(cue.Cause, cue.Quirk) && n.Cues.Any(cue.Fix, cue.Must, cue.Imperative, cue.Consequence)},
		{"marked-routine", marked && (h.Cues.Has(cue.Routine) || *h.repeats > 2)},
		{"marked-event", marked && n.Label == "" && n.opening.Has(cue.Done) && lasting == 0},
		{"foreign-outer", within && !foreign}, {"foreign-quote", foreign && n.quoted},
		{"foreign", foreign}, {"foreign-long", foreign && n.Size > 11},
		{"todo", todo}, {"todo-open", todo && open}, {"todo-item", todo && open && (n.item || label.Has(cue.Todo))},
		{"todo-outer", !todo && open && n.item && n.Parent == nil && len(n.Headings) > 1 && n.Speaker == Nobody && n.Headings[len(n.Headings)-2].Cues.Has(cue.Todo)},
		{"owing", n.Cues.And(cue.Of(cue.Waiting, cue.Owed, cue.Unfinished, cue.Deadline)).Len() > 1},
		{"heading-repeats", *h.repeats > 2}, {"section-long", h.notes > 8}, {"section-short", h.notes < 3},
		{"lead-statement", n.Parent != nil && !n.Parent.Leads()}, {"paragraph", !n.item && n.Speaker == Nobody},
	}
}
