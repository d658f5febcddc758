package proposal

import (
	"slices"
	"strings"
	"unicode"

	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

const keyOpen, commentClose = "<!-- key: ", " -->"

// A Known thing is an entry of curated memory.
type Known struct {
	markdown.Entry
	Key string // from its comment, if it has one
}

// Says returns the entry's text without its key.
func (k Known) Says() string {
	return strings.Replace(k.Body, " "+keyOpen+k.Key+commentClose, "", 1)
}

// Facts returns the entries of curated memory that a proposal can replace.
func Facts(source string) ([]Known, error) {
	entries, err := markdown.Parse(source)
	var facts []Known
	for _, e := range entries {
		if IsFact(e) {
			facts = append(facts, Known{e, KeyOf(e.Text)})
		}
	}
	return facts, err
}

// IsFact reports whether an entry of curated memory says something.
func IsFact(e markdown.Entry) bool {
	return e.Block != markdown.Heading && e.Block != markdown.FrontMatter && e.Block != markdown.HTML
}

// KeyOf returns the key in an entry's comment, or "". People and programs may add text after it.
func KeyOf(entry string) string {
	_, rest, _ := strings.Cut(entry, " "+keyOpen)
	if key, _, closed := strings.Cut(rest, "-->"); closed {
		return strings.TrimSpace(key)
	}
	return ""
}

// Entry returns the entry that accepting the proposal writes, or "" if it is a
// removal or a patch. The comments of the entry that it replaces stay.
func (p Proposal) Entry() string {
	if p.Removes || p.Patch != nil {
		return ""
	}
	s := strings.ReplaceAll(p.Content, keyOpen, `\`+keyOpen)
	if len(p.Replaces) > 0 {
		for _, after := range strings.Split(p.Replaces[0], " <!--")[1:] {
			inside, _, closed := strings.Cut(after, "-->")
			name, _, _ := strings.Cut(inside, ":")
			if closed && name != " key" && !strings.Contains(s, "<!--"+name) {
				s += " <!--" + inside + "-->"
			}
		}
	}
	if key := text.Excerpt(strings.ReplaceAll(p.Key, ">", ""), 200); key != "" {
		s += " " + keyOpen + key + commentClose
	}
	return markdown.Bullet(s)
}

// headingWords start the words by which a heading is known to hold a kind.
// The first makes the heading where there is none.
func (k Kind) headingWords() []string {
	switch k {
	case Preference:
		return []string{"Preferences", "preference", "vorliebe", "präferenz", "предпочтени", "偏好", "好み"}
	case Decision:
		return []string{"Decisions", "decision", "entscheidung", "решени", "决策", "决定", "決定"}
	case Procedure:
		return []string{"Procedures", "procedure", "workflow", "ablauf", "abläufe", "процедур", "流程", "手順"}
	case Lesson:
		return []string{"Lessons", "lesson", "learning", "erkenntnis", "lektion", "урок", "教训", "经验", "教訓", "学び"}
	}
	return []string{"Facts", "facts", "fakten", "факты", "事实", "事実"}
}

func words(heading string) []string {
	return strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// heads says how well a heading fits a kind: 2 by its name, 1 by a word in it, or 0.
func (k Kind) heads(heading string) int {
	names := k.headingWords()
	if strings.EqualFold(heading, names[0]) {
		return 2
	}
	for _, word := range words(heading) {
		for _, name := range names[1:] {
			if strings.HasPrefix(word, name) || unicode.Is(unicode.Han, []rune(name)[0]) && strings.Contains(word, name) {
				return 1
			}
		}
	}
	return 0
}

// IsSkeleton reports whether a project's memory says nothing: it has only
// headings, which name only the file, the project and the kinds.
func IsSkeleton(project, source string) bool {
	known := append(words(project), words("memory md project long term curated name facts preferences decisions procedures lessons")...)
	for _, line := range text.Lines(source) {
		if !text.Blank(line) && (line[0] != '#' || slices.ContainsFunc(words(line), func(w string) bool { return !slices.Contains(known, w) })) {
			return false
		}
	}
	return true
}

// Heads reports whether a heading is one under which the kind is kept.
func (k Kind) Heads(heading string) bool { return k.heads(heading) > 0 }
