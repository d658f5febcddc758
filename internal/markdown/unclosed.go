package markdown

import "strings"

// Unclosed returns the line that ends a fence or comment which a text leaves
// open, or "". Whatever is appended to such a text would be inside it.
func Unclosed(source string) string {
	closer := ""
	for line := range strings.Lines(source) {
		rest := strings.TrimLeft(line, " ")
		switch {
		case closer == "-->":
			if strings.Contains(line, closer) {
				closer = ""
			}
		case closer != "":
			if len(line)-len(rest) < 4 && strings.HasPrefix(rest, closer) && strings.TrimSpace(strings.TrimLeft(rest, closer[:1])) == "" {
				closer = ""
			}
		// An indented one is in a list item, which the next item ends.
		case strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->"):
			closer = "-->"
		case strings.HasPrefix(line, "~~~"), strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`"):
			closer = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		}
	}
	return closer
}
