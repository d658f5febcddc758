package chunk

import (
	"slices"
	"strings"

	"git-claw/index/words"
)

// The prefixes of the terms that are not words of the text. No word has a control character.
const (
	Label     = "\x01l" // a word of the label that the text starts with
	Role      = "\x01r"
	Kind      = "\x01k"
	Project   = "\x01p"
	Fact      = "\x01f" // the fingerprint of an entry of curated memory
	Source    = "\x01s" // on a decided proposal: the fingerprint of an entry that it came from
	Adds      = "\x01a" // on an accepted proposal: the fingerprint of the fact that it added
	Replaces  = "\x01x" // on an accepted proposal: the fingerprint of the fact that it took out
	Untrusted = "\x01u" // on an accepted proposal from an untrusted source: the same as Adds
)

// Analyze calls add for each occurrence of a term in consecutive chunks, and returns their Shapes.
func Analyze(chunks []Chunk, add func(chunk int, term string)) string {
	labels, labelWords := make([]string, len(chunks)), map[string]bool{}
	for i := range chunks {
		c := &chunks[i]
		if c.Level == 0 {
			labels[i] = c.Body()[:labelEnd(c.Body())]
		}
		for t := range words.Split(labels[i]) {
			add(i, Label+t.Term)
			labelWords[t.Term] = true
		}
		for _, key := range c.Keys {
			add(i, key)
		}
		for _, tag := range [...][2]string{{Role, c.Stamp.Role}, {Kind, c.Stamp.Kind}, {Project, c.Stamp.Project}, {Label, c.Stamp.Kind}, {Label, c.Stamp.Project}} {
			if tag[1] != "" {
				add(i, tag[0]+words.Fold(tag[1]))
			}
		}
	}
	shapes := make([]byte, 0, ShapeSize*len(chunks))
	for i := range chunks {
		flags, length := read(chunks[i].Body(), labelWords, func(term string) { add(i, term) })
		if isTurn(labels, i) {
			flags |= Turn
		}
		shapes = appendShape(shapes, flags|chunks[i].Flags, chunks[i].Level, length)
	}
	return string(shapes)
}

// isTurn reports whether the label at i comes back, or was there, within a few chunks.
func isTurn(labels []string, i int) bool {
	const reach = 3
	return labels[i] != "" && (slices.Contains(labels[max(i-reach, 0):i], labels[i]) || slices.Contains(labels[i+1:min(i+1+reach, len(labels))], labels[i]))
}

// read calls add for each term of a text, and returns the flags that its words give, and their number.
func read(body string, speakers map[string]bool, add func(term string)) (flags Flags, length int) {
	var language words.Language
	for sentence, asks := range words.Sentences(body) {
		if asks {
			flags |= Asks
		}
		for t := range words.Split(sentence) {
			add(t.Term)
			language |= words.LanguageOf(t.Term)
			if t.InSequence() {
				length++
			}
			if words.TellsTime(t.Term) && !asks {
				flags |= Timed
			} else if words.IsName(sentence, t) && !speakers[t.Term] {
				flags |= Names
			}
		}
	}
	if language&words.German != 0 || strings.ContainsAny(body, "äöüßÄÖÜ") {
		for t := range words.Split(body) {
			if tail := words.Tail(t.Term); tail != "" {
				add(tail)
			}
		}
	} else if language == words.English {
		flags |= English
	}
	if end := strings.TrimRight(body, "* "); strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：") || strings.HasSuffix(body, "**") && length < 6 {
		flags |= Leads
	}
	return flags, length
}

// labelEnd returns where the label of "Ana: ..." or "**Next step:** ..." ends, or 0.
func labelEnd(s string) int {
	spaces := 0
	for i, r := range s {
		switch {
		case r == '：', r == ':' && i+1 < len(s) && (s[i+1] == ' ' || s[i+1] == '*'):
			return i
		case r == ' ':
			spaces++
		}
		if i > 40 || spaces > 2 || strings.ContainsRune("\n,?!|`\"，。", r) {
			break
		}
	}
	return 0
}
