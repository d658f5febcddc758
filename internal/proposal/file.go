package proposal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/layout"
	"git-claw/internal/text"
)

// An Item is a proposal's place in a file, found but not yet read.
type Item struct {
	File          string
	Line, EndLine int
	ID            string
	Raw           string // its lines, without the final line end
}

// A SyntaxError is an item that is no proposal.
type SyntaxError struct {
	File string
	Line int
	Err  error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }

// Scan finds the items of a proposals file: list items with an `id` key, in a
// fence or not. Comments and examples are left out.
func Scan(file, source string) []Item {
	var items []Item
	lines := text.Lines(source)
	comment, offset := false, 0
	for n := 0; n < len(lines); {
		line, end := lines[n], n+1
		rest := strings.TrimLeft(line, " \t")
		switch {
		case comment || strings.HasPrefix(rest, "<!--"):
			comment = !strings.Contains(line, "-->")
		case strings.HasPrefix(line, "<<<<<<< "):
			items = append(items, Item{file, n + 1, n + 1, "", line})
		case strings.HasPrefix(rest, "- ") && keyOf(rest) != "":
			indent := len(line) - len(rest)
			for next := end; next < len(lines); next++ {
				if body := strings.TrimLeft(lines[next], " \t"); body != "" {
					if len(lines[next])-len(body) <= indent {
						break
					}
					end = next + 1
				}
			}
			if id, ok := idOf(lines[n:end]); ok {
				items = append(items, Item{file, n + 1, end, id, source[offset : offset+size(lines[n:end])-1]})
			}
		}
		offset, n = offset+size(lines[n:end]), end
	}
	return items
}

func size(lines []string) (n int) {
	for _, line := range lines {
		n += len(line) + 1
	}
	return n
}

// keyOf returns the YAML key that a line starts with, in lower case, or "".
func keyOf(line string) string {
	key, _, ok := strings.Cut(strings.TrimLeft(line, " \t-"), ":")
	if !ok || !plain(key) {
		return ""
	}
	return strings.ToLower(key)
}

// idOf returns an item's ID. It reports false for prose, and for an example of the format.
func idOf(lines []string) (string, bool) {
	at := slices.IndexFunc(lines, func(line string) bool { return keyOf(line) == "id" })
	if at < 0 {
		return "", false
	}
	_, id, _ := strings.Cut(lines[at], ":")
	id, _, _ = strings.Cut(id, " #")
	id = strings.Trim(id, " \t\"'")
	prose := len(lines) == 1 && strings.Contains(id, " ") && !strings.ContainsAny(id, "[{")
	choices := at+1 < len(lines) && keyOf(lines[at+1]) == "status" && strings.Contains(lines[at+1], "|") && !strings.Contains(lines[at+1], "#")
	return id, !prose && !choices && !strings.Contains(id, "XXX") && !strings.Contains(id, "NNN")
}

// Parse reads the item.
func (it Item) Parse() (Proposal, error) {
	if strings.HasPrefix(it.Raw, "<") {
		return Proposal{}, &SyntaxError{it.File, it.Line, errors.New("a conflict marker; run `git merge --abort`, then `git claw sync`")}
	}
	fields, ok := ownFields(it.Raw)
	if !ok {
		var line int
		var err error
		if fields, line, err = yamlFields(it.Raw); err != nil {
			return Proposal{}, &SyntaxError{it.File, min(it.EndLine, it.Line+line-1), err}
		}
	}
	p := Proposal{
		Status: Pending, Kind: Fact, Scope: ScopeOf(layout.Classify(it.File).Project), Confidence: 0.5,
		File: it.File, Line: it.Line, EndLine: it.EndLine,
	}
	for i, f := range fields {
		if slices.ContainsFunc(fields[:i], func(g field) bool { return len(f.name) == len(g.name) && strings.EqualFold(f.name, g.name) }) {
			return p, &SyntaxError{it.File, it.Line, fmt.Errorf("the key %q is there twice; a new proposal starts with a dash", f.name)}
		}
		if len(f.values) > 0 {
			p.set(f)
		}
	}
	if err := p.check(); err != nil {
		return p, &SyntaxError{it.File, it.Line, err}
	}
	if p.ID != it.ID {
		return p, &SyntaxError{it.File, it.Line, errors.New("the ID must be one plain word, on the line of its key")}
	}
	return p, nil
}

// Parse reads all the proposals in a file's decoded text.
func Parse(file, source string) ([]Proposal, error) {
	items := Scan(file, source)
	all, seen := make([]Proposal, 0, len(items)), make(map[string]int, len(items))
	for _, it := range items {
		p, err := it.Parse()
		if err != nil {
			return nil, err
		}
		if first, taken := seen[p.ID]; taken {
			return nil, &SyntaxError{file, it.Line, fmt.Errorf("the ID %s is already used on line %d; give this one another", p.ID, first)}
		}
		all, seen[p.ID] = append(all, p), it.Line
	}
	return all, nil
}

// Render returns the proposal as a YAML list item.
func (p Proposal) Render() string {
	var lines []string
	for _, f := range p.fields() {
		lines = append(lines, f.lines("  ")...)
	}
	return "- " + strings.Join(lines, "\n")[2:]
}

// Append adds items to the end of a file, each in a fence of its own.
func Append(source string, raws ...string) string {
	if len(raws) == 0 {
		return source
	}
	var out strings.Builder
	out.WriteString(source)
	if text.Blank(source) {
		out.WriteString("# Proposals\n")
	} else if !strings.HasSuffix(source, "\n") {
		out.WriteString("\n")
	}
	// A comment that was left open would hide them.
	if strings.LastIndex(source, "<!--") > strings.LastIndex(source, "-->") && len(Scan("", source+"\n- id: x\n")) == len(Scan("", source)) {
		out.WriteString("-->\n")
	}
	for _, raw := range raws {
		out.WriteString("\n```yaml\n" + raw + "\n```\n")
	}
	return out.String()
}

// With returns the item's text changed to say p. Keys that keep their value,
// unknown keys and comments stay as they are written.
func (it Item) With(p Proposal) string {
	was, err := it.Parse()
	if err != nil {
		return p.Render()
	}
	lines := strings.Split(it.Raw, "\n")
	dash := strings.IndexByte(lines[0], '-')
	column := len(lines[0]) - len(strings.TrimLeft(lines[0][dash+1:], " "))
	indent, bullet := strings.Repeat(" ", column), lines[0][:column]
	lines[0] = indent + lines[0][column:]
	isKey := func(line string) bool { return len(line) > column && line[column] > '-' && line[:column] == indent }
	old := was.fields()
	for i, f := range p.fields() {
		if slices.Equal(f.values, old[i].values) {
			continue
		}
		from := slices.IndexFunc(lines, func(line string) bool { return isKey(line) && keyOf(line) == f.name })
		if from < 0 {
			lines = append(lines, f.lines(indent)...)
			continue
		}
		to := from + 1
		for to < len(lines) && !isKey(lines[to]) {
			to++
		}
		lines = slices.Replace(lines, from, to, f.lines(indent)...)
	}
	return bullet + strings.Join(lines, "\n")[column:]
}

// Edit returns a file's text with each item replaced by what change returns.
// An item for which that is "" goes, with its fence if it was alone in it.
func Edit(file, source string, change func(Item) string) string {
	lines := text.Lines(source)
	out := make([]string, 0, len(lines))
	at, changed := 0, false
	for _, it := range Scan(file, source) {
		raw := change(it)
		if raw == it.Raw {
			continue
		}
		from, to := it.Line-1, it.EndLine
		if raw == "" && from > at && to < len(lines) && strings.HasPrefix(lines[from-1], "```y") && lines[to] == "```" && !startsIndented(lines[to+1:]) {
			from, to = from-1, to+1
		}
		if raw == "" && from > at && lines[from-1] == "" {
			from--
		}
		if out = append(out, lines[at:from]...); raw != "" {
			out = append(out, raw)
		}
		at, changed = to, true
	}
	if !changed {
		return source
	}
	return text.Join(append(out, lines[at:]...))
}

// startsIndented reports lines that would become part of an item right above them.
func startsIndented(lines []string) bool {
	at := slices.IndexFunc(lines, func(line string) bool { return !text.Blank(line) })
	return at >= 0 && (lines[at][0] == ' ' || lines[at][0] == '\t')
}
