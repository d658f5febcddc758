// Package summary reads and edits the sections of SUMMARY.md. It does no I/O.
package summary

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"git-claw/internal/fault"
	"git-claw/internal/markdown"
	"git-claw/internal/splice"
	"git-claw/internal/text"
)

// File is the name of a summary's file.
const File = "SUMMARY.md"

// A Section is one of the four headings of a summary.
type Section string

// The sections.
const (
	Objective     Section = "Objective"
	CurrentState  Section = "Current State"
	KeyDecisions  Section = "Key Decisions"
	NextDirection Section = "Next Direction"
)

// Sections returns the sections in their order.
func Sections() []Section { return []Section{Objective, CurrentState, KeyDecisions, NextDirection} }

// ParseSection finds a section by its heading or by one word of it, however it is spelled.
func ParseSection(name string) (Section, error) {
	for _, s := range Sections() {
		if letters(name) == letters(string(s)) || slices.Contains(strings.Fields(strings.ToLower(string(s))), letters(name)) {
			return s, nil
		}
	}
	return "", fault.Usage.New(fmt.Sprintf("a summary has no section %q", name), "use objective, state, decisions or next")
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}

// A Summary says where a piece of work stands.
type Summary struct {
	Objective     string `json:"objective"`
	CurrentState  string `json:"current_state"`
	KeyDecisions  string `json:"key_decisions"`
	NextDirection string `json:"next_direction"`
}

// Text returns what a section says.
func (s *Summary) Text(section Section) string { return *s.field(section) }

func (s *Summary) field(section Section) *string {
	return []*string{&s.Objective, &s.CurrentState, &s.KeyDecisions, &s.NextDirection}[slices.Index(Sections(), section)]
}

// Parse returns the sections of decoded text, without comments and marks.
func Parse(source string) (Summary, error) {
	var sum Summary
	entries, err := markdown.Parse(source)
	for _, s := range Sections() {
		var b strings.Builder
		_, body := find(entries, s)
		for i, e := range body {
			if isComment(e) {
				continue
			}
			if i > 0 && e.Line > body[i-1].EndLine+1 {
				b.WriteString("\n")
			}
			line, _ := cutMark(e)
			b.WriteString(line + "\n")
		}
		*sum.field(s) = strings.Trim(b.String(), "\n")
	}
	return sum, err
}

func isComment(e markdown.Entry) bool {
	return e.Block == markdown.HTML && strings.HasPrefix(e.Body, "<!--") && (strings.HasSuffix(e.Body, "-->") || splice.Unclosed(e.Text))
}

// find returns a section's heading, whose Line is 0 if there is none, and the entries below it.
func find(entries []markdown.Entry, s Section) (head markdown.Entry, body []markdown.Entry) {
	i := slices.IndexFunc(entries, s.heads)
	if i < 0 {
		i = slices.IndexFunc(entries, s.alsoHeads)
	}
	if i < 0 {
		return head, nil
	}
	head, body = entries[i], entries[i+1:]
	if n := slices.IndexFunc(body, func(e markdown.Entry) bool { return ends(e, head.Level) }); n >= 0 {
		body = body[:n]
	}
	return head, body
}

func (s Section) heads(e markdown.Entry) bool {
	return e.Block == markdown.Heading && letters(e.Body) == letters(string(s))
}

// alsoHeads reports another name that people give the section.
func (s Section) alsoHeads(e markdown.Entry) bool {
	names := []string{"goal goals objectives currentobjective", "state status currentstatus", "decisions", "next nextstep nextsteps nextactions"}
	return e.Block == markdown.Heading && e.Level == 2 && slices.Contains(strings.Fields(names[slices.Index(Sections(), s)]), letters(e.Body))
}

// ends reports whether e ends a section whose heading has this level.
func ends(e markdown.Entry, level int) bool {
	return e.Block == markdown.Heading && (e.Level <= level || slices.ContainsFunc(Sections(), func(s Section) bool { return s.heads(e) }))
}

// Set replaces what a section says, and adds the section if it is missing. Its comments stay, and so do the
// lines that follow accepted decisions.
func Set(source string, s Section, body string) (string, error) {
	lines, head, old, err := open(source, s)
	if err != nil {
		return "", err
	}
	said := text.Lines(text.Clean(body))
	var comments, decisions, unclosed []string
	for _, e := range old {
		switch line, followed := cutMark(e); {
		case followed:
			// A caller who edits what Parse gave hands these lines back.
			said = slices.DeleteFunc(said, func(s string) bool { return s == line })
			decisions = append(decisions, e.Text)
		case isComment(e) && splice.Unclosed(e.Text):
			unclosed = append(unclosed, e.Text)
		case isComment(e):
			comments = append(comments, e.Text)
		}
	}
	if body, err = inert(strings.TrimSpace(text.Join(said)), head.Level); err != nil {
		return "", err
	}
	blocks := slices.DeleteFunc(slices.Concat(comments, []string{body, strings.Join(decisions, "\n")}, unclosed), text.Blank)
	if len(old) > 0 {
		lines = splice.Apply(lines, splice.Edit{From: head.EndLine, To: old[len(old)-1].EndLine})
	}
	if len(blocks) > 0 {
		lines = splice.Apply(lines, splice.Block(lines, head.EndLine, strings.Join(blocks, "\n\n")))
	}
	return text.Join(lines), nil
}

// open finds a section, after adding it at the end if need be.
func open(source string, s Section) (lines []string, head markdown.Entry, body []markdown.Entry, err error) {
	if text.Blank(source) {
		source = "# Summary\n"
	}
	entries, err := markdown.Parse(source)
	if err != nil {
		return nil, head, nil, err
	}
	lines = text.Lines(source)
	if head, body = find(entries, s); head.Line == 0 {
		lines = splice.Apply(lines, splice.Block(lines, splice.End(lines, entries), "## "+string(s)))
		entries, err = markdown.Parse(text.Join(lines))
		head, body = find(entries, s)
	}
	return lines, head, body, err
}

// inert returns body as it is if it stays inside its section, and otherwise with the lines escaped that could
// start a heading, a fence or a comment.
func inert(body string, level int) (string, error) {
	body = strings.ReplaceAll(body, markStart, "&lt;"+markStart[1:])
	entries, err := markdown.Parse("\n" + body)
	if err != nil || !splice.Unclosed("\n"+body) && !slices.ContainsFunc(entries, func(e markdown.Entry) bool { return ends(e, level) }) {
		return body, err
	}
	lines := text.Lines(body)
	for i, line := range lines {
		rest := strings.TrimLeft(line, " ")
		if rest != "" && (strings.ContainsAny(rest[:1], "#<") || strings.HasPrefix(rest, "```") || strings.HasPrefix(rest, "~~~") || strings.Trim(rest, "=- \t") == "") {
			lines[i] = line[:len(line)-len(rest)] + `\` + rest
		}
	}
	return strings.Join(lines, "\n"), nil
}
