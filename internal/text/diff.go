package text

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
	encoding "golang.org/x/text/encoding/unicode"
)

// An Edit replaces the lines old[From:To] with new[NewFrom:NewTo].
type Edit struct{ From, To, NewFrom, NewTo int }

// Diff returns the edits that turn one list of lines into another, in order.
func Diff(old, new []string) []Edit {
	i := 0
	for i < len(old) && i < len(new) && old[i] == new[i] {
		i++
	}
	if i == len(old) && i == len(new) {
		return nil
	}
	if i == len(old) || i == len(new) {
		return []Edit{{i, len(old), i, len(new)}}
	}
	numbers := map[string]rune{}
	number := func(lines []string) []rune {
		runes := make([]rune, len(lines))
		for n, line := range lines {
			if numbers[line] == 0 {
				// go-diff hands runes back as strings, so stay above the surrogates.
				numbers[line] = 0xE000 + rune(len(numbers))
			}
			runes[n] = numbers[line]
		}
		return runes
	}
	a, b := number(old[i:]), number(new[i:])
	if 0xE000+len(numbers) > 0x10FFFF {
		return []Edit{{i, len(old), i, len(new)}}
	}
	var edits []Edit
	j := i
	for _, d := range diffmatchpatch.New().DiffMainRunes(a, b, false) {
		n := len([]rune(d.Text))
		if d.Type == diffmatchpatch.DiffEqual {
			i, j = i+n, j+n
			continue
		}
		if last := len(edits) - 1; last < 0 || edits[last].To != i || edits[last].NewTo != j {
			edits = append(edits, Edit{i, i, j, j})
		}
		if d.Type == diffmatchpatch.DiffDelete {
			i += n
		} else {
			j += n
		}
		edits[len(edits)-1].To, edits[len(edits)-1].NewTo = i, j
	}
	return edits
}

// Hunks returns the difference between two texts as the lines of a unified
// diff, without file names.
func Hunks(oldText, newText string) []string {
	const context = 2
	old, new := Lines(oldText), Lines(newText)
	var out []string
	add := func(sign string, lines []string) {
		for _, line := range lines {
			out = append(out, sign+line)
		}
	}
	for edits := Diff(old, new); len(edits) > 0; {
		n := 1
		for n < len(edits) && edits[n].From-edits[n-1].To <= 2*context {
			n++
		}
		first, last := edits[0], edits[n-1]
		lead, trail := min(context, first.From), min(context, len(old)-last.To)
		at := first.From - lead
		out = append(out, fmt.Sprintf("@@ -%d,%d +%d,%d @@", at+1, last.To+trail-at, first.NewFrom-lead+1, last.NewTo-first.NewFrom+lead+trail))
		for _, e := range edits[:n] {
			add(" ", old[at:e.From])
			add("-", old[e.From:e.To])
			add("+", new[e.NewFrom:e.NewTo])
			at = e.To
		}
		add(" ", old[at:at+trail])
		edits = edits[n:]
	}
	return out
}

// Rewrite returns the bytes of a file that was raw and now says newText.
// Unchanged lines keep their bytes, and new ones take the file's encoding and
// line ends.
func Rewrite(raw []byte, newText string) []byte {
	oldText := Decode(raw)
	if oldText == string(raw) {
		return []byte(newText)
	} else if oldText == newText {
		return raw
	}
	old := unmark(raw)
	end := lineEnd(old)
	kept := strings.SplitAfter(old, end[len(end)-1:])
	if !strings.HasSuffix(kept[0], end) {
		end = "\n"
	}
	// Lines are compared with their ends, so a missing final one is an edit too.
	new := strings.SplitAfter(newText, "\n")
	var out strings.Builder
	at := 0
	for _, e := range Diff(strings.SplitAfter(oldText, "\n"), new) {
		out.WriteString(strings.Join(kept[at:e.From], ""))
		out.WriteString(strings.ReplaceAll(strings.Join(new[e.NewFrom:e.NewTo], ""), "\n", end))
		at = e.To
	}
	out.WriteString(strings.Join(kept[at:], ""))
	return remark(raw, out.String())
}

// remark gives s the byte-order mark and the encoding that raw has.
func remark(raw []byte, s string) []byte {
	order := encoding.LittleEndian
	switch {
	case bytes.HasPrefix(raw, []byte("\uFEFF")):
		return []byte("\uFEFF" + s)
	case bytes.HasPrefix(raw, []byte{0xFE, 0xFF}):
		order = encoding.BigEndian
	case !bytes.HasPrefix(raw, []byte{0xFF, 0xFE}):
		return []byte(s)
	}
	// UTF-16 can hold any text, so there is no error to handle.
	out, _ := encoding.UTF16(order, encoding.UseBOM).NewEncoder().Bytes([]byte(s))
	return out
}
