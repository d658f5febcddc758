package memory

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/fault"
	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

func isRow(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "|") }

// rowsNamed returns the numbers of the rows of a table, or lines of code, that
// a name picks out of a fact. It returns none if the name stands for the whole fact.
func (v *View) rowsNamed(name string, fact placedFact) ([]int, error) {
	lines := text.Lines(fact.Text)
	picked := v.linesNamed(name, fact)
	rows, frame := rowsOf(fact.Block, lines)
	whole := Source{Path: fact.path, Line: fact.Line, EndLine: fact.EndLine}
	hint := "name one line by PATH:LINE, or the whole block as " + whole.String()
	var numbers []int
	for _, n := range picked {
		if rows[n] || frame[n] {
			numbers = append(numbers, fact.Line+n)
		}
	}
	switch {
	case numbers == nil || len(picked) == len(lines) && v.w.ref(name).Line > 0 || len(lines) == 1:
		return nil, nil
	case len(picked) > 1 && v.w.ref(name).Line == 0:
		return nil, fault.Failed.New(fmt.Sprintf("%q fits %d lines of %s", v.masked(name), len(picked), whole), hint)
	case slices.ContainsFunc(picked, func(n int) bool { return !rows[n] }):
		return nil, fault.Failed.New(fmt.Sprintf("%q names a line that holds the block at %s together", v.masked(name), whole), hint)
	}
	return numbers, nil
}

// linesNamed returns the lines of a fact, from 0, at a name's place or with its words.
func (v *View) linesNamed(name string, fact placedFact) (picked []int) {
	if strings.EqualFold(fact.Key, name) {
		return nil
	}
	ref, words := v.w.ref(name), strings.Fields(strings.ToLower(name))
	for _, fits := range []func(n int, line string) bool{
		func(n int, _ string) bool {
			return strings.EqualFold(ref.Path, fact.path) && ref.Line <= n && n <= ref.EndLine
		},
		func(_ int, line string) bool { return strings.Contains(line, strings.Join(words, " ")) },
		func(_ int, line string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(line, word) })
		},
	} {
		for n, line := range text.Lines(fact.Text) {
			if fits(fact.Line+n, strings.Join(strings.Fields(strings.ToLower(line)), " ")) {
				picked = append(picked, n)
			}
		}
		if picked != nil {
			break
		}
	}
	return picked
}

// rowsOf marks the lines of an entry that are rows or code, and those that frame them: fences, and a table's head.
func rowsOf(block markdown.Block, lines []string) (rows, frame []bool) {
	rows, frame = make([]bool, len(lines)), make([]bool, len(lines))
	fence, table := "", false
	for n, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case fence != "":
			if frame[n] = strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == ""; frame[n] {
				fence = ""
			}
			rows[n] = !frame[n]
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			fence, frame[n] = line[:len(line)-len(strings.TrimLeft(line, line[:1]))], true
		case n > 0 && !table && strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == "":
			rows[n-1], frame[n-1], frame[n], table = false, true, true, true
		default:
			table = table && strings.Contains(line, "|")
			rows[n] = block == markdown.Code || table || isRow(line)
		}
	}
	return rows, frame
}

// patchRows turns a proposal into the patch that puts its content in the place of some lines, or takes them out.
func patchRows(p Proposal, memory string, rows []int) (Proposal, error) {
	if p.Replaces != nil || p.Key != "" {
		return p, fault.Usage.New("a line of a table or of code has no key, and is not changed together with a whole fact", "propose the change to that line by itself")
	}
	var edited, removed []string
	for n, line := range text.Lines(memory) {
		if !slices.Contains(rows, n+1) {
			edited = append(edited, line)
			continue
		}
		if removed = append(removed, strings.TrimSpace(line)); p.Removes || n+1 != rows[0] {
			continue
		}
		for _, added := range text.Lines(p.Content) {
			if isRow(line) && !isRow(added) {
				return p, fault.Usage.New("only a row can take the place of a row", "write it like "+strings.TrimSpace(line))
			}
			edited = append(edited, line[:len(line)-len(strings.TrimLeft(line, " \t"))]+added)
		}
	}
	if p.Removes {
		p.Removes, p.Rationale, p.Content = false, cmp.Or(p.Rationale, p.Content), "Remove: "+strings.Join(removed, "\n")
	}
	if slices.Equal(edited, text.Lines(memory)) {
		return p, fault.Failed.New("memory says this already", "give the line as it should be")
	}
	p.Patch = text.Hunks(memory, text.Join(edited))
	return p, nil
}
