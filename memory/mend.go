package memory

import (
	"fmt"
	"slices"
	"strings"

	"git-claw/internal/gate"
	"git-claw/internal/layout"
	"git-claw/internal/markdown"
	"git-claw/internal/text"
)

// mendLog takes along what other programs wrote to one log.
func (tx *Tx) mendLog(path string) error {
	paths := []string{path}
	if f := tx.files[path]; !f.grew() {
		// The lines that it lacks may have moved to another log.
		dirty, err := tx.dirty(false)
		if err != nil {
			return err
		}
		for _, d := range dirty {
			if gate.IsLog(layout.Classify(d.Path)) && !d.Ignored && d.Path != path {
				if _, fresh, _ := tx.load(d.Path); fresh {
					paths = append(paths, d.Path)
				}
			}
		}
	}
	return tx.mendLogs(paths)
}

// grew reports whether the working file starts with all the lines of the committed one.
func (f *file) grew() bool {
	old := text.Decode(f.headRaw)
	added, ok := strings.CutPrefix(text.Decode(f.laid), old)
	return ok && (old == "" || added == "" || strings.HasSuffix(old, "\n") || added[0] == '\n')
}

// mendLogs commits loaded logs so that no line is lost and no secret gets in.
func (tx *Tx) mendLogs(paths []string) error {
	var grown, changed []string
	for _, path := range paths {
		f := tx.files[path]
		tx.mask(path, f)
		if tx.take(path, f); f.grew() {
			grown = append(grown, path)
		} else {
			changed = append(changed, path)
		}
	}
	if changed == nil {
		return nil
	}
	pool := gate.Pool{}
	for _, path := range paths {
		pool.Add(text.Decode(tx.files[path].laid))
	}
	lost := map[string][]int{}
	for _, path := range append(grown, changed...) {
		lost[path] = pool.Take(text.Decode(tx.files[path].headRaw))
	}
	for _, path := range paths {
		if err := tx.keepLost(path, text.Decode(tx.files[path].headRaw), lost[path]); err != nil {
			return err
		}
	}
	return nil
}

// keepLost finds a place for the lines that a log once had: the log itself if it
// was overwritten, and otherwise its companion among the superseded.
func (tx *Tx) keepLost(path, old string, lost []int) error {
	if len(lost) == 0 {
		return nil
	}
	source, err := tx.Text(path)
	if err != nil {
		return err
	}
	if layout.Classify(path).Class == layout.Superseded || overwritten(old, source, lost) {
		tx.Notice(fmt.Sprintf("%s had lost %s; the old text and the new are joined", path, text.Count(len(lost), "line")))
		return tx.Put(path, joinLogs(old, source))
	}
	lines := text.Lines(old)
	tx.Notice(fmt.Sprintf("%s was corrected; %s now in %s", path, text.Count(len(lost), "old line"), layout.SupersededOf(path)))
	return tx.Edit(layout.SupersededOf(path), func(source string) (string, error) {
		kept := text.Lines(source)
		for _, n := range lost {
			kept = append(kept, lines[n])
		}
		return text.Join(kept), nil
	})
}

// overwritten tells a log that a program replaced from one that somebody corrected.
func overwritten(old, now string, lost []int) bool {
	lines, before := text.Lines(old), gate.Pool{}
	before.Add(old)
	nowLines := text.Lines(now)
	added := before.Take(now)
	if len(lost) == 1 && slices.ContainsFunc(added, func(n int) bool { return alike(lines[lost[0]], nowLines[n]) }) {
		return false
	}
	said, gone := 0, 0
	for n, line := range lines {
		if !text.Blank(line) && line[0] != '#' {
			if _, isLost := slices.BinarySearch(lost, n); isLost {
				gone++
			}
			said++
		}
	}
	if 2*gone > said || now == "" {
		return true
	}
	// A writer that read the log before our last entries, and wrote it back with its own.
	tail := text.Join(lines[lost[0]:])
	entries, _ := markdown.Parse(tail)
	return len(added) > 0 && len(gate.Pool{}.Take(tail)) == len(lost) && !slices.ContainsFunc(entries, func(e markdown.Entry) bool {
		stamp := strings.TrimSuffix(e.Stamp.Entry(""), " ")
		return e.Stamp.Time == "" || slices.ContainsFunc(added, func(n int) bool { return strings.HasPrefix(nowLines[n], stamp) })
	})
}

// alike reports two lines that differ in one short stretch.
func alike(a, b string) bool {
	if _, rest, stamped := strings.Cut(a, "] "); stamped {
		_, b, _ = strings.Cut(b, "] ")
		a = rest
	}
	start, end, shorter := 0, 0, min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return 4*(start+end) >= 3*max(len(a), len(b))
}

// joinLogs returns the old text of a log, and after it the entries that only the new one has.
func joinLogs(old, now string) string {
	known := map[string]int{}
	oldEntries, _ := markdown.Parse(old)
	for _, e := range oldEntries {
		known[e.Text]++
	}
	entries, err := markdown.Parse(now)
	lines, out := text.Lines(now), text.Lines(old)
	if closer := markdown.Unclosed(old); closer != "" {
		out = append(out, closer)
	}
	if err != nil {
		return text.Join(append(out, lines...))
	}
	var rest []string
	at, heading := 0, "" // a heading that both have is repeated only for what is new below it
	for i, e := range entries {
		gap := lines[at : e.Line-1] // link definitions are in no entry
		if at = e.EndLine; known[e.Text] > 0 && text.Blank(text.Join(gap)) {
			if known[e.Text]--; e.Block == markdown.Heading && i > 0 {
				heading = e.Text
			}
			continue
		}
		if heading != "" && e.Block != markdown.Heading {
			rest = append(rest, "", heading)
		}
		rest, heading = append(append(rest, gap...), e.Text), ""
	}
	if added := strings.Trim(text.Join(append(rest, lines[at:]...)), "\n"); added != "" {
		out = append(out, "", added)
	}
	return text.Join(out)
}
