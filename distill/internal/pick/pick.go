// Package pick chooses the notes of a log that are worth keeping or are open
// tasks, and words each so that it makes sense alone.
package pick

import (
	"slices"
	"strings"

	"git-claw/distill/internal/cue"
	"git-claw/distill/internal/model"
	"git-claw/distill/internal/note"
)

// A Statement is one or more notes, worded to stand alone.
type Statement struct {
	Note          *note.Note // the first of them
	Line, EndLine int
	Text          string
	Core          string // the text without the subject that its place gave it
	Kind, Reason  string
	Chance        float64
}

// Picks is what one log holds.
type Picks struct {
	Keep []Statement
	// Updates are worth keeping only if they give a known fact another value.
	Updates []Statement
	// Ticks are what it reports as done. Both keep their note's text, for Title to word if they are needed.
	Tasks, Ticks []Statement
}

// A Picker picks the notes that its model gives at least these chances.
type Picker struct {
	Model      *model.Model
	Keep, Task float64
	Updates    bool // look for them too
}

// Default returns the picker that is built in.
func Default() Picker { return Picker{Model: model.Default(), Keep: 0.57, Task: 0.25} }

// talk comes off the log-odds of an assistant's turn. The labelled chats are short, so far more of them lasts than of a real one.
const talk = 2

// Pick goes through the notes of one log. It passes over those logged with a lasting kind, which need no judging.
func (p Picker) Pick(notes []*note.Note) (picks Picks) {
	var features []note.Feature
	kept := map[*note.Note]model.Scores{}
	tasksEnd := 0
	for _, n := range notes {
		if !Eligible(n) || slices.Contains(model.Kinds(), n.Entry.Stamp.Kind) {
			continue
		}
		features = n.Features(features[:0])
		scores := p.Model.Score(n, features)
		if n.Speaker == note.Assistant {
			scores[model.Keep] -= talk
			scores[model.Loop] -= talk
		}
		keep, task := model.Chance(float64(scores[model.Keep])), model.Chance(float64(scores[model.Loop]))
		switch {
		case Assigned(n), task >= p.Task && task >= keep && mayBeOpen(n):
			if n.Line > tasksEnd || Assigned(n) {
				picks.Tasks = append(picks.Tasks, Statement{Note: n, Line: n.Line, EndLine: n.EndLine, Text: n.Text, Chance: task})
				tasksEnd = max(tasksEnd, n.LastLine())
			}
			continue
		case keep >= p.Keep:
			kept[n] = scores
		case p.Updates && mayUpdate(n):
			s := Statement{Note: n, Line: n.Line, EndLine: n.EndLine, Core: plain(bare(n)), Kind: kindOf(scores), Reason: "It speaks of a known fact.", Chance: 0.7}
			s.Text = withSubject(n, s.Core)
			picks.Updates = append(picks.Updates, s)
		}
		if reportsDone(n) {
			picks.Ticks = append(picks.Ticks, Statement{Note: n, Line: n.Line, EndLine: n.EndLine, Text: n.Text})
		}
	}
	end := 0
	for _, n := range notes {
		if scores, ok := kept[n]; ok && n.Line > end {
			s := statement(n, scores, kept, end)
			picks.Keep, end = append(picks.Keep, s), s.EndLine
		}
	}
	return picks
}

// Eligible reports whether a note says enough to be judged at all.
func Eligible(n *note.Note) bool {
	return n.Text != "" && !n.Recited() && (n.Box != note.NoBox || Assigned(n) || !n.Leads() && (n.Size > 1 || n.Size > 0 && n.Label != ""))
}

// Assigned reports whether a note is a task beyond doubt: it has an empty box, or was logged as one.
func Assigned(n *note.Note) bool {
	return n.Box == note.Unticked || n.Box == note.NoBox && slices.Contains([]string{"todo", "task", "loop"}, n.Entry.Stamp.Kind)
}

// mayBeOpen is false for what is marked as done, and for a count such as "Pending jobs: 2".
func mayBeOpen(n *note.Note) bool {
	count, _, _ := strings.Cut(n.Rest, " (")
	return n.Box == note.NoBox && n.Entry.Stamp.Kind != "done" &&
		(n.Label == "" || strings.Trim(count, "0123456789.") != "" && (!n.LabelCues.Has(cue.Tick) || topical(n.Label, cue.Of(cue.Tick))))
}

func reportsDone(n *note.Note) bool {
	const longest = 30
	if n.Box == note.Ticked || n.Entry.Stamp.Kind == "done" {
		return true
	}
	doubt := n.Cues.Any(cue.Negation, cue.Unfinished, cue.Waiting, cue.Owed, cue.Question, cue.Future, cue.Condition, cue.Hedge, cue.Debug,
		cue.Said, cue.Request, cue.Todo, cue.Must, cue.Wish, cue.Decision, cue.Chosen, cue.Tomorrow, cue.Deadline)
	return !doubt && n.Size <= longest && (n.Cues.Any(cue.Tick, cue.Done) || n.Lead().Has(cue.Tick))
}

// statement words a kept note together with those that belong to it, none of which ends by line after.
func statement(n *note.Note, scores model.Scores, kept map[*note.Note]model.Scores, after int) Statement {
	parts := story(n, after)
	s := Statement{Note: parts[0], Line: parts[0].Line, EndLine: parts[len(parts)-1].EndLine}
	best := n
	for _, part := range parts {
		if other, ok := kept[part]; ok && other[model.Keep] > scores[model.Keep] {
			best, scores = part, other
		}
	}
	var body string
	switch {
	case len(parts) > 1:
		body, s.EndLine = note.Join(parts), parts[len(parts)-1].LastLine()
	case len(n.Children) > 0 && n.LastLine()-n.Line < Longest && Length(note.Join(parts)) <= Longest:
		body, s.EndLine = note.Append(bare(n), note.Join(n.Children)), n.LastLine()
	default:
		body = bare(n)
	}
	s.Kind = kindOf(scores)
	s.Core = shorten(plain(body))
	s.Text, s.Reason = withSubject(s.Note, s.Core), reason(best)
	s.Chance = model.Chance(float64(scores[model.Keep]))
	return s
}

func kindOf(scores model.Scores) string {
	kinds := scores[model.FirstKind:]
	return model.Kinds()[slices.Index(kinds, slices.Max(kinds))]
}

// mayUpdate reports whether a note announces a change, or plainly states a value.
func mayUpdate(n *note.Note) bool {
	const longest = 20
	if n.Size > longest || n.Speaker == note.Assistant || n.Cues.Any(cue.Hedge, cue.Question, cue.Now, cue.Today, cue.Tomorrow, cue.Future, cue.Condition, cue.Debug) {
		return false
	}
	valued := n.Cues.Any(cue.Number, cue.Clock, cue.Calendar, cue.Version, cue.Address, cue.Rooted, cue.Money)
	return n.Cues.Has(cue.Change) || valued && n.Size > 2 && n.Cues.And(note.Passing()).Len() == 0
}

// story returns n with its neighbours, if they are labelled as the symptom, cause and fix of one problem.
func story(n *note.Note, after int) []*note.Note {
	stage := func(m *note.Note) int {
		if m == nil || m.Line <= after || m.Box != note.NoBox {
			return -1
		}
		for i, c := range []cue.Class{cue.Fix, cue.Cause, cue.Symptom} {
			if m.LabelCues.Has(c) {
				return 2 - i
			}
		}
		return -1
	}
	parts := []*note.Note{n}
	if stage(n) < 0 {
		return parts
	}
	for m := n; stage(m.Previous) >= 0 && stage(m.Previous) < stage(m); m = m.Previous {
		parts = slices.Insert(parts, 0, m.Previous)
	}
	for m := n; stage(m.Next) > stage(m); m = m.Next {
		parts = append(parts, m.Next)
	}
	return parts
}

// reason names the two plainest signs that a note lasts.
func reason(n *note.Note) string {
	marked, said := n.LabelCues.Or(n.Lead()), n.Cues
	var signs []string
	for _, sign := range []struct {
		has  bool
		name string
	}{
		{marked.Has(cue.Lesson) && !marked.Has(cue.Preference), "is marked as a lesson"},
		{marked.Has(cue.Decision), "is marked as a decision"},
		{marked.Any(cue.Rule, cue.Remember) && !marked.Any(cue.Lesson, cue.Decision), "is marked as something to remember"},
		{n.Steps, "lists steps to repeat"},
		{said.Has(cue.Henceforth), "says how things are from now on"},
		{said.Or(marked).Any(cue.Preference, cue.Wish), "says what someone wants"},
		{said.Any(cue.Decision, cue.Chosen), "records a choice"},
		{said.Any(cue.Always, cue.Forbid, cue.Must), "states a rule"},
		{said.Any(cue.Cause, cue.Fix), "gives a cause or a remedy"},
		{said.Any(cue.Quirk, cue.Limit), "names a quirk or a limit"},
		{said.Any(cue.Personal, cue.Duty), "describes a person or a responsibility"},
		{said.Has(cue.Habit), "describes something that recurs"},
		{said.Or(marked).Any(cue.Place, cue.Setup), "describes the set-up"},
	} {
		if sign.has && len(signs) < 2 {
			signs = append(signs, sign.name)
		}
	}
	if signs == nil {
		return "It reads as a standing fact, not as an event."
	}
	return "It " + strings.Join(signs, " and ") + "."
}
