package pick

import (
	"strings"
	"time"

	"git-claw/distill/internal/cue"
)

// Dated replaces "yesterday", "today" and "tomorrow" in a text written on a day, given as YYYY-MM-DD.
// Quoted words stay, and so do those of a rule, which speaks of any day.
func Dated(s, date string) string {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return s
	}
	tokens, done := cue.Borrow(s)
	defer done()
	if cues := cue.In(tokens); !cues.Any(cue.Yesterday, cue.Today, cue.Tomorrow) || cues.Any(cue.Habit, cue.Always) && !cues.Any(cue.Past, cue.Done, cue.Decision, cue.Henceforth) {
		return s
	}
	var out strings.Builder
	at, seen, inQuotes := 0, 0, false
	for i := 0; i < len(tokens); i++ {
		for offset, class := range []cue.Class{cue.Yesterday, cue.Today, cue.Tomorrow} {
			if !tokens[i].Cues.Has(class) {
				continue
			}
			start := tokens[i].Start
			for tokens[i].Kind == cue.Character && i+1 < len(tokens) && tokens[i+1].Cues.Has(class) {
				i++
			}
			if inQuotes, seen = inQuotes != quoted(s[seen:start]), start; !inQuotes {
				out.WriteString(s[at:start] + day.AddDate(0, 0, offset-1).Format(time.DateOnly))
				at = tokens[i].End
			}
			break
		}
	}
	return out.String() + s[at:]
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
