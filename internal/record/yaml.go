package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"git-claw/internal/text"
)

// A block is one key of the front matter with its lines or, without a key, a
// comment or a blank line.
type block struct {
	key     string
	values  []string
	comment string // at the end of its line
	lines   []string
}

func isFiller(line string) bool { return text.Blank(line) || line[0] == '#' }

// split cuts front matter before each line that starts a key, and around the
// comments and blank lines between keys.
func split(lines []string) [][]string {
	var parts [][]string
	for start := 0; start < len(lines); {
		end := start + 1
		for next := end; next < len(lines) && !isFiller(lines[start]); next++ {
			if isFiller(lines[next]) {
				continue
			}
			if !strings.ContainsRune(" \t-]}", rune(lines[next][0])) {
				break
			}
			end = next + 1
		}
		parts, start = append(parts, lines[start:end]), end
	}
	return parts
}

func readBlock(lines []string) (block, error) {
	if isFiller(lines[0]) {
		return block{lines: lines}, nil
	}
	key, rest, found := strings.Cut(lines[0], ": ")
	oneLine := found && len(lines) == 1 && isKey(key)
	// Listing thousands of records would spend most of its time in the YAML library.
	if value, ok := unquote(rest); oneLine && ok {
		return block{key: strings.ToLower(key), values: []string{value}, lines: lines}, nil
	}
	var doc yaml.Node
	err := yaml.Unmarshal([]byte(text.Join(lines)), &doc)
	if rest = strings.TrimSpace(rest); err != nil && oneLine && strings.IndexAny(rest, `"'[{`) != 0 {
		// People write "description: Use when: ..." and mean the words.
		return block{key: strings.ToLower(key), values: []string{rest}, lines: lines}, nil
	}
	if err != nil {
		cause := err.Error()
		return block{}, fmt.Errorf("broken YAML (%s)", cause[strings.LastIndex(cause, ": ")+2:])
	}
	if len(doc.Content) == 0 {
		return block{lines: lines}, nil
	}
	pair := doc.Content[0]
	if pair.Kind != yaml.MappingNode || len(pair.Content) != 2 || pair.Content[0].Value == "" {
		return block{}, errors.New("front matter has one `key: value` on a line")
	}
	b, items := block{key: strings.ToLower(pair.Content[0].Value), lines: lines}, pair.Content[1:]
	if b.comment = items[0].LineComment; items[0].Kind == yaml.SequenceNode {
		items = items[0].Content
	}
	for _, item := range items {
		value := item.Value
		if item.Kind != yaml.ScalarNode {
			item.Style = yaml.FlowStyle
			flow, _ := yaml.Marshal(item) // it was just parsed
			value = string(flow)
		}
		if value = strings.TrimSpace(value); value != "" && item.Tag != "!!null" {
			b.values = append(b.values, value)
		}
	}
	return b, nil
}

func isKey(s string) bool { return plain(s) && !strings.Contains(s, " ") }

// plain reports text that every YAML reader takes for just those characters.
func plain(s string) bool {
	for i, r := range s {
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune(" ._-/,@+()'", r)) {
			return false
		}
	}
	return s != "" && !strings.HasSuffix(s, " ") &&
		!slices.Contains([]string{"null", "true", "false", "yes", "no", "on", "off", "y", "n"}, strings.ToLower(s))
}

func isTime(s string) bool {
	layout := time.RFC3339
	if len(s) == len(time.DateOnly) {
		layout = time.DateOnly
	}
	_, err := time.Parse(layout, s)
	return err == nil
}

// quote writes a value on one line, so that none can end the front matter.
func quote(s string) string {
	if plain(s) || isTime(s) {
		return s
	}
	return strconv.QuoteToGraphic(s) // Go's escapes are all YAML's too
}

// unquote reads what quote writes, and nothing else.
func unquote(s string) (value string, ok bool) {
	if !strings.HasPrefix(s, `"`) {
		return s, quote(s) == s
	}
	value, err := strconv.Unquote(s)
	return value, err == nil && value != "" && strconv.QuoteToGraphic(value) == s
}
