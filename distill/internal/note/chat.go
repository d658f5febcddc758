package note

import (
	"strings"

	"git-claw/distill/internal/cue"
)

// cutSpeaker drops "user:" or "assistant:", and the envelope that a chat channel puts after it.
func (s *splitter) cutSpeaker(text string, item bool) (rest string, turn bool) {
	label, rest := CutLabel(text)
	if !s.chat || item || label == "" || len(label) > 24 || strings.Contains(label, " ") {
		return text, false
	}
	s.scan(label)
	all := func(c cue.Class) bool {
		return len(s.tokens) > 0 && s.tokens[0].Cues.Has(c) && s.tokens[len(s.tokens)-1].Cues.Has(c)
	}
	switch {
	case all(cue.User):
		s.speaker = User
	case all(cue.Assistant):
		s.speaker = Assistant
	default:
		return text, false
	}
	if s.spoke[s.speaker] = true; s.speaker == User && (strings.HasPrefix(rest, "[cron:") || s.scan(rest).Has(cue.Prompt)) {
		s.speaker = Program
	}
	if _, message, ok := strings.Cut(rest, "] "); ok && rest[0] == '[' {
		rest = message
		if name, said := CutLabel(rest); name != "" && s.speaker == User && !s.scan(name).Any(cue.Remember, cue.Rule, cue.Decision) {
			rest = said
		}
	}
	return rest, true
}
