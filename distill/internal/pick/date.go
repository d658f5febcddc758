package pick

import (
	"slices"
	"strings"
	"time"

	"git-claw/distill/internal/cue"
)

// Dated replaces words such as "yesterday" in a text written on a day, given as YYYY-MM-DD. Names and quoted words
// stay, and so do those of a rule, which speaks of any day. In doubt the word stays, with the day of writing beside it.
func Dated(s, date string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return s
	}
	days, anchor := []cue.Class{cue.TwoDaysAgo, cue.Yesterday, cue.Today, cue.Tomorrow, cue.InTwoDays}, anchoring(s, date)
	return rewrite(s, days, func(phrase string, class int, event bool) string {
		if !event && (days[class] == cue.Yesterday || days[class] == cue.Today) {
			return anchor(phrase)
		}
		return day.AddDate(0, 0, class-2).Format(time.DateOnly)
	})
}

// Anchored adds the day of writing to a phrase such as "last Friday", which has no one date that all would agree on.
func Anchored(s, date string) string {
	anchor := anchoring(s, date)
	return rewrite(s, []cue.Class{cue.Relative}, func(phrase string, _ int, _ bool) string { return anchor(phrase) })
}

// anchoring returns a function that adds the day of writing to one phrase of a text.
func anchoring(s, date string) func(phrase string) string {
	anchored := strings.Contains(s, " (as of ")
	return func(phrase string) string {
		if !anchored {
			phrase, anchored = phrase+" (as of "+date+")", true
		}
		return phrase
	}
}

// rewrite replaces each phrase of one of the classes that speaks of one day. It tells with whether that is the day of an event.
func rewrite(s string, classes []cue.Class, with func(phrase string, class int, event bool) string) string {
	tokens, done := cue.Borrow(s)
	defer done()
	wanted := cue.Of(classes...)
	var out strings.Builder
	at, seen, inQuotes := 0, 0, false
	for i := 0; i < len(tokens); i++ {
		cues := said(tokens[i])
		if cues.And(wanted).Len() == 0 {
			continue
		}
		class, first, start := slices.IndexFunc(classes, cues.Has), i, tokens[i].Start
		for i+1 < len(tokens) && said(tokens[i+1]).Has(classes[class]) {
			i++
		}
		named := cues.Has(cue.Name) || first > 0 && tokens[first-1].Cues.Has(cue.Article) && classes[class] == cue.Relative
		if inQuotes, seen = inQuotes != quoted(s[seen:start]), start; !inQuotes && !named && !anyDay(tokens, first) {
			from, to := around(tokens, first, cue.Stop)
			event := first == 0 || tokens[first-1].Kind >= cue.Symbol ||
				cue.In(tokens[from:to]).Any(cue.Past, cue.Done, cue.Decision, cue.Lesson, cue.Said, cue.Future, cue.Deadline, cue.Henceforth, cue.Errand)
			out.WriteString(s[at:start] + with(s[start:tokens[i].End], class, event))
			at = tokens[i].End
		}
	}
	return out.String() + s[at:]
}

// said returns a token's cues, with the day in a phrase such as "from today" or "by tomorrow".
func said(t cue.Token) cue.Set {
	if t.Cues.Any(cue.Henceforth, cue.Deadline) {
		return t.Cues.Or(t.Hidden)
	}
	return t.Cues
}

// around returns the bounds of the sentence or clause that has the token at i.
func around(tokens []cue.Token, i int, end cue.Kind) (from, to int) {
	const reach = 60
	for from = i; from > max(0, i-reach) && tokens[from-1].Kind < end; {
		from--
	}
	for to = i; to < min(len(tokens), i+reach) && tokens[to].Kind < end; {
		to++
	}
	return from, to
}

// anyDay reports whether the token at i is part of a rule, and does not say when the rule was made or starts.
func anyDay(tokens []cue.Token, i int) bool {
	rule := func(from, to int) bool { return cue.In(tokens[from:to]).Any(cue.Habit, cue.Always) }
	sentence, end := around(tokens, i, cue.Stop)
	if tokens[i].Cues.Has(cue.Henceforth) || !rule(sentence, end) {
		return false
	}
	clause, end := around(tokens, i, cue.Pause)
	if rule(sentence, i) {
		return rule(clause, i) || !cue.In(tokens[clause:end]).Any(cue.Past, cue.Done, cue.Decision)
	}
	return rule(clause, end) && !cue.In(tokens[clause:end]).Any(cue.Past, cue.Done, cue.Decision, cue.Lesson, cue.Said)
}

// quoted reports whether a text ends inside quotation marks.
func quoted(s string) bool {
	marks := 0
	for _, r := range s {
		if strings.ContainsRune(`"“”„«»「」《》`, r) {
			marks++
		}
	}
	return marks%2 == 1
}
