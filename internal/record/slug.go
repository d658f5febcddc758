package record

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode"

	"git-claw/internal/layout"
)

// Slug checks the name of a record. It returns it in lower case, since on most
// desktops two spellings would be one file.
func Slug(name string) (string, error) {
	if !layout.ValidName(name) {
		return "", fmt.Errorf("%q cannot name a record; use up to 64 letters, digits, dots, dashes and underscores", name)
	}
	return strings.ToLower(name), nil
}

// SlugOf derives a slug from a record's key fields. The words are for people,
// and the hash keeps feat/x apart from feat-x.
func (t Type) SlugOf(d Doc) string {
	var values []string
	for _, key := range t.Key {
		value := d.Get(key)
		switch key {
		case "id":
			value = strings.TrimPrefix(value, "#")
		case "kind":
			value = strings.Replace(strings.Join(words(value), "-"), "pull-request", "pr", 1)
		case "repo":
			value = strings.ToLower(value)
		}
		values = append(values, value)
	}
	name := ""
	for _, word := range words(strings.Join(values, " ")) {
		if len(name)+len(word) < 56 {
			name += word + "-"
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(values, "\x00")))
	return fmt.Sprintf("%s%x", name, sum[:4])
}

func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
