package policy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"git-claw/internal/text"
)

// New returns the text of a new workspace's policy.
func New(timezone, logs string, waiting []Waiting) string {
	zone := "# timezone: Europe/Berlin"
	if timezone != "" {
		zone = "timezone: " + timezone
	}
	source := fmt.Sprintf(`# The rules of this workspace. Only the owner changes them: edit, then run `+"`git claw save --accept`"+`.
version: %d
%s
logs: %s
`, Version, zone, logs)
	if len(waiting) > 0 {
		source += "# Files that could not be committed at adoption, and may join the baseline later.\nwaiting:\n"
	}
	for _, w := range waiting {
		source += fmt.Sprintf("  - {path: %q, from: %q, masked: %q}\n", w.Path, w.From, w.Masked)
	}
	return source
}

// SetList returns the policy's text with one list replaced, and all else as it was.
func SetList(source, key string, values []string) string {
	var block []string
	if len(values) > 0 {
		block = []string{key + ":"}
	}
	for _, v := range values {
		block = append(block, "  - "+strconv.Quote(v))
	}
	lines := text.Lines(source)
	from := slices.IndexFunc(lines, starts(key))
	if from < 0 {
		return text.Join(append(lines, block...))
	}
	to := from + 1
	for n := to; n < len(lines); n++ {
		if text.Blank(lines[n]) || lines[n][0] == '#' {
			continue
		}
		if !strings.ContainsRune(" -]", rune(lines[n][0])) {
			break
		}
		to = n + 1
	}
	return text.Join(slices.Replace(lines, from, to, block...))
}

func starts(key string) func(line string) bool {
	return func(line string) bool { return strings.HasPrefix(line, key+":") }
}

func lineOf(source, key string) int {
	return max(0, slices.IndexFunc(text.Lines(source), starts(key))) + 1
}
