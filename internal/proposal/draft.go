package proposal

import (
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// A Draft is curated memory to which proposals are being applied, one by one.
type Draft struct {
	source string // as of the last patch

	// The rest is set once an entry is added, replaced or removed.
	lines    []string
	entries  []markdown.Entry
	slots    []*slot            // one for each entry
	added    map[string][]*slot // by the name of their heading
	headings []Kind             // in the order of their first use
	byText   map[string][]*slot
	byKey    map[string]*slot
}

// A slot holds the present text of an entry, or "" once it is removed.
type slot struct{ text string }

// NewDraft starts from the decoded text of a file.
func NewDraft(source string) *Draft { return &Draft{source: source} }

func (d *Draft) open() (err error) {
	if d.byText != nil {
		return nil
	}
	if d.entries, err = markdown.Parse(d.source); err != nil {
		return err
	}
	d.lines, d.added, d.byText, d.byKey = text.Lines(d.source), map[string][]*slot{}, map[string][]*slot{}, map[string]*slot{}
	for _, e := range d.entries {
		s := &slot{e.Text}
		if d.slots = append(d.slots, s); IsFact(e) {
			d.put(s, e.Text)
		}
	}
	return nil
}

func (d *Draft) put(s *slot, entry string) {
	s.text = entry
	d.byText[entry] = append(d.byText[entry], s)
	if key := KeyOf(entry); key != "" {
		d.byKey[strings.ToLower(key)] = s
	}
}

// Holder returns the entry that has a key, or "".
func (d *Draft) Holder(key string) string {
	if d.open() != nil {
		return ""
	}
	if s := d.byKey[strings.ToLower(key)]; s != nil && strings.EqualFold(KeyOf(s.text), key) {
		return s.text
	}
	return ""
}

// Has reports whether memory has exactly this entry.
func (d *Draft) Has(entry string) bool { return d.open() == nil && len(d.byText[entry]) > 0 }

// quoted returns the entry that a proposal's quotation stands for.
func (d *Draft) quoted(entry string) string {
	if len(d.byText[entry]) == 0 {
		for _, s := range d.slots {
			if len(d.byText[s.text]) > 0 && standsFor(entry, s.text) {
				return s.text
			}
		}
	}
	return entry
}

// Displacing makes a proposal replace the fact that holds its key.
func (d *Draft) Displacing(p Proposal) Proposal {
	holder := d.Holder(p.Key)
	if holder != "" && p.Entry() != "" && !slices.ContainsFunc(p.Replaces, func(quoted string) bool { return standsFor(quoted, holder) }) {
		p.Replaces = append(slices.Clip(p.Replaces), holder)
	}
	return p
}

// Apply makes the change that p asks for, or fails and changes nothing.
func (d *Draft) Apply(p Proposal) error {
	if p.Patch != nil {
		patched, err := applyPatch(d.String(), p.Patch)
		if err == nil {
			*d = Draft{source: patched}
		}
		return err
	}
	if err := d.open(); err != nil {
		return err
	}
	wanted := map[string]int{}
	replaces := make([]string, len(p.Replaces))
	for i, quoted := range p.Replaces {
		old := d.quoted(quoted)
		if wanted[old]++; wanted[old] > len(d.byText[old]) {
			return fmt.Errorf("memory no longer says %q", text.Excerpt(quoted, 60))
		}
		replaces[i] = old
	}
	entry := p.Entry()
	if holder := d.Holder(p.Key); entry != "" && holder != "" && wanted[holder] == 0 {
		return fmt.Errorf("the key %q is taken by %q", p.Key, text.Excerpt(holder, 60))
	}
	for _, old := range replaces {
		s := d.byText[old][0]
		d.byText[old], s.text = d.byText[old][1:], ""
		if entry != "" {
			d.put(s, entry)
			entry = ""
		}
	}
	if entry != "" && !d.Has(entry) {
		s, name := new(slot), p.Kind.headingWords()[0]
		if d.put(s, entry); d.added[name] == nil {
			d.headings = append(d.headings, p.Kind)
		}
		d.added[name] = append(d.added[name], s)
	}
	return nil
}

// sectionEnd returns the last entry directly under the heading for a kind, or -1.
func (d *Draft) sectionEnd(k Kind) int {
	end, best := -1, 0
	for i, e := range d.entries {
		if e.Block == markdown.Heading && !e.Digest && (e.Level > 1 || i > 0) && k.heads(e.Body) > best {
			end, best = i, k.heads(e.Body)
		} else if end >= 0 && end == i-1 && e.Block != markdown.Heading && !e.Digest {
			end = i
		}
	}
	return end
}

// String returns the text with all changes so far.
func (d *Draft) String() string {
	if d.byText == nil {
		return d.source
	}
	after := map[int][]string{}
	var sections []string
	for _, k := range d.headings {
		name := k.headingWords()[0]
		var entries []string
		for _, s := range d.added[name] {
			if s.text != "" {
				entries = append(entries, s.text)
			}
		}
		if end := d.sectionEnd(k); end >= 0 {
			after[end] = append(after[end], entries...)
		} else if entries != nil {
			sections = append(append(sections, "", "## "+name, ""), entries...)
		}
	}
	var out []string
	endsBlank := func() bool { return len(out) == 0 || text.Blank(out[len(out)-1]) }
	at := 0
	for i, e := range d.entries {
		out, at = append(out, d.lines[at:e.Line-1]...), e.EndLine
		if now := d.slots[i].text; now != "" {
			out = append(out, now)
		} else if after[i] == nil && endsBlank() && at < len(d.lines) && text.Blank(d.lines[at]) {
			at++
		}
		// A fence or comment that was left open would swallow what follows.
		if i == len(d.entries)-1 && (after[i] != nil || sections != nil) {
			out = append(out, text.Lines(markdown.Unclosed(d.slots[i].text))...)
		}
		if after[i] != nil {
			if e.Block != markdown.Item && !endsBlank() {
				out = append(out, "")
			}
			if out = append(out, after[i]...); at < len(d.lines) && !text.Blank(d.lines[at]) {
				out = append(out, "")
			}
		}
	}
	if out = append(out, d.lines[at:]...); sections != nil && endsBlank() {
		sections = sections[1:]
	}
	return text.Join(append(out, sections...))
}
