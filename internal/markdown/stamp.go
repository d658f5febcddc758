package markdown

import (
	"strings"

	"git-claw/internal/layout"
)

// A Stamp is what `git claw log` puts before an entry's text:
//
//	"- 14:32 [qa, lesson, project:shop, untrusted] text"
//
// It comes first, so that no text can forge or hide it.
type Stamp struct {
	Time      string // HH:MM; empty when the entry has no stamp
	Role      string
	Kind      string
	Project   string
	Untrusted bool
}

// Entry returns the log entry that holds s, without a final line end.
func (s Stamp) Entry(text string) string {
	tags := []string{s.Role}
	if s.Kind != "" {
		tags = append(tags, s.Kind)
	}
	if s.Project != "" {
		tags = append(tags, "project:"+s.Project)
	}
	if s.Untrusted {
		tags = append(tags, "untrusted")
	}
	return Bullet(s.Time + " [" + strings.Join(tags, ", ") + "] " + text)
}

// cutStamp splits the text of an entry into its stamp and the rest.
func cutStamp(s string) (stamp Stamp, rest string, ok bool) {
	const open = len("- 14:32 [")
	if len(s) < open || s[:2] != "- " || s[4] != ':' || s[7:open] != " [" || strings.Trim(s[2:7], "0123456789") != ":" {
		return Stamp{}, s, false
	}
	tags, rest, ok := strings.Cut(s[open:], "] ")
	if !ok {
		return Stamp{}, s, false
	}
	stamp.Time = s[2:7]
	for tag := range strings.SplitSeq(tags, ", ") {
		name, isProject := strings.CutPrefix(tag, "project:")
		switch {
		case !layout.ValidName(name) || stamp.Role == "" && strings.EqualFold(name, "x"):
			return Stamp{}, s, false
		case isProject:
			stamp.Project = name
		case stamp.Role == "":
			stamp.Role = name
		case name == "untrusted":
			stamp.Untrusted = true
		default:
			stamp.Kind = name
		}
	}
	return stamp, rest, true
}
