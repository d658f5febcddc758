package proposal

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// A hunk is one change of a patch, between its lines of context.
type hunk struct {
	line        int // where old started when the patch was made, from 0
	old, new    []string
	lead, trail int // how many lines at each end are context
}

func parsePatch(patch []string) ([]hunk, error) {
	var hunks []hunk
	changed := false
	for _, line := range patch {
		if strings.HasPrefix(line, "@@") {
			var h hunk
			if _, err := fmt.Sscanf(line, "@@ -%d", &h.line); err != nil || h.line < 0 || h.line > text.MaxFile {
				return nil, fmt.Errorf("the patch has a broken header: %q", line)
			}
			h.line--
			hunks, changed = append(hunks, h), false
			continue
		}
		if len(hunks) == 0 || line == "" || !strings.ContainsRune(" +-", rune(line[0])) || strings.Contains(line, "\n") {
			return nil, fmt.Errorf("the patch has a broken line: %q", text.Excerpt(line, 60))
		}
		h := &hunks[len(hunks)-1]
		if line[0] != '+' {
			h.old = append(h.old, line[1:])
		}
		if line[0] != '-' {
			h.new = append(h.new, line[1:])
		}
		switch {
		case line[0] != ' ':
			changed, h.trail = true, 0
		case changed:
			h.trail++
		default:
			h.lead++
		}
	}
	return hunks, nil
}

// applyPatch applies hunks in order. Where the text has changed since, a hunk
// goes to the nearest place that has the lines it removes and the most context.
func applyPatch(source string, patch []string) (string, error) {
	hunks, err := parsePatch(patch)
	if err != nil {
		return "", err
	}
	lines := text.Lines(source)
	var out []string
	done, drift := 0, 0
	for _, h := range hunks {
		at, ok := h.find(lines, done, h.line+drift)
		if !ok {
			return "", errors.New("the lines that it edits have changed since")
		}
		if h.trail == 0 && len(h.old) == h.lead && at < len(lines) {
			at = appendAt(lines, at, h.new[h.lead:])
		}
		out = append(append(out, lines[done:at]...), h.new[h.lead:len(h.new)-h.trail]...)
		done, drift = at+len(h.old)-h.lead-h.trail, at-h.lead-h.line
	}
	return text.Join(append(out, lines[done:]...)), nil
}

// appendAt returns where lines go that were added at the end of a text, which has since grown beyond at.
// A new section goes last, what continues an entry stays with it, and anything else ends the section that it was added to.
func appendAt(lines []string, at int, added []string) int {
	own, _ := markdown.Parse(text.Join(added))
	entries, err := markdown.Parse(text.Join(lines))
	if len(own) == 0 || err != nil || own[0].Line == 1 && own[0].Block != markdown.Item && own[0].Block != markdown.Heading ||
		strings.IndexAny(added[own[0].Line-1], " \t") == 0 {
		return at
	}
	for _, e := range entries {
		if e.Line > at && e.Block == markdown.Heading && own[0].Block != markdown.Heading {
			break
		}
		at = max(at, e.EndLine)
	}
	return at
}

// find returns the line, from floor on, at which the hunk's change starts.
func (h hunk) find(lines []string, floor, near int) (int, bool) {
	near = min(max(near+h.lead, floor), len(lines))
	for _, context := range [...][2]int{{h.lead, h.trail}, {h.lead, 0}, {0, h.trail}, {min(h.lead, 1), 0}, {0, 0}} {
		want := h.old[h.lead-context[0] : len(h.old)-h.trail+context[1]]
		for distance := 0; len(want) > 0 && distance <= len(lines); distance++ {
			for _, at := range [2]int{near + distance, near - distance} {
				if from := at - context[0]; at >= floor && from >= 0 && from+len(want) <= len(lines) && slices.EqualFunc(want, lines[from:from+len(want)], standsFor) {
					return at, true
				}
			}
		}
	}
	return near, len(h.old) == h.lead+h.trail
}

// standsFor reports whether a proposal's quotation is of this text. It may have
// secrets masked that memory has held since before the baseline.
func standsFor(quoted, actual string) bool {
	before, rest, masked := strings.Cut(quoted, "[REDACTED:")
	if !masked || !strings.HasPrefix(actual, before) {
		return quoted == actual
	}
	actual = actual[len(before):]
	for {
		_, rest, _ = strings.Cut(rest, "]")
		var between string
		if between, rest, masked = strings.Cut(rest, "[REDACTED:"); !masked {
			return strings.HasSuffix(actual, between)
		}
		if _, actual, masked = strings.Cut(actual, between); !masked {
			return false
		}
	}
}

// Lines returns the lines that accepting the proposal takes out and puts in.
func (p Proposal) Lines() (removed, added []string) {
	for _, line := range p.Patch {
		if rest, ok := strings.CutPrefix(line, "-"); ok {
			removed = append(removed, rest)
		} else if rest, ok := strings.CutPrefix(line, "+"); ok {
			added = append(added, rest)
		}
	}
	for _, old := range p.Replaces {
		removed = append(removed, text.Lines(old)...)
	}
	return removed, append(added, text.Lines(p.Entry())...)
}

// Undo returns the terms of the proposal that takes back what p did.
func (p Proposal) Undo() Proposal {
	undo := Proposal{Kind: p.Kind, Scope: p.Scope, Path: p.Path, Content: "Take back: " + p.Content, Source: p.Source, Confidence: p.Confidence}
	facts, _ := Facts(strings.Join(p.Replaces, "\n\n"))
	switch removed, added := p.Lines(); {
	case p.Patch != nil:
		swap := map[byte]string{'+': "-", '-': "+", ' ': " ", '@': "@"}
		for _, line := range p.Patch {
			if line != "" {
				undo.Patch = append(undo.Patch, swap[line[0]]+line[1:])
			}
		}
	case removed == nil:
		undo.Replaces, undo.Removes = []string{p.Entry()}, true
	case len(facts) == 1 && facts[0].Says() != "":
		if undo.Content, undo.Key = facts[0].Says(), facts[0].Key; !p.Removes {
			undo.Replaces = []string{p.Entry()}
		}
	default:
		undo.Patch = text.Hunks(text.Join(added), text.Join(removed))
	}
	return undo
}
