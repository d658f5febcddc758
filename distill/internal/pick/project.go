package pick

import (
	"strings"

	"git-claw/distill/internal/cue"
)

// Named returns the one project that a text names, or "" if it names none or several.
func Named(s string, projects []string) (named string) {
	if len(projects) == 0 {
		return ""
	}
	spaced := strings.NewReplacer("-", " ", "_", " ")
	words := func(s string) string {
		var out strings.Builder
		for _, t := range cue.Scan(nil, s) {
			out.WriteString(" " + t.Text)
		}
		return out.String() + " "
	}
	s = strings.ToLower(spaced.Replace(s))
	for _, project := range projects {
		if name := strings.ToLower(spaced.Replace(project)); strings.Contains(s, name) && strings.Contains(words(s), words(name)) {
			if named != "" {
				return ""
			}
			named = project
		}
	}
	return named
}
