package text

import "strings"

// ReplaceHex passes each run of six or more lower-case hexadecimal digits, such as an ID, through change.
func ReplaceHex(s string, change func(word string) string) string {
	var out strings.Builder
	done, start := 0, 0
	for at := 0; at <= len(s); at++ {
		if at < len(s) && ('0' <= s[at] && s[at] <= '9' || 'a' <= s[at] && s[at] <= 'f') {
			continue
		}
		if at-start >= 6 {
			if word := change(s[start:at]); word != s[start:at] {
				out.WriteString(s[done:start] + word)
				done = at
			}
		}
		start = at + 1
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}
