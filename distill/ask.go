package distill

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"git-claw/distill/similar"
	"git-claw/internal/markdown"
	"git-claw/internal/proposal"
	"git-claw/internal/text"
)

// AnswerSchema is the JSON Schema of what a model answers to a Passage.
const AnswerSchema = `{"type": "object", "required": ["memories"], "additionalProperties": false, "properties": {"memories": {
	"type": "array", "maxItems": 12, "items": {
		"type": "object", "required": ["line", "end_line", "text", "kind", "importance"], "additionalProperties": false, "properties": {
			"line": {"type": "integer"}, "end_line": {"type": "integer"}, "text": {"type": "string", "maxLength": 500},
			"kind": {"enum": ["fact", "preference", "decision", "procedure", "lesson"]}, "importance": {"enum": [1, 2, 3]}}}}}}`

const (
	passageSize  = 6000 // bytes, which with the rules and an answer fit a context of 4,096 tokens
	longestCited = 15   // lines
	longestPick  = 1000 // characters
)

// A Passage is as much of a log as a model is asked about at once.
type Passage struct {
	date  string
	lines []line
}

type line struct {
	number int
	text   string
	entry  *markdown.Entry
}

// Passages cuts a log up from its start, so that a new entry changes only the last of them.
func (l Log) Passages() (passages []Passage) {
	p, size := Passage{date: l.Date}, 0
	end := func() {
		if slices.ContainsFunc(p.lines, func(l line) bool { return l.entry.Block != markdown.Heading }) {
			passages = append(passages, p)
		}
		p.lines, size = nil, 0
	}
	for i, e := range l.Entries {
		if size+len(e.Text) > passageSize {
			end()
		}
		for n, s := range text.Lines(e.Text) {
			// A very long line is shown in pieces, all under its number.
			for piece := range slices.Chunk([]rune(s), passageSize/3) {
				if size+len(string(piece)) > passageSize {
					end()
				}
				p.lines, size = append(p.lines, line{e.Line + n, string(piece), &l.Entries[i]}), size+len(string(piece))+len("123| ")
			}
		}
	}
	end()
	return passages
}

// String is the passage as a model is shown it.
func (p Passage) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Log of %s", p.date)
	if first := p.lines[0].entry; first.Block != markdown.Heading && first.Headings != nil {
		b.WriteString(", under " + text.Excerpt(strings.Join(first.Headings, " > "), 200))
	}
	for _, l := range p.lines {
		fmt.Fprintf(&b, "\n%d| %s", l.number, l.text)
	}
	return b.String() + "\n"
}

type memory struct {
	Line       json.Number
	EndLine    json.Number `json:"end_line"`
	Importance json.Number
	Text, Kind string
}

// Candidates reads a model's answer, and drops and counts each pick that its lines
// do not support. It is not ok if the answer holds no list of picks at all.
func (p Passage) Candidates(answer string) (candidates []Candidate, dropped int, ok bool) {
	items, ok := listIn(answer)
	around := similar.Prepare(p.String() + " user owner assistant agent")
	for _, item := range items {
		var m memory
		err := json.Unmarshal(item, &m)
		first, _ := m.Line.Int64()
		last, _ := cmp.Or(m.EndLine, m.Line).Int64()
		importance, _ := m.Importance.Int64()
		c := Candidate{
			Line: int(first), EndLine: int(last), Kind: proposal.Kind(strings.ToLower(m.Kind)), Content: strings.Join(strings.Fields(m.Text), " "),
			Reason: "A model picked and worded it.", Confidence: 0.5 + 0.1*float64(max(1, min(importance, 3))),
		}
		if err == nil && slices.Contains(proposal.Kinds(), c.Kind) && p.supports(c, around) {
			candidates = append(candidates, c)
		} else {
			dropped++
		}
	}
	return candidates, dropped, ok
}

func (p Passage) supports(c Candidate, around similar.Text) bool {
	if c.Line < p.lines[0].number || c.EndLine > p.lines[len(p.lines)-1].number || c.EndLine-c.Line >= longestCited || len([]rune(c.Content)) > longestPick {
		return false
	}
	var cited []string
	headings := []string{p.date}
	for _, l := range p.lines {
		if c.Line <= l.number && l.number <= c.EndLine && l.entry.Block != markdown.Heading {
			cited, headings = append(cited, l.text), append(headings, l.entry.Headings...)
		}
	}
	return similar.Supported(c.Content, strings.Join(cited, "\n"), strings.Join(headings, "\n"), around)
}

// listIn finds the picks among a model's thoughts and fences. The last list counts, since a program may echo its prompt.
func listIn(answer string) (items []json.RawMessage, ok bool) {
	const key = `"memories"`
	if _, after, thought := strings.Cut(answer, "</think>"); thought {
		answer = after
	}
	list := strings.TrimPrefix(strings.Trim(answer, " \r\n`"), "json")
	if at := strings.LastIndex(answer, key); at >= 0 {
		list = strings.TrimLeft(answer[at+len(key):], ": \t\r\n")
	}
	err := json.NewDecoder(strings.NewReader(list)).Decode(&items)
	return items, err == nil && items != nil
}
